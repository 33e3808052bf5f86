import csv
import json
import random
import shlex
import sqlite3
from contextlib import closing

import pytest
from pyarrow import parquet, struct, types

from support.command import call, output, records

HEAD = '<?xml version="1.0"?>'
SHOP = f"""{HEAD}<shop><item id="1"><name>Tea</name><tag>a</tag><tag>b</tag>
<price unit="EUR">4</price></item><item id="2"><name>=Cake</name><tag>c</tag><note/></item>
</shop>"""
FIRST = "<item id='1'><tag>a</tag><price>4</price><box><n>1</n></box></item>"
LAST = (
    "<item late='yes'><tag>b</tag><tag>c</tag><price unit='EUR'>5</price><box><n/><n/></box></item>"
)
LATE = f"{HEAD}<shop>{FIRST * 1200}{LAST}</shop>"


def test_csv_keeps_late_columns_and_makes_lists_throughout():
    rows = list(csv.reader(output("records", "item", "-f", "csv", stdin=LATE).splitlines()))
    assert rows == [
        ["@id", "tag", "price", "box", "@late"],
        *[["1", '["a"]', "4", '{"n":["1"]}', ""]] * 1200,
        ["", '["b","c"]', '{"@unit":"EUR","#text":"5"}', '{"n":[null,null]}', "yes"],
    ]


def test_csv_keeps_formulas_as_text():
    assert "'=Cake" in output("records", "item", "-f", "csv", stdin=SHOP)
    assert output("records", "p", "-f", "csv", stdin="<p a(1)=x>") == "'@a(1)\r\nx\r\n"


def test_parquet_has_one_shape_for_all_records():
    output("records", "item", "-o", "o.parquet", stdin=LATE)
    first, *_, last = parquet.read_table("o.parquet").to_pylist()
    price = {"@unit": None, "#text": "4"}
    assert first == {"@id": "1", "tag": ["a"], "price": price, "box": {"n": ["1"]}, "@late": None}
    assert (last["@late"], last["price"]) == ("yes", {"@unit": "EUR", "#text": "5"})


def element(chance, name, depth=0):
    attributes = "".join(
        f" {key}='{chance.choice(['', 'é'])}'" for key in "kl" if chance.random() < 0.2
    )
    names = chance.choices("abc", [9, 3, 0.1], k=chance.randrange(3) if depth < 3 else 0)
    children = "".join(element(chance, each, depth + 1) for each in names)
    return f"<{name}{attributes}>{chance.choice(['', '', 't', '茶 &amp;'])}{children}</{name}>"


def widened(value, kind):
    """Return a value of JSON Lines as the manual says that a Parquet column holds it."""
    if types.is_list(kind):
        return [
            widened(item, kind.value_type) for item in (value if type(value) is list else [value])
        ]
    if value is None or not types.is_struct(kind):
        return value
    members = value if type(value) is dict else {"#text": value}
    found = {
        each.name: widened(members.pop(each.name), each.type)
        for each in kind
        if each.name in members
    }
    assert not members
    return dict.fromkeys(each.name for each in kind) | found


@pytest.mark.parametrize("seed", range(6))
def test_parquet_holds_what_json_lines_holds(seed, save):
    chance = random.Random(seed)
    pages = [
        save(f"{n}.xml", f"{HEAD}<r>{''.join(element(chance, 'i') for _ in range(count))}</r>")
        for n, count in enumerate(chance.sample([0, 1, 2, 9, 40], 3))
    ]
    words = "records", "i", *pages, *["--list", "c"] * (seed % 2)
    output(*words, "-o", "o.parquet", "-j", str(1 + (seed == 5)))
    table = parquet.read_table("o.parquet")
    assert table.to_pylist() == [widened(each, struct(table.schema)) for each in records(*words)]


def test_parquet_keeps_a_list_and_a_column_that_come_after_several_row_groups():
    text = "x" * 100_000
    page = f"{HEAD}<r>{f'<i><a>{text}</a></i>' * 100}<i late='1'><a/><a k='2'/></i></r>"
    output("records", "i", "-o", "o.parquet", stdin=page)
    assert parquet.read_metadata("o.parquet").num_row_groups > 1
    assert parquet.read_table("o.parquet").to_pylist() == [
        *[{"a": [{"@k": None, "#text": text}], "@late": None}] * 100,
        {"a": [None, {"@k": "2", "#text": None}], "@late": "1"},
    ]


def test_the_records_before_a_fault_stay_in_the_output(save):
    cut = f"{HEAD}<r><i a='1'/><i a='2'/><i"
    assert call("records", "i", "-f", "csv", stdin=cut)[:2] == (1, "@a\r\n1\r\n2\r\n")
    deep = f"{HEAD}<r><i a='3'/><i a='lost'>{'<b>' * 500}{'</b>' * 500}</i></r>"
    files = save("1.xml", cut), save("2.xml", deep), save("3.xml", f"{HEAD}<i a='4'/>")
    status, _, said = call("records", "i", *files, "-o", "o.parquet")
    assert (status, "Write JSON Lines" in said) == (1, True)
    assert parquet.read_table("o.parquet")["@a"].to_pylist() == ["1", "2", "3", "4"]


def test_parquet_holds_values_of_endless_shapes_as_json():
    wide = "".join(f"<n{n}/>" for n in range(10_001))
    page = f"{HEAD}<r><i><v k='1'>t<a>1</a><a/><b/></v></i><i><v>u</v></i><i><v>{wide}</v></i></r>"
    output("records", "i", "--list", "b", "-o", "o.parquet", stdin=page)
    first, second, third = parquet.read_table("o.parquet")["v"].to_pylist()
    assert (first, second) == ('{"@k":"1","a":["1",null],"b":[null],"#text":"t1"}', "u")
    assert len(json.loads(third)) == 10_001


def test_parquet_holds_very_deep_values_as_json():
    output("records", "r", "-o", "o.parquet", stdin=f"{HEAD}<r>{'<a>' * 99}x{'</a>' * 99}</r>")
    [value] = parquet.read_table("o.parquet").to_pylist()
    depth = 0
    while value != "x":
        value = json.loads(value) if isinstance(value, str) else value
        value, depth = value["a"], depth + 1
    assert depth == 99


def test_sqlite_makes_lists_across_inputs(save):
    files = save("1.xml", f"{HEAD}<s>{FIRST}</s>"), save("2.xml", f"{HEAD}<s>{LAST}</s>")
    for _ in range(2):
        output("records", "item", *files, "-o", "o.db")
    with closing(sqlite3.connect("o.db")) as database:
        rows = database.execute('SELECT tag, "@late" FROM records').fetchall()
    assert rows == [('["a"]', None), ('["b","c"]', "yes")]


def test_the_label_does_not_replace_a_child_called_source(save):
    files = (
        save("1.xml", f"{HEAD}<r><a>1</a></r>"),
        save("2.xml", f"{HEAD}<r><source>x</source></r>"),
    )
    assert records("records", "r", *files, "-j", "2") == [
        {"source": "1.xml", "a": "1"},
        {"_source": "2.xml", "source": "x"},
    ]
    assert output("records", "r", *files, "-f", "csv").split() == [
        "_source,a,source",
        "1.xml,1,",
        "2.xml,,x",
    ]


def test_bytes_that_are_not_utf8_make_valid_json():
    page = b'<p a="\xe2\x80">\xff"\x01'
    assert records("records", "p", "--encoding", "utf-8", stdin=page) == [
        {"@a": "\ufffd", "#text": '\ufffd"\x01'}
    ]


def test_a_record_too_deep_for_a_format_is_refused():
    page = f"{HEAD}<r>{'<a>' * 3000}{'</a>' * 3000}</r>"
    status, _, said = call("records", "r", "-f", "csv", stdin=page)
    assert (status, "Write JSON Lines" in said) == (1, True)
    assert output("records", "r", stdin=page).count("{") == 3000


def test_no_match_points_to_paths():
    status, out, said = call("records", "thing", "-o", "o.parquet", stdin=SHOP)
    assert (status, out, "streamx paths" in said) == (0, "", True)


def test_paths_lists_counts_attributes_and_samples(save):
    assert output("paths", save("my shop.xml", SHOP)) == (
        "count  path                    sample\n"
        "    1  /shop\n"
        "    2  /shop/item\n"
        "    2  /shop/item/@id          1\n"
        "    2  /shop/item/name         Tea\n"
        "    3  /shop/item/tag          a\n"
        "    1  /shop/item/price        4\n"
        "    1  /shop/item/price/@unit  EUR\n"
        "    1  /shop/item/note\n"
        "\n"
        "To get the records, run: streamx records item 'my shop.xml'\n"
    )


def test_the_suggested_command_finds_the_records(save):
    row = "<p:a.b k='1'><x>1</x><x>2</x><y><p:a.b/></y></p:a.b>"
    pages = {
        "s.xml": f"{HEAD}<r xmlns:p='urn:p'>{f'<part>{row * 20}</part>' * 2}</r>",
        "t.html": "<h1>Teas</h1><table>" + "<tr><td>a<td>b<td>c" * 40,
        "u.xml": f"{HEAD}<r>{'<loc>a</loc>' * 40}</r>",
    }
    for name, page in pages.items():
        command = output("paths", save(name, page)).rpartition("run: streamx ")[2]
        assert len(records(*shlex.split(command))) == 40, command


def test_paths_adds_up_its_inputs_and_lists_what_came_before_a_fault(save):
    files = save("1.xml", SHOP), save("2.xml", f"{HEAD}<shop><item/><item")
    status, out, said = call("paths", *files, "-f", "jsonl")
    assert (status, "2.xml" in said) == (1, True)
    assert json.loads(out.split("\n")[1]) == {"path": "/shop/item", "count": 3, "sample": None}


def test_paths_remembers_only_so_much():
    wide = "".join(f"<n{n}/>" for n in range(10_500))
    status, out, said = call("paths", "-f", "jsonl", stdin=f"{HEAD}<r>{wide}<n0/></r>")
    assert (status, out.count("\n"), "501 elements" in said) == (0, 10_000, True)
    assert '"/r/n0","count":2' in out
    _, out, said = call("paths", "-f", "jsonl", stdin=f"{HEAD}{'<a>' * 100}{'</a>' * 100}")
    assert (out.count("\n"), "36 elements" in said) == (64, True)


def test_paths_suggests_a_command_for_each_kind_of_document(save):
    pages = "<health>" + "<Record a='1'/>" * 9 + "</health>", SHOP, "<note><to>Li</to></note>"
    files = [save(f"{n}.xml", page) for n, page in enumerate(pages)]
    assert output("paths", *files).splitlines()[-3:] == [
        "",
        "To get the records in /health, run: streamx records Record 0.xml 1.xml 2.xml",
        "To get the records in /shop, run: streamx records item 0.xml 1.xml 2.xml",
    ]


@pytest.mark.parametrize("around", ["<posts>{}</posts>", "{}"])
def test_xml_with_no_declaration_and_no_suffix_is_still_xml(around, save):
    page = around.format("<row Id='1' By='R&D'/>\n<row Id='2'><link>a</link></row>\n")
    expected = [{"@Id": "1", "@By": "R&D"}, {"@Id": "2", "link": "a"}]
    assert records("records", "row", "-q", stdin=page) == expected
    assert records("records", "row", "-q", save("rows.txt", page)) == expected
    assert "/row/@Id" in output("paths", "-q", stdin=page)
