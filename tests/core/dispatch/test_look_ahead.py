"""Past the window, a source that can be read again gives the finished tree's values.

A pipe gives them too, or raises `LateRepairError`.
"""

import gzip
import io
import random

import pytest

import streamx
from streamx import DROP, UNWRAP, LateRepairError, Limits, on_close, on_open, watch
from streamx.handlers import absolute_urls, links, metadata, tables, text
from support import chunks, command, css, sized, soup, trees

COUNT = sized(500, 40)
NAMES = [*css.NAMES, "body", "html", "option", "selectedcontent", "svg", "template", "form"]
FOR_EVER = 1 << 40
ROWS = "<tr><td>1</td><td><a href=/x>item</a></td></tr>\n" * 40


def keys_for(seed):
    chance = random.Random(seed)
    return [*chance.sample(NAMES, chance.randint(1, 2)), *[css.selector(seed)] * (seed % 3 == 0)]


def seen(node):
    ancestors = [(up.name, dict(getattr(up, "attrs", {}))) for up in node.parents]
    return trees.dump(node), ancestors


def scan(source, seed, **options):
    log = []
    chance = random.Random(seed)
    kinds = [
        watch(lambda node: log.append(trees.dump(node))),
        watch(lambda node: log.append(seen(node))),
        on_open(lambda node: log.append((node.name, dict(node.attrs)))),
        on_close(lambda node: log.append(node.name)),
        DROP,
    ]
    handlers = {key: chance.choice(kinds) for key in keys_for(seed)}
    if seed % 4 == 0:
        handlers[chance.choice([".text", ".comment"])] = watch(lambda node: log.append(node.data))
    streamx.scan(source, handlers, **options)
    return log


def changes(seed):
    chance = random.Random(seed)
    kinds = [DROP, UNWRAP, lambda node: node.text, lambda node: [node, "!"]]
    return {key: chance.choice(kinds) for key in keys_for(seed)}


def parse(source, seed, **options):
    return trees.dump(streamx.parse(source, changes(seed), trim=seed % 5 == 0, **options))


def rewrite(source, seed, **options):
    return streamx.rewrite(source, changes(seed), normalize=True, **options)


def select(source, seed, **options):
    return list(map(trees.dump, streamx.select(source, keys_for(seed)[-1], **options)))


def sax(source, seed, **options):
    log = []
    keys = [".startElement", ".endElement", ".text"] if seed % 2 else keys_for(seed)
    streamx.sax(source, dict.fromkeys(keys, lambda *values: log.append(values)), **options)
    return log


def extract(source, seed, **options):
    return streamx.extract(
        source, {"fields": {"first": f":is({keys_for(seed)[-1]})::html"}}, **options
    )


def extract_all(source, seed, **options):
    keys = keys_for(seed)
    rules = {"each": keys[0], "fields": {"own": ":scope"}, "context": {"before": keys[-1]}}
    return list(streamx.extract_all(source, rules, **options))


CALLS = [scan, parse, rewrite, select, sax, extract, extract_all]


def outcome(call, source, seed, window):
    try:
        return call(source, seed, window=window, encoding="utf-8", parser="html")
    except streamx.MarkupError:
        return streamx.MarkupError


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("window", [0, 12, 60])
def test_a_tiny_window_changes_nothing_if_the_source_can_be_read_again(call, window):
    for seed, page in soup.pages(700 + window, COUNT):
        page = page if seed % 3 else page.decode(errors="replace")
        source = page if seed % 2 else chunks.at_random(page, seed)
        assert outcome(call, source, seed, window) == outcome(call, page, seed, FOR_EVER), page


def test_streamed_matches_are_those_of_the_finished_tree():
    for seed, page in soup.pages(710, COUNT * 2):
        key = keys_for(seed)[-1] if seed % 2 else random.Random(seed).choice(ROOT_KEYS)
        expected = list(map(seen, streamx.parse(page, encoding="utf-8").select(key)))
        assert list(map(seen, streamx.select(page, key, encoding="utf-8", window=5))) == expected


ROOT_KEYS = ["[id] *", ":not([class]) > *", "[lang]", "body[id] p", "head:has(+ [class])"]


@pytest.mark.parametrize("call", [call for call in CALLS if call is not rewrite])
@pytest.mark.parametrize("window", [0, 12, 60, FOR_EVER])
def test_a_pipe_gives_the_same_or_raises(call, window):
    refused = 0
    for seed, page in soup.pages(720 + window % 61, COUNT):
        try:
            found = outcome(call, iter(chunks.at_random(page, seed)), seed, window)
        except LateRepairError:
            refused += 1
        else:
            assert found == outcome(call, page, seed, FOR_EVER), (seed, page)
    assert refused < COUNT * 0.4


TABLE_PIECES = [
    *("<tr>", "<td>", "</td>", "</tr>", "<TR class=a>", "<th\n>", "<tbody>", "</tbody >", " \n"),
    *("<tr>", "<td>x</td>", "<caption>", "</caption>", "<col>", "<colgroup>", "</colgroup>"),
    *("<tr title='><td>'>", "<tr a=<td>", "<!--<tr>-->", "<table>", "</table>", "<b>", "x", "<tr"),
]


def test_no_stray_content_escapes_the_quick_search():
    chance = random.Random(730)
    for _ in range(COUNT * 6):
        page = "<table><tr><td></td>" + "".join(
            chance.choices(TABLE_PIECES, k=chance.randint(1, 6))
        )
        source = list(chunks.of_size(page.encode(), chance.choice([1, 7, 1000])))
        assert streamx.rewrite(source, {}, window=0, normalize=True) == streamx.parse(page).html, (
            page
        )


def sources_of(page, folder):
    path = folder / "page.html"
    path.write_bytes(page)
    packed = folder / "page.html.gz"
    packed.write_bytes(gzip.compress(page))
    behind = io.BytesIO(b"<base href=/skipped/>" + page)
    behind.seek(len(b"<base href=/skipped/>"))
    yield from (page, bytearray(page), [page[:9], page[9:]], path, packed, behind)
    with path.open("rb") as file:
        yield file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "cp1251"])
@pytest.mark.parametrize("padding", [0, sized(1 << 21, 0)])
def test_every_source_that_can_be_read_again_is(tmp_path, encoding, padding):
    label = {"gbk": "gbk", "cp1251": "windows-1251"}.get(encoding)
    page = (
        f"<p>{'жж' * 900}<a href=one>1</a><table>{ROWS}<tr><td>{' ' * padding}</tr>"
        "<a href=two>2</a></table><body class=late><base href=/base/>"
    ).encode(encoding)
    rules = {"fields": {"url": {"css": ".late a::attr(href)", "many": True, "format": "url"}}}
    for source in sources_of(page, tmp_path):
        found = streamx.extract(source, rules, window=50, encoding=label)
        assert found["url"] == ["/base/one", "/base/two", *["/x"] * 40], source


def test_a_report_wrapped_in_a_font_is_read_as_the_browser_reads_it():
    page = f"<font face=Arial><center><table>{ROWS}</table></font></center>"
    assert streamx.rewrite(page, {"font": UNWRAP}, window=50, normalize=True) == streamx.rewrite(
        page, {"font": UNWRAP}, normalize=True
    )
    found = [node.name for node in streamx.select(page, "font, center", window=50)]
    assert found == ["font", "center", "font"]


def test_the_first_match_from_a_pipe_is_not_given_until_no_repair_can_precede_it():
    rules = {"fields": {"a": "a::attr(href)"}}
    page = f"<table>{ROWS}<p><a href=/home>home</a>"
    assert streamx.extract(page, rules, window=50) == {"a": "/home"}
    with pytest.raises(LateRepairError, match=r"read only once.*window=50"):
        streamx.extract(iter([page]), rules, window=50)
    pieces = iter([f"<table>{ROWS}", f"{ROWS}</table><p>", "never read"])
    assert streamx.extract(pieces, rules, window=50) == {"a": "/x"}
    assert list(pieces) == ["never read"]


def test_nothing_is_held_for_a_repair_that_does_not_come_or_that_nobody_notices():
    limits = Limits(buffer=20_000)
    for opening, end in [("<b><div><table>", ""), ("<table>", "stray<br>"), ("<table>", "")]:
        page = opening + ROWS * 20 + end
        found = streamx.select(page, "a", window=50, limits=limits)
        assert [a.parent.name for a in found] == ["td"] * 800


def test_a_repair_too_far_off_to_wait_for_is_made_late_if_it_changes_nothing():
    page = f"<b><div><table>{ROWS * 20}</table></b>"
    options = {"window": 50, "limits": Limits(buffer=20_000)}
    assert len(list(streamx.select(page, "tr", **options))) == 800
    with pytest.raises(LateRepairError, match=r"Limits\.buffer"):
        list(streamx.select(page, "b > div tr", **options))


LATE_BODY = "<p>one<p>two<body class=home><p>three<html lang=en>"


def test_attributes_of_a_repeated_tag_count_from_the_start():
    assert [p.text for p in streamx.select(LATE_BODY, ".home p:lang(en)")] == [
        "one",
        "two",
        "three",
    ]
    events = []
    streamx.sax(LATE_BODY, {"html, body": lambda *both: events.append(both)})
    assert events == [("html", {"lang": "en"}), ("body", {"class": "home"})]
    out = io.StringIO()
    streamx.rewrite(LATE_BODY, {}, out, normalize=True)
    assert out.getvalue() == streamx.parse(LATE_BODY).html


@pytest.mark.parametrize(
    "look", [lambda p: p.parent.get("class"), lambda p: p.closest(".home") and "home"]
)
def test_a_handler_that_looks_up_at_the_body_sees_them_or_the_pipe_raises(look):
    found = []
    handlers = {"p": lambda p: found.append(look(p))}
    streamx.scan(LATE_BODY, handlers)
    assert found == ["home"] * 3
    with pytest.raises(LateRepairError, match=r"<body>.*adds an attribute"):
        streamx.scan(iter([LATE_BODY]), handlers)


def test_a_pipe_goes_on_if_the_repeated_tag_changes_no_answer():
    found = []
    streamx.scan(iter([LATE_BODY]), {".other p, p": lambda p: found.append(p.parent.get("id"))})
    assert found == [None] * 3


def urls_in(source, **options):
    found = []
    sets = [
        links(lambda link: found.append(link.url)),
        metadata(lambda page: found.append(page.canonical)),
    ]
    streamx.scan(source, sets, base_url="https://e.example/", **options)
    return found


@pytest.mark.parametrize("parser", ["html", "lxml", "html5lib", "xhtml"])
def test_a_late_base_counts_for_the_whole_page(parser):
    page = (
        '<html xmlns="http://www.w3.org/1999/xhtml"><head><link rel="canonical" href="c"/></head>'
        '<body><a href="a">a</a><base target="t"/><base href="/b/"/><base href="/z/"/>'
        "</body></html>"
    )
    assert urls_in(page, parser=parser) == ["https://e.example/b/a", "https://e.example/b/c"]
    html = streamx.rewrite(page, absolute_urls("https://e.example/"), parser=parser, normalize=True)
    assert 'href="https://e.example/b/a"' in html and 'href="https://e.example/b/"' in html


def test_a_pipe_waits_for_a_base_in_the_head_and_raises_for_a_later_one_that_matters():
    page = "<head><link rel=canonical href=c></head><base href=/b/><a href=a>a</a>"
    assert urls_in(iter(page)) == ["https://e.example/b/a", "https://e.example/b/c"]
    assert urls_in(iter(["<a href=/a>a</a><base href=/b/>"])) == ["https://e.example/a", None]
    with pytest.raises(LateRepairError, match="<base> at line 2"):
        urls_in(iter(["<a href=a>a</a>\n<base href=/b/>"]))


def test_ready_made_sets_give_the_same_past_the_window():
    page = f"<font><center><table>{ROWS}stray<a href=/s>s</a></table></font>"
    for make in (links, tables, text):
        found = {0: [], FOR_EVER: []}
        for window, results in found.items():
            streamx.scan(page, make(results.append), window=window)
        assert found[0] == found[FOR_EVER]


def test_the_command_reads_a_file_again_and_refuses_a_wrong_answer_from_a_pipe(tmp_path):
    page = f"<p>one</p>{' ' * (1 << 21)}<body class=home>"
    (tmp_path / "a.html").write_text(page)
    assert command.output("select", ".home p", "-t", tmp_path / "a.html") == "one\n"
    assert "read only once" in command.refusal("select", ".home p", "-t", stdin=page, status=1)


def test_a_file_that_is_deleted_before_the_look_ahead_is_an_error(tmp_path):
    path = tmp_path / "gone.html"
    path.write_text("<a href=b>x</a>" + f"<i>{'y' * 1000}</i>" * 1500 + "<base href=/z/>")

    def delete_and_resolve(link):
        path.unlink()
        streamx.resolve_link("b", link)

    with pytest.raises(streamx.SourceError, match="a second time"):
        streamx.scan(path, {"a": delete_and_resolve}, base_url="https://example.org/")


def test_looking_ahead_keeps_a_selectedcontent_that_later_options_fill():
    options = "".join(f"<option selected>{number}" for number in range(5000))
    page = f"<select><button><selectedcontent></button>{options}</select>"
    found = streamx.select(page, "selectedcontent", window=1000)
    assert [mirror.text for mirror in found] == ["4999"]
