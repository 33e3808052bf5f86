import csv
import json
import shlex
import sqlite3
from contextlib import closing

from pyarrow import parquet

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
