import random
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from urllib.parse import quote_plus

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
    **dict.fromkeys(("₹.500", "Rs.500", "Rs. 500/-", "रु.500", "৳.500", "INR.500", "500원"), 500.0),
    **dict.fromkeys(("-Rs.500", "-kr 500", "Rs.-500", "-₹500"), -500.0),
    **dict.fromkeys((".99", "US$.99", "only .99", "£.99", "Price: .99"), 0.99),
    **dict.fromkeys(("5 Kč", "5 KM", "5元/千克", "$5 per kg", "$5 T-shirt"), 5.0),
    "₹.1,299.50": 1299.5,
    "-$.5": -0.5,
    "1.299 руб.": 1299.0,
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
    **dict.fromkeys(
        (
            *("4 March 2020 9am-5pm", "4 March 2020, 10:00 \u2013 12:00 CST", "2020. 3. 4."),
            *("March 4, 2020, 9-5pm", "4. March 2020", "2020年3月4日(水)", "04-MAR-2020"),
            *("2020-03-04 09:00-17:00", "2020.03.04", "4th of March, 2020", "10:30 4 MAR 2020"),
        ),
        "2020-03-04",
    ),
}
TIMES = {
    "4 March 2020 10:30 CST+08:00": "10:30:00+08:00",
    "4 March 2020 10:30 EST-5": "10:30:00-05:00",
    "4 March 2020 10:30 IST+5:30": "10:30:00+05:30",
    "4 March 2020 09:00 UTC\u221211:00": "09:00:00-11:00",
    "4 March 2020 10:30 utc+8": "10:30:00+08:00",
    "4 March 2020 10:30 (GMT+8)": "10:30:00+08:00",
    "Wed, 04 Mar 2020 10:30:00 EST": "10:30:00-05:00",
    "Wed, 04 Mar 2020 10:30:00 CST": "10:30:00-06:00",
    "Wed, 04 Mar 2020 10:30 UT": "10:30:00+00:00",
    "Wed, 04 Mar 2020 03:30:00 -0500 (EST)": "03:30:00-05:00",
    "Wed Mar 4 10:30:00 PDT 2020": "10:30:00-07:00",
    "Wed Mar 04 2020 10:30:00 GMT+0100 (Central European Standard Time)": "10:30:00+01:00",
    "10:30 PM EST, March 4, 2020": "22:30:00-05:00",
    "10:30, 4 March 2020 (UTC)": "10:30:00+00:00",
    "10:30 4 March 2020 +0100": "10:30:00+01:00",
    "10:30 WED 4 MAR 2020": "10:30:00",
    "10:30 MAR 4 2020": "10:30:00",
    "04/Mar/2020:10:30:00 +0000": "10:30:00+00:00",
    "2020-03-04 10:30:00.25 +0800 CST": "10:30:00.250000+08:00",
    "2020-03-04 03:30:00-05": "03:30:00-05:00",
    "20200304T103000Z": "10:30:00+00:00",
    "20200304103015": "10:30:15",
    "2020-03-04T10": "10:00:00",
    "4 March 2020 1030 GMT": "10:30:00+00:00",
    "March 4, 2020 10.30 a.m.": "10:30:00",
    "March 4, 2020 at 12.05am": "00:05:00",
    "March 4, 2020 - 5 P.M.": "17:00:00",
    "March 4, 2020 12 noon": "12:00:00",
    "2020 March 4 - 5pm": "17:00:00",
    "2020.03.04 10.30": "10:30:00",
    "4 March 2020 | 10h30": "10:30:00",
    "2020年3月4日 下午3:05": "15:05:00",
    "2020年3月4日 星期三 10时30分": "10:30:00",
    "2020년 3월 4일 오전 12:05": "00:05:00",
}


@pytest.mark.parametrize(
    ("text", "format", "expected"),
    [
        *cases("price", PRICES),
        *cases("date", DATES),
        *cases("datetime", {text: f"2020-03-04T{time}" for text, time in TIMES.items()}),
        ("4/3/2020 9:30 EST", {"datetime": "%d/%m/%Y %H:%M %Z"}, "2020-03-04T09:30:00-05:00"),
        ("4/3/2020 9:30 PM", {"datetime": "%d/%m/%Y %H:%M %p"}, "2020-03-04T21:30:00"),
        ("4/3/2020 9:30 GMT+8", {"datetime": "D/M/YYYY H:mm Z"}, "2020-03-04T09:30:00+08:00"),
        ("4/3/2020 9:30 Zürich", {"datetime": "D/M/YYYY H:mm Z"}, "2020-03-04T09:30:00"),
        ("4/3/2020 9:30am-5:00pm", {"datetime": "D/M/YYYY h:mm"}, "2020-03-04T09:30:00"),
        ("am 4.3.2020 12:30", {"datetime": "D.M.YYYY H:mm"}, "2020-03-04T12:30:00"),
        ("12:30 am 4.3.2020", {"datetime": "h:mm a D.M.YYYY"}, "2020-03-04T00:30:00"),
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
    "int": ["3.5", "1.000", "12 apples", "1,5", "\uff11.\uff10\uff10\uff10", "5k", "3万"],
    "bool": ["maybe"],
    "price": [
        *("Free", "$10 - $20", "2 for $5", "$1.2M", "3万", "$5 million", "20%", "$1.299", "50¢"),
        *("1,299 €", "KWD 1,250", "($5.00)", "5.00-", "$12 99", "1½ €", "Tea - $5", "1.2.3"),
        *("1.5 mln", "2 tys. zł", "2 millones", "$(5.00)", "USD (5.00)", "(USD 5.00)", "- $5"),
        *("USD-5", "5,00- €", "1,299 zł", "1,299EUR"),
        *(
            "1천원",
            "2조원",
            "5백원",
            "3多万",
            "1兆円",
            "3元五角",
            "5角",
            "₹5 lakh",
            "₹5L",
            "₹5 लाख",
        ),
        *("$5k", "5 k€", "5 T€", "TEUR 5", "5 € Mio.", "5 MSEK", "$5-million", "5 тысяч", "5 ล้าน"),
        *("Rs. 5 (in lakhs)", "5 Milliarden", "5 миллионов", "50 paise", "50 øre", "¢50", "5tr"),
        *("€.500", "USD.99", "Rs .500", "▲500円", "Rs-500", "-руб 5", "(tea),5", "5 milhões"),
        *("5 miljoen", "5 milj. €", "5 mdr kr", "5 δισ. €", "5 milioane lei", "5 millió Ft"),
        *("5 хил. лв.", "5 tūkst. €", "5 tuh. €", "5 hiljada", "5 tr.", "5 Bio. €", "$.5M"),
    ],
    "date": [
        *("03/04/2020", "3.4.2020 10:00", "March 2020", "4 March", "10:30", "2020", "13/04/20"),
        *("yesterday", "Monday", "2020-02-30", "2020-13-04", "2020-03", "Mon March 2020", "12"),
        *("1583280000", "2020/13/04", "03042020", "3,4,2020", "10:00 03/04/2020"),
        *("03/04 10:30 2020", "20-21 March 2020", "March 4 - April 5, 2020", "4 March 2020 12"),
        "4 March 2020 22:00 - 5 March 2020 02:00",
    ],
    "datetime": [
        *("4 Mar 2020 10:00 CST", "4 March 2020 10:00-12:00", "2020-03-04 09:00-11:30"),
        *("2020-03-04 22:00-02:00", "2020-03-04T09:00-17:00", "2020-03-04 10:00-11"),
        *("2020-03-04-05:00", "Wed, 04 Mar 2020 10:30:00 A", "3 and 4 2020"),
        *(
            f"4 March 2020 {time}"
            for time in (
                *("9am-5pm", "9-5pm", "9:00-5:00", "09:00-05:00", "10:00 - 11:00", "10:00 to 11"),
                *("10:00-11:00 EST", "10:00 EST-11:00", "10:00-05:00 pm", "10:00\u201311:00"),
                *("10:00 CST-8", "10:00 MSK+2", "10:00 IST", "10:00 ET", "10:00 +1", "10.5 pm"),
                *("13:00 am", "25:00", "10:00 GMT+25", "10:00 11:00", "pm", "10:00 GMT\u20135"),
            )
        ),
    ],
    "qs": ["?a=%D6%D0%CE%C4"],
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


def test_a_pattern_does_not_take_the_pm_at_the_end_of_a_range():
    with pytest.raises(ExtractError, match="range of times"):
        read("4/3/2020 11:00-1:00 pm", {"datetime": "D/M/YYYY h:mm"})


def test_a_time_in_any_usual_style_is_read():
    chance = random.Random(2)
    days = ["%Y-%m-%d", "%d %B %Y", "%a, %d %b %Y", "%B %d, %Y", "%Y/%m/%d", "%Y年%m月%d日"]
    clocks = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%I.%M%p", "%Hh%M"]
    zones = ["", " %z", " %Z", " GMT%z", " (%Z)"]
    for _ in range(1000):
        zone = chance.choice(zones)
        offset = timezone(timedelta(minutes=15 * chance.randint(-48, 56))) if zone else None
        when = datetime(1990, 1, 1, tzinfo=offset) + timedelta(minutes=chance.randrange(30_000_000))
        parts = [chance.choice(days), chance.choice(clocks) + zone]
        chance.shuffle(parts)
        text = when.strftime(chance.choice([" ", ", ", " at "]).join(parts))
        assert read(text, "datetime") == when.isoformat(), text


@pytest.mark.parametrize(
    ("page_encoding", "link_encoding", "word"),
    [
        ("gbk", "gbk", "中文"),
        ("gbk", "gbk", "茅"),  # Its bytes are UTF-8 too.
        ("gbk", "utf-8", "中文"),
        ("shift_jis", "shift_jis", "テスト ー"),
        ("windows-1251", "windows-1251", "чай"),
        ("windows-1251", "utf-8", "чай"),
        ("windows-1252", "windows-1252", "thé"),
        ("utf-16", "utf-8", "thé"),
    ],
)
def test_a_query_is_in_the_pages_encoding_or_in_utf8(page_encoding, link_encoding, word):
    query = quote_plus(word, encoding=link_encoding)
    page = f"<meta charset={page_encoding}><a href='/s?q={query}&raw={word}'>".encode(page_encoding)
    rules = {"fields": {"v": {"css": "a::attr(href)", "format": "qs"}}}
    assert extract(page, rules) == {"v": {"q": word, "raw": word}}


def test_an_undecodable_parameter_does_not_spoil_the_others():
    assert read("?token=%FF&page=2", {"qs": "page"}) == "2"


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
