import random
from decimal import Decimal

import pytest

from streamx import Element, ExtractError, RuleError, compile_rules, extract, scan
from streamx.handlers import links


def read(text, format, **keys):
    rules = {"fields": {"v": {"css": "p", "format": format, **keys}}}
    return extract(Element("p", children=text).html, rules)["v"]


def cases(format, table):
    return [(text, format, expected) for text, expected in table.items()]


PRICES = {
    "$1,299.00": 1299.0,
    "1.299,00 €": 1299.0,
    "$1,299": 1299.0,
    "1.299 €": 1299.0,
    "1\u202f299,5\xa0zł": 1299.5,
    "CHF 1'299.50": 1299.5,
    "₹1,29,999": 129999.0,
    "Rs. 99": 99.0,
    "Rs.99": 99.0,
    "$.99": 0.99,
    "$0.125": 0.125,
    "-$5.00": -5.0,
    "$-5": -5.0,
    "Discount: \u22125,00 €": -5.0,
    "Now only 12,- €": 12.0,
    "\uffe5\uff11\uff12元": 12.0,
    "9.99 per month.": 9.99,
    "S/.50": 50.0,
    "1.299 zł": 1299.0,
    "Rp15.000": 15000.0,
    "Tea ($5)": 5.0,
}
DATES = {
    "2020-03-04": "2020-03-04",
    "2020/3/4": "2020-03-04",
    "20200304": "2020-03-04",
    "2020-03-04T23:30:00-05:00": "2020-03-04",
    "Wed, 04 Mar 2020 10:00:00 EST": "2020-03-04",
    "March 4th, 2020": "2020-03-04",
    "2020年3月4日": "2020-03-04",
    "13/04/2020": "2020-04-13",
    "04/13/2020": "2020-04-13",
    "4.4.2020": "2020-04-04",
}


@pytest.mark.parametrize(
    ("text", "format", "expected"),
    [
        *cases("price", PRICES),
        *cases("date", DATES),
        *cases("num", {"12": 12, "-.5": -0.5, "1e3": 1000.0, "1,234.5": 1234.5, "1.234": 1.234}),
        *cases("num", {"1,234,567": 1234567, "1 234": 1234, "1,5": 1.5, "010": 10}),
        *cases("int", {"-7": -7, "1,234": 1234, "3.0": 3, "9007199254740993": 2**53 + 1}),
        *cases("bool", {"True": True, "no": False, "1": True}),
        ("1,234", {"num": {"decimal": ","}}, 1.234),
        ("1.234", {"int": {"decimal": ","}}, 1234),
        ("$1.299", {"price": {"decimal": "."}}, 1.299),
        ("03/04/2020", {"date": {"day_first": True}}, "2020-04-03"),
        ("2020/03/04", {"date": {"day_first": True}}, "2020-03-04"),
        ("03/04/2020", {"date": "%m/%d/%Y"}, "2020-03-04"),
        ("on 03/04/20", {"date": {"input": "DD/MM/YY", "output": "%Y.%m"}}, "2020.04"),
        ("4 Mar 2020 3:05 pm GMT+2", "datetime", "2020-03-04T15:05:00+02:00"),
        ("2020-03-04T10:00Z", "datetime", "2020-03-04T10:00:00+00:00"),
        ("2020-03-04 10:00-05:00", "datetime", "2020-03-04T10:00:00-05:00"),
        ("2020-03-04T03:00-05:00", "datetime", "2020-03-04T03:00:00-05:00"),
        ("10:30 03/04/20", {"date": "MM/DD/YY"}, "2020-03-04"),
        ("2020:03:04 10:30", {"datetime": "YYYY:MM:DD HH:mm"}, "2020-03-04T10:30:00"),
        ("1.234", ["json", {"num": {"decimal": ","}}], 1.234),
        ("1.299", ["json", "price"], 1.299),
        ("1e-7", ["json", "price"], 1e-7),
        ("(a)", {"trim": "()"}, "a"),
        ("No. 17", {"regexp": r"\d+"}, "17"),
        ("none", [{"regexp": r"\d+"}, "int"], None),
        ("b2", {"regexp": r"a(\d)|b(\d)"}, "2"),
        ("1x2", {"regexp": {"pattern": r"(\d)x(?P<h>\d)", "group": "h"}}, "2"),
        ("1 and 2", [{"regexp": {"pattern": r"\d", "all": True}}, "int"], [1, 2]),
        ('{"a": ["x  y"]}', "json", {"a": ["x  y"]}),
        ('{"a": [0, 1]}', {"json": "/a/0"}, 0),
        ('{"a": "1.50"}', [{"json": "a"}, "price"], 1.5),
        ("/s?q=a+b&t=1&t=2#x", "qs", {"q": "a b", "t": ["1", "2"]}),
        ("https://example.com/?page=7", [{"qs": "page"}, "int"], 7),
        ("1, 2,,3", [{"split": ","}, "int"], [1, 2, 3]),
        ("a b\nc", {"split": "\n"}, ["a b", "c"]),
        ("a b c", {"split": {"index": -1}}, "c"),
        ("a/b/c", {"split": {"on": "/", "start": 1, "join": "-"}}, "b-c"),
        ("a", [str.upper, lambda text: text * 2], "AA"),
        (" ", "num", None),
    ],
)
def test_a_format_gives_the_value(text, format, expected):
    value = read(text, format)
    assert (value, type(value)) == (expected, type(expected))


REFUSED = {
    "num": ["12px", "1,234", "1_0", "nan", "1e999", "1.2.3", "12 34", "5²", "1-2", "-", "1,23,4"],
    "int": ["3.5", "1.000", "12 apples", "1,5"],
    "bool": ["maybe"],
    "price": [
        *("Free", "$10 - $20", "2 for $5", "$1.2M", "3万", "$5 million", "20%", "$1.299", "50¢"),
        *("1,299 €", "KWD 1,250", "($5.00)", "5.00-", "$12 99", "1½ €", "Tea - $5", "1.2.3"),
        *("1.5 mln", "2 tys. zł", "2 millones", "$(5.00)", "USD (5.00)", "(USD 5.00)", "- $5"),
        *("USD-5", "5,00- €", "1,299 zł", "1,299EUR"),
    ],
    "date": [
        *("03/04/2020", "3.4.2020 10:00", "March 2020", "4 March", "10:30", "2020", "13/04/20"),
        *("yesterday", "Monday", "2020-02-30", "2020-13-04", "2020-03", "Mon March 2020", "12"),
        *("1583280000", "2020/13/04", "03042020", "3,4,2020", "10:00 03/04/2020"),
        "03/04 10:30 2020",
    ],
    "datetime": ["4 Mar 2020 10:00 CST", "4 March 2020 10:00-12:00", "2020-03-04 09:00-11:30"],
    "json": ["{a: 1}", "NaN"],
}


@pytest.mark.parametrize(("format", "text"), [(f, t) for f in REFUSED for t in REFUSED[f]])
def test_what_is_wrong_or_ambiguous_is_refused(format, text):
    with pytest.raises(ExtractError) as caught:
        read(text, format, default=0)
    assert caught.value.text == text


def test_a_date_against_its_stated_order_is_refused():
    with pytest.raises(ExtractError, match="month is above 12"):
        read("04/13/2020", {"date": {"day_first": True}})


def test_a_function_that_raises_is_the_cause():
    with pytest.raises(ExtractError, match=r"'v'.*KeyError: 'x'") as caught:
        read("x", {"y": 1}.__getitem__)
    assert isinstance(caught.value.__cause__, KeyError)


@pytest.mark.parametrize(
    ("format", "message"),
    [
        ("prize", "did you mean 'price'"),
        ([{"regex": "a"}], r"format\[0\].regex: .*did you mean 'regexp'"),
        ("regexp", "needs its pattern"),
        ({"regexp": "("}, "not a regular expression"),
        ({"regexp": {"pattern": "a", "group": 1}}, "no group 1"),
        ({"date": "%d/%m"}, "would be made up"),
        ({"date": "%Q"}, "not a date pattern"),
        ({"num": {"decimal": ";"}}, "expected '.' or ','"),
        ({"trim": None, "num": None}, "go in a list"),
    ],
)
def test_a_bad_format_fails_when_compiled(format, message):
    with pytest.raises(RuleError, match=message):
        compile_rules({"fields": {"v": {"css": "p", "format": format}}})


def test_a_price_in_any_usual_style_is_read():
    chance = random.Random(1)
    styles = [("${}", ",", "."), ("{} €", ".", ","), ("{} kr", "\xa0", ","), ("CHF {}", "'", ".")]
    for _ in range(1000):
        template, group, mark = chance.choice(styles)
        places = chance.choice([0, 1, 2, 2, 4])
        amount = Decimal(chance.randrange(10 ** chance.randint(1, 9))).scaleb(-places)
        digits = f"{amount:,f}".translate({ord(","): chance.choice([group, ""]), ord("."): mark})
        sign = chance.choice(["", "-"])
        assert read(sign + template.format(digits), "price") == float(f"{sign}{amount}")


@pytest.mark.parametrize("text", ["2020-11 10:30", "10:30 2020-03-04"])
def test_a_time_is_neither_taken_for_a_day_nor_lost(text):
    with pytest.raises(ExtractError):
        read(text, {"datetime": "YYYY-MM-DD HH:mm"})


@pytest.mark.parametrize(
    ("html", "css", "format", "text"),
    [
        ("$19<sup>99</sup>", "p", "price", "$19 | 99"),
        ("<b>19</b>99 €", "p ::text", "price", "19 | 99 €"),
        ("1<br>234", "p", "int", "1 | 234"),
        ("1<br>2", "p::text", "num", "1 | 2"),
    ],
)
def test_digits_that_a_tag_parts_are_not_one_number(html, css, format, text):
    with pytest.raises(ExtractError) as caught:
        extract(f"<p>{html}", {"fields": {"v": {"css": css, "format": format}}})
    assert caught.value.text == text


@pytest.mark.parametrize(
    ("html", "format"),
    [
        ("<i>$</i>19<sup>.99</sup>", "price"),
        ("<b>19<i>.</i></b><b>99</b><script>1</script>", "num"),
        ("1<!---->9.99", "num"),
        ("<b>1</b>9.99", ["trim", "num"]),
    ],
)
def test_a_number_may_have_tags_in_it(html, format):
    assert extract(f"<p>{html}", {"fields": {"v": {"css": "p", "format": format}}}) == {"v": 19.99}


@pytest.mark.parametrize(
    ("href", "expected"),
    [
        ("img\\a.png", "https://example.com/shop/img/a.png"),
        ("\\img\\a.png?b\\c", "https://example.com/img/a.png?b\\c"),
        ("\\\\cdn.example.com\\a.png", "https://cdn.example.com/a.png"),
        ("http://example.org\\a\\b#c\\d", "http://example.org/a/b#c\\d"),
        ("mailto:a\\b@example.com", "mailto:a\\b@example.com"),
        (" a\n/b\t.png ", "https://example.com/shop/a/b.png"),
    ],
)
def test_rules_and_the_links_set_read_a_url_as_a_browser_does(href, expected):
    page = f"<base href='\\shop\\'><a href='{href}'>a</a>"
    rules = {"fields": {"url": {"css": "a::attr(href)", "format": "url"}}}
    found = []
    scan(page, links(found.append), base_url="https://example.com/")
    assert extract(page, rules, base_url="https://example.com/") == {"url": expected}
    assert [link.url for link in found] == [expected]
