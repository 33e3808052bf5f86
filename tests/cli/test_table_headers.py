import pytest

import streamx
from streamx.handlers import tables
from support.command import output

HEAD = "<tr><th>Name<th>Price"
TEA = "<tr><td>Sencha<td>2"
# Each table's rows, then its CSV with | for a line's end, and its header rows as H.
TABLES = {
    "blank corner": (
        "<tr><td></td><th>2023<th>2024<tr><th>Sales<td>1<td>2",
        ",2023,2024|Sales,1,2",
        "H-",
    ),
    "corner of one space": ("<tr><td>&nbsp;<th>2023<tr><th>Sales<td>1", ",2023|Sales,1", "H-"),
    "named corner": ("<tr><td>Year<th>a<th>b<tr><th>x<td>1<td>2", "Year,a,b|x,1,2", "H-"),
    "blank last cell": (f"{HEAD}<td>{TEA}<td>x", "Name,Price,|Sencha,2,x", "H-"),
    "corner over two rows": (
        "<tr><td rowspan=2><th colspan=2>Sales<tr><th>2023<th>2024<tr><th>x<td>1<td>2",
        ",Sales 2023,Sales 2024|x,1,2",
        "HH-",
    ),
    "years beside a label": (
        "<tr><td><th colspan=2>Sales<tr><th>Tea<th>2023<th>2024<tr><th>x<td>1<td>2",
        "Tea,Sales 2023,Sales 2024|x,1,2",
        "HH-",
    ),
    "units": (f"{HEAD}<tr><th><th>EUR{TEA}", "Name,Price EUR|Sencha,2", "HH-"),
    "a year": (f"{HEAD}<tr><th><th>2024{TEA}", "Name,Price 2024|Sencha,2", "HH-"),
    "two languages": (f"{HEAD}<tr><th>Nom<th>Prix{TEA}", "Name Nom,Price Prix|Sencha,2", "HH-"),
    "section": (f"{HEAD}<tr><th colspan=2>Green{TEA}", "Name,Price|Green,Green|Sencha,2", "H--"),
    "section with no span": (f"{HEAD}<tr><th>Green{TEA}", "Name,Price|Green|Sencha,2", "H--"),
    "section with blanks": (f"{HEAD}<tr><th>Green<td>{TEA}", "Name,Price|Green,|Sencha,2", "H--"),
    "section in thead": (
        f"<thead>{HEAD}<tr><th colspan=2>Green<tbody>{TEA}",
        "Name,Price|Green,Green|Sencha,2",
        "H--",
    ),
    "sections and no header": (f"<tr><th colspan=2>Green{TEA}", "Green,Green|Sencha,2", "--"),
    "total": (f"{HEAD}<tr><th>Total<th>n/a{TEA}", "Name,Price|Total,n/a|Sencha,2", "H--"),
    "total by another name": (
        f"{HEAD}<tr><th>Alle<th>5 €{TEA}",
        "Name,Price|Alle,5 €|Sencha,2",
        "H--",
    ),
    "total with no label": (f"{HEAD}<tr><th><th>$5{TEA}", "Name,Price|,$5|Sencha,2", "H--"),
    "total like a year": (f"{HEAD}<tr><th>All<th>2024{TEA}", "Name,Price|All,2024|Sencha,2", "H--"),
    "total in thead": (
        f"<thead>{HEAD}<tr><th>All<th>5<tbody>{TEA}",
        "Name,Price|All,5|Sencha,2",
        "H--",
    ),
    "total under two rows": (
        "<tr><th rowspan=2>Tea<th colspan=2>Price<tr><th>net<th>gross<tr><th>All<th>5<th>6",
        "Tea,Price net,Price gross|All,5,6",
        "HH-",
    ),
    "total under a span": (
        "<tr><th>Tea<th colspan=2>Price<tr><th>All<th>5<th>6<tr><td>x<td>1<td>2",
        "Tea,Price,Price|All,5,6|x,1,2",
        "H--",
    ),
    "total in German": (f"{HEAD}<tr><th>Summe<th>offen", "Name,Price|Summe,offen", "H-"),
    "total in Chinese": (f"{HEAD}<tr><th>合计<th>待定", "Name,Price|合计,待定", "H-"),
    "total with a long unit": (f"{HEAD}<tr><th>All<th>8 billion", "Name,Price|All,8 billion", "H-"),
    "total with no value": (f"{HEAD}<tr><th>All<th>n/a", "Name,Price|All,n/a", "H-"),
    "total under a corner and a span": (
        "<tr><th><th colspan=2>Price<tr><th>Total<th>5<th>6",
        ",Price,Price|Total,5,6",
        "H-",
    ),
    "section over some columns": (
        f"{HEAD}<th>Stock<tr><th colspan=2>Green<th>",
        "Name,Price,Stock|Green,Green,",
        "H-",
    ),
    "section under a blank corner": (
        f"<tr><td><th>Price<tr><th>Green<th>{TEA}",
        ",Price|Green,|Sencha,2",
        "H--",
    ),
    "index name as pandas writes it": (
        f"<thead><tr><th><th>Price<tr><th>Name<th><tbody>{TEA}",
        "Name,Price|Sencha,2",
        "HH-",
    ),
    "the same unit twice": (
        f"<tr><th>a<th>b<tr><th>EUR<th>EUR{TEA}",
        "a EUR,b EUR|Sencha,2",
        "HH-",
    ),
    "form with blank values": (
        "<tr><th>Name<td><th>Age<td><tr><th>City<td>Leeds<th>Floor<td>3",
        "Name,,Age,|City,Leeds,Floor,3",
        "--",
    ),
    "thead of td": (f"<thead><tr><td>Name<td>Price<tbody>{TEA}", "Name,Price|Sencha,2", "H-"),
    "td with a scope": (
        f"<tr><td scope=col>Name<td scope=col>Price{TEA}",
        "Name,Price|Sencha,2",
        "H-",
    ),
    "tfoot first": (f"<tfoot><tr><th>All<th>many<tbody>{TEA}", "All,many|Sencha,2", "--"),
    "header again": (
        f"{HEAD}{TEA * 2}{HEAD}{TEA}",
        "Name,Price|Sencha,2|Sencha,2|Sencha,2",
        "H--H-",
    ),
    "header in tfoot": (f"<thead>{HEAD}<tfoot>{HEAD}<tbody>{TEA}", "Name,Price|Sencha,2", "HH-"),
    "data like the header": ("<tr><th>a<tr><td>b<tr><td>a", "a|b|a", "H--"),
    "a second thead": (
        f"<thead>{HEAD}<tbody>{TEA}<thead><tr><th>a<th>b<tbody>{TEA}",
        "Name,Price|Sencha,2|a,b|Sencha,2",
        "H-H-",
    ),
    "row headers": ("<tr><th>Name<td><tr><th>Price<td>2", "Name,|Price,2", "--"),
    "row headers by scope": (f"<tr><th scope=row>a<th>b{TEA}", "a,b|Sencha,2", "--"),
    "title": (f"<tr><th colspan=2>Teas{HEAD}{TEA}", "Name,Price|Sencha,2", "-H-"),
    "title of td": (f"<tr><td colspan=2>Teas{HEAD}{TEA}", "Name,Price|Sencha,2", "-H-"),
    "title with no span": (f"<tr><th>Teas{HEAD}{TEA}", "Name,Price|Sencha,2", "HH-"),
    "title of td with no span": (f"<tr><td>Teas{HEAD}{TEA}", "Name,Price|Sencha,2", "-H-"),
    "title in thead": (
        f"<thead><tr><th colspan=2>Teas<tbody>{HEAD}{TEA}",
        "Name,Price|Sencha,2",
        "-H-",
    ),
    "empty rows first": (f"<tr></tr><tr><td><td>{HEAD}{TEA}", "Name,Price|Sencha,2", "-H-"),
    "an empty row after": (f"{HEAD}<tr><td><td>{TEA}", "Name,Price|,|Sencha,2", "H--"),
    "equal cells and no header": ("<tr><td>0<td>0" * 12, "|".join(["0,0"] * 12), "-" * 12),
}


@pytest.mark.parametrize("name", TABLES)
def test_header_rows_are_those_that_name_the_columns(name):
    rows = []
    streamx.scan(f"<table>{TABLES[name][0]}", tables(rows.append))
    assert "".join("H" if row.is_header else "-" for row in rows) == TABLES[name][2]


@pytest.mark.parametrize("name", TABLES)
def test_the_command_writes_the_header_once_and_then_the_data(name):
    lines = output("table", stdin=f"<meta charset=utf-8><table>{TABLES[name][0]}").splitlines()
    assert "|".join(lines) == TABLES[name][1]


def test_a_section_s_name_is_no_key():
    page = f"<table><tr><th colspan=2>Green{TEA}"
    last = output("table", "-f", "jsonl", stdin=page).splitlines()[-1]
    assert last == '{"column_1":"Sencha","column_2":"2"}'
