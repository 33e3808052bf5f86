import json
import random
from xml.sax.saxutils import escape, quoteattr

import pytest
import xmltodict

import streamx
from support.command import output

NAMES = ["a", "b", "long-element-name", "long-element-nameX", "p:q", "名", "source"]
PIECES = [*"ab1 \n\t\r\"\\<&'é茶😆\x7f\x85\xa0\u2003\u3000", "  ", "]]", "x" * 20]


def text(chance):
    return "".join(chance.choices(PIECES, k=chance.choice([0, 1, 2, 9])))


def element(chance, name, depth=0):
    names = chance.sample(NAMES, chance.choice([0, 0, 1, 4]))
    attributes = "".join(f" {each}={quoteattr(text(chance))}" for each in names)
    if depth < 4 and chance.random() < 0.6:
        gaps = ["", "\n  ", "<!-- c -->", "&#32;", "\xa0"]
        parts = [
            element(chance, n, depth + 1) for n in chance.choices(NAMES, k=chance.randrange(5))
        ]
        parts = [chance.choice(gaps) + part for part in parts]
    else:
        forms = [escape, escape, lambda data: f"<![CDATA[{data}]]>", lambda _: "<?pi x?>"]
        parts = [chance.choice(forms)(text(chance)) for _ in range(chance.randrange(3))]
    return f"<{name}{attributes}>{''.join(parts)}</{name}>"


def document(seed, count=4):
    chance = random.Random(seed)
    items = "".join(element(chance, "item") for _ in range(count))
    return f'<?xml version="1.0"?><r xmlns:p="urn:p">{items}</r>'.encode()


def of(markup, selector="r", **options):
    return list(streamx.records(markup, selector, **{"parser": "xml"} | options))


@pytest.mark.parametrize("seed", range(60))
def test_records_equal_xmltodict_without_mixed_content(seed):
    data, lists = document(seed), NAMES[: seed % 3]
    expected = xmltodict.parse(data, force_list=["item", *lists])["r"]["item"]
    size = 1 + seed * 3
    chunks = [data[at : at + size] for at in range(0, len(data), size)]
    found = list(streamx.records(chunks, "item", lists))
    assert json.dumps(found) == json.dumps(expected)  # The order of the keys counts too.
    assert [each.to_record(lists) for each in streamx.parse(data).select("item")] == expected


def test_the_commands_json_is_the_librarys_records():
    data = document("command", 150)
    found = streamx.records(data, "item", "b")
    objects = [r if isinstance(r, dict) else {"#text": r} if r else {} for r in found]
    lines = [json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in objects]
    assert output("records", "item", "--list", "b", stdin=data) == "\n".join([*lines, ""])


def test_mixed_content_keeps_its_whole_text_and_its_children():
    assert of("<r k='v'> On H<sub>2</sub>O and <i>t<b>e</b>a</i>. </r>") == [
        {"@k": "v", "sub": "2", "i": {"b": "e", "#text": "tea"}, "#text": "On H2O and tea."}
    ]


def test_matches_inside_matches_come_in_document_order():
    assert of("<x><r n='1'><r n='2'/></r><r>3</r></x>") == [
        {"@n": "1", "r": {"@n": "2"}},
        {"@n": "2"},
        "3",
    ]


def test_html_is_read_as_a_browser_reads_it():
    page = (
        b"<li ID=a id=b>x\xff<li><B>1</B><b>2</b><svg viewbox=3></svg><template><li>no</template>"
    )
    first, second = of(page, "li", parser="html", encoding="utf-8")
    assert first == {"@id": "a", "#text": "x\ufffd"}
    assert second == {"b": ["1", "2"], "svg": {"@viewBox": "3"}, "template": {"li": "no"}}


def test_records_follow_the_repair_of_misnested_html():
    page = "<b id=1>x<p>y<i>z</b>w</p><table><b>stray</b><tr><td><p>cell</table>" * 3
    expected = [each.to_record() for each in streamx.parse(page).select("b, p")]
    assert of(page, "b, p", parser="html") == expected


def test_depth_needs_no_recursion():
    [record] = of("<r>" + "<a>" * 20_000 + "x" + "</a>" * 20_000 + "</r>")
    for _ in range(20_000):
        record = record["a"]
    assert record == "x"


def test_records_that_would_repeat_the_input_many_times_are_refused():
    with pytest.raises(streamx.LimitError, match="mixed more than 200 levels"):
        of("<r>" + "<a>x" * 300 + "</a>" * 300 + "</r>")
    with pytest.raises(streamx.LimitError, match="outermost or the innermost"):
        of("<r>" * 500 + "</r>" * 500, limits=streamx.Limits(buffer=1 << 20))


def test_endless_new_names_keep_their_meaning():
    page = "<x>" + "".join(f"<r><n{n}/><k>{n}</k></r>" for n in range(21_000)) + "</x>"
    assert of(page, lists=["k"]) == [{f"n{n}": None, "k": [str(n)]} for n in range(21_000)]


def test_the_records_before_a_fault_are_delivered():
    found = streamx.records("<x><r>1</r><r>2</r><r>3", "r", parser="xml")
    assert [next(found), next(found)] == ["1", "2"]
    with pytest.raises(streamx.ParseError):
        next(found)


def test_lists_takes_only_names():
    with pytest.raises(TypeError, match="names of elements"):
        streamx.records("<r/>", "r", [1])
