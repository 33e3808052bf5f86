"""When a node is offered, how long the cursor waits, and repairs that come after that."""

import pytest

import streamx
from streamx import DROP, UNWRAP, LateRepairError, on_open, watch
from support import chunks, trees

WINDOW = 100
ROWS = "<tr><td>1</td></tr>" * 20
LINES = "<p>1</p>" * 40


def timeline(pieces, handler_key, wrap=watch, **options):
    """Return the texts offered during each feed, and then during `close`."""
    steps = []
    read = trees.label if wrap is on_open else lambda node: node.text
    handlers = {handler_key: wrap(lambda node: steps[-1].append(read(node)))}
    parser = streamx.Parser(handlers, keep_tree=False, **options)
    for piece in pieces:
        steps.append([])
        parser.feed(piece)
    steps.append([])
    parser.close()
    return steps


@pytest.mark.parametrize(
    ("key", "pieces", "expected"),
    [
        ("p", ["<p>a</p", ">", "<p>b"], [[], ["a"], [], ["b"]]),
        ("li", ["<li>a", "<li>", "b"], [[], ["a"], [], ["b"]]),
        ("br", ["a<br>", "b"], [[""], [], []]),
        ("title", [b"<title>a</title>", b"b"], [["a"], [], []]),
        ("p", [b"<meta charset=utf-8><p>\xc3\xa9</p>"], [["é"], []]),
        ("p", [b"<meta charset=latin1><p>\xe9</p>"], [["é"], []]),
        (".comment", ["<body><!--a--", ">"], [[], ["a"], []]),
        (".text", ["<p>a", "</x>b", "<br>", "c</p>"], [[], [], ["ab"], ["c"], []]),
        (".text", ["a</body>", "b"], [[], [], ["ab"]]),
        ("head", ["<head></head>", "<title>a</title>", "<body>"], [[], [], ["a"], []]),
        ("body", ["<body>a</body></html>", "b"], [[], [], ["ab"]]),
        ("form", ["<form><div>a</form>", "b</div>"], [[], ["ab"], []]),
        ("a", ["<a>1<table><a>2</a>", "<td>3</table>"], [["2"], ["123"], []]),
        ("td", ["<table><td>a</td>", "</table>"], [[], ["a"], []]),
        (".text", ["a<table>", "b<tr>", "</table>"], [[], [], ["ab"], []]),
        ("p", ["<b><div><p>a</p>", "</div>"], [[], ["a"], []]),
        ("i", ["<b>a<i>b</i>", "</b>"], [["b"], [], []]),
        ("div", ["<div></div>", "a"], [[], [""], []]),
        ("div", ["<body><div></div>", "a"], [[""], [], []]),
        ("div", ["<div></div>", "<frameset>"], [[], [], []]),
        (
            "selectedcontent",
            ["<select><button><selectedcontent></button><option>a</option>", "</select>"],
            [[], ["a"], []],
        ),
    ],
)
def test_a_handler_fires_in_the_feed_that_settles_and_completes_its_node(key, pieces, expected):
    assert timeline(pieces, key) == expected


def test_on_open_fires_in_the_feed_that_ends_the_start_tag():
    assert timeline(["a<div id='>", "'>", "b</div>"], "div", on_open) == [[], ["div"], [], []]


@pytest.mark.parametrize(
    ("opening", "unit", "key"),
    [("<table>", "<tr><td>1</td></tr>", "tr"), ("<b><div>", "<p>1</p>", "p"), ("", "<p></p>", "p")],
)
def test_the_cursor_waits_for_the_window_and_no_longer(opening, unit, key):
    counts = [len(step) for step in timeline([opening, *[unit] * 40], key, window=WINDOW)]
    waited = WINDOW // len(unit)
    assert not any(counts[:waited])
    assert counts[waited + 4 :] == [1] * (37 - waited) + [0]
    assert sum(counts) == 40


def test_within_the_window_content_moved_out_of_a_table_comes_before_it():
    seen = []
    streamx.scan(f"<table>{ROWS}<b>stray</b></table>", {"b": seen.append, "tr": seen.append})
    assert [node.name for node in seen] == ["b"] + ["tr"] * 20


def test_after_the_window_it_still_does_or_a_pipe_raises():
    seen = []
    page = f"<div><table>{ROWS}<b>stray</b>{ROWS}</table>"
    streamx.scan(page, {"b": seen.append, "tr": seen.append}, window=WINDOW)
    assert [node.name for node in seen] == ["b"] + ["tr"] * 40
    with pytest.raises(LateRepairError, match=r"<table>.*puts content before it"):
        streamx.scan(iter([page]), {"b": seen.append, "tr": seen.append}, window=WINDOW)


def test_from_a_pipe_it_comes_late_with_its_right_ancestors_if_nothing_came_before():
    seen = []
    page = f"<div><table>{ROWS}<b>stray</b>{ROWS}</table>"
    streamx.scan(iter([page]), {"b": seen.append}, window=WINDOW)
    assert [node.name for node in seen[0].parents] == ["div", "body", "html", "#document"]


def test_stray_text_in_a_huge_table_is_offered_once():
    page = "<table>" + "".join(f"<tr><td></td></tr>s{n};" for n in range(50)) + "</table>"
    texts = []
    streamx.scan(page, {".text": lambda node: texts.append(node.data)}, window=WINDOW)
    assert "".join(texts) == "".join(f"s{n};" for n in range(50))


@pytest.mark.parametrize(
    "page",
    [
        f"a<table>{ROWS}b{ROWS} c <i>d</i>e{ROWS}</table>f",
        f"<table><td><table>{ROWS}a</table></td>b</table>",
        f"<b><div>{LINES}</b>after</div>",
        f"<a href=1><i><div>{LINES}<a href=2>after",
        "<p></p>" * 40 + "<frameset><frame>",
        f"{LINES}<body id=late><html lang=en>",
    ],
    ids=["strays", "inner table", "misnesting", "nested link", "frameset", "second body"],
)
@pytest.mark.parametrize("options", [{}, {"trim": True, "ignore_blanks": True}])
def test_a_late_repair_that_changes_no_answer_is_simply_made(page, options):
    handlers = {"td": watch(str), "script": DROP}
    expected = trees.dump(streamx.parse(page, handlers, **options))
    for source in (page, iter([page]), iter(page)):
        assert trees.dump(streamx.parse(source, handlers, window=WINDOW, **options)) == expected


def test_late_misnesting_does_not_disturb_handlers_that_never_looked_up():
    texts = []
    page = f"<b><div>{LINES}</b><p>2</p></div>"
    streamx.scan(iter([page]), {"p": lambda p: texts.append(p.text)}, window=WINDOW)
    assert texts == ["1"] * 40 + ["2"]


@pytest.mark.parametrize("page", ["a<table></td>b", "<table>a<tr>b"])
def test_late_stray_text_joins_the_text_in_front_of_its_table(page):
    text, table = trees.fragment(iter([page]), {"p": watch(str)}, window=0).children
    assert (text.data, table.name) == ("ab", "table")


def test_strays_survive_the_drop_of_their_table():
    page = f"<table>{ROWS}stray<i>x</i></table>"
    assert trees.fragment(iter([page]), {"table": DROP}, window=WINDOW).html == "stray<i>x</i>"


def test_late_misnesting_under_an_unwrapped_element_gives_the_right_tree():
    page = f"<b><div>{LINES}</b>after</div>"
    fragment = trees.fragment(iter([page]), {"b": UNWRAP}, window=WINDOW)
    assert fragment.html == f"<div>{LINES}after</div>"


@pytest.mark.parametrize(
    ("page", "handlers"),
    [
        (f"<b><div>{LINES}\n\n</b>", {"p": watch(lambda p: list(p.parents))}),
        (f"<b><span><div>{LINES}\n\n</b>", {"span": DROP}),
        ("<p></p>" * 40 + "\n\n<frameset>", {"p": watch(str)}),
        (
            "<select><button><selectedcontent></button>"
            + "<option>1" * 40
            + "\n\n<option selected>2</select>",
            {"selectedcontent": watch(str)},
        ),
    ],
    ids=["ancestors read", "content dropped", "frameset", "selectedcontent"],
)
def test_a_late_repair_that_changes_an_answer_names_the_line_and_the_window(page, handlers):
    for source in (iter([page]), iter(page)):
        with pytest.raises(LateRepairError, match=r"line 3\b.*window=100\b"):
            streamx.parse(source, handlers, window=WINDOW)
    streamx.parse(iter([page]), handlers, window=len(page))
    streamx.parse(page, handlers, window=WINDOW)


def test_without_handlers_the_window_does_not_matter():
    page = "<p></p>" * 40 + "<frameset>"
    assert streamx.parse(page, window=0).html == "<html><head></head><frameset></frameset></html>"


def test_attributes_from_a_second_body_tag_count_from_the_start():
    seen = []
    page = "<body a=1><p>1</p><body a=2 b=3><p>2</p>"
    for source in (page, chunks.bytewise(page)):
        streamx.scan(source, {"p": lambda p: seen.append(dict(p.parent.attrs))})
    assert seen == [{"a": "1", "b": "3"}] * 4


def test_a_block_that_moves_out_of_a_dropped_element_keeps_its_text():
    pieces = ["<b><span>gone", "<div>kept", "</b>"]
    assert trees.fragment(pieces, {"span": streamx.DROP}).html == "<b></b><div><b>kept</b></div>"
