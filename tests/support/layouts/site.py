"""A layout's pages: records in its markup, amid menus, side lists and advertisements.

In a record's markup `{price}` is a value, `[[...]]` is left out of a third of the records,
`((...))` is repeated for each tag, `~a|b~` is one of these, and `%name%` is a generated class.
"""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from html import escape
from random import Random
from string import ascii_letters, digits

_WORDS = """amber anchor autumn basket birch bridge canvas cedar copper coral delta ember fable
fern garden glacier harbour hazel island jasper kettle lantern linen maple meadow north orchard
pebble quartz river saffron signal silver spruce summit thistle timber valley willow winter R&D
café o'clock""".split()  # noqa: SIM905
_NAMES = "Ada Bo Chen Dara Eli Fay Gus Hana Ivo Jun Kai Lena Mina Noor Omar Pia".split()  # noqa: SIM905
_CITIES = ("Lisbon", "Oslo", "New York", "Cape Town", "Kyoto", "Lima", "São Paulo", "Perth")
_SIGNS = "春夏秋冬山水风云花草江河城乡学校图书科技文化发展建设研究通知会议项目服务管理创新"
_CHINESE_CITIES = ("北京", "上海", "杭州", "成都", "西安", "哈尔滨", "广州")
_HOLE = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Layout:
    name: str
    around: str  # With `@@` where the records go.
    record: str
    between: str = ""  # An advertisement or a heading, before some records.
    row: str = "@@"  # Around each three records.
    is_chinese: bool = False
    are_classes_per_page: bool = False


@dataclass(frozen=True)
class Value:
    shown: str | list[str]
    meant: object

    def is_in(self, found):
        return found in (self.shown, self.meant)


def page_of(layout, seed):
    """Return a page, and its records: for each field that a record has, the `Value`."""
    random = Random(f"{layout.name} {seed}")
    records, parts = [], []
    for at in range(random.randint(8, 20)):
        records.append({})
        has_extra = layout.between and at and random.random() < 0.2
        extra = _filled(layout.between, layout, random, {}) if has_extra else ""
        parts.append(extra + _filled(layout.record, layout, random, records[-1]))
    rows = (layout.row.replace("@@", "\n".join(parts[at : at + 3])) for at in range(0, at + 1, 3))
    page = _framed(layout.around.replace("@@", "\n".join(rows)), layout, random, seed)
    build = seed if layout.are_classes_per_page else 0
    return re.sub(r"%(\w+)%", lambda m: _hash(f"{layout.name} {m[1]} {build}"), page), records


def _hash(key):
    return "".join(Random(key).choices(ascii_letters + digits, k=6))


def _filled(markup, layout, random, record):
    def value(hole):
        if hole[1] == "n":
            return str(random.randint(1000, 99999))
        if hole[1] not in record:
            record[hole[1]] = _value(hole[1].rstrip(digits), layout.is_chinese, random)
        return escape(record[hole[1]].shown)

    def tags(part):
        chosen = list(dict.fromkeys(_words(1, layout.is_chinese, random) for _ in range(5)))
        chosen = chosen[: random.randint(1, 5)]
        record["tags"] = Value(chosen, chosen)
        return " ".join(part[1].replace("{tag}", escape(tag)) for tag in chosen)

    markup = re.sub(r"(?s)\[\[(.*?)\]\]", lambda m: m[1] if random.random() < 0.67 else "", markup)
    markup = re.sub(r"~(.*?)~", lambda m: random.choice(m[1].split("|")), markup)
    return _HOLE.sub(value, re.sub(r"(?s)\(\((.*?)\)\)", tags, markup))


def _words(count, is_chinese, random):
    if is_chinese:
        return "".join(random.choices(_SIGNS, k=2 * count))
    return " ".join(random.choices(_WORDS, k=count))


def _value(kind, is_chinese, random):
    number = random.randint(1, 10 ** random.randint(1, 4))
    amount = random.randint(100, 250_000) / 100
    day = date(2020, 1, 1) + timedelta(days=random.randrange(2000))
    names = random.choice("王李张刘陈杨") + _words(1, True, random)
    texts = {
        "title": _words(random.randint(2, 6), is_chinese, random).capitalize(),
        "summary": _words(random.randint(10, 25), is_chinese, random).capitalize() + ".",
        "person": names if is_chinese else " ".join(random.sample(_NAMES, 2)) + "son",
        "company": _words(2, is_chinese, random).title() + ("公司" if is_chinese else " Ltd"),
        "city": random.choice(_CHINESE_CITIES if is_chinese else _CITIES),
        "word": _words(1, is_chinese, random),
        "url": f"/item/{random.randrange(10**6)}.html",
        "image": f"/img/{random.randrange(10**6)}.jpg",
        "sku": f"{random.choice(('AB', 'XK', 'QR'))}-{random.randrange(10**4):04}",
        "zip": f"{random.randrange(30_000):05}",
        "phone": f"0{random.randint(10, 99)}-{random.randrange(10**7):07}",
        "version": f"{random.randint(1, 9)}.{random.randint(0, 20)}.{random.randint(0, 9)}",
        "time": f"{random.randint(0, 23):02}:{random.randint(0, 59):02}",
        "stock": random.choice(("In stock", "Sold out", "Two left")),
    }
    if kind in texts:
        return Value(texts[kind], texts[kind])
    euros = f"{amount:,.2f} €".translate(str.maketrans(",.", ".,"))
    return {
        "price": Value(f"¥{amount:.2f}" if is_chinese else f"${amount:,.2f}", amount),
        "euros": Value(euros, amount),
        "amount": Value(f"{amount:.2f}", amount),
        "count": Value(f"{number:,}", number),
        "year": Value(str(day.year), day.year),
        "rating": Value(str(number % 41 / 10 + 1)[:3], round(number % 41 / 10 + 1, 1)),
        "date": Value(day.isoformat(), day.isoformat()),
        "day": Value(
            f"{day.year}年{day.month}月{day.day}日"
            if is_chinese
            else f"{day:%B} {day.day}, {day:%Y}",
            day.isoformat(),
        ),
        "dmy": Value(f"{day:%d/%m/%Y}", day.isoformat()),
    }[kind]


def _framed(content, layout, random, seed):
    """Half of the sites do not say which parts are menus. The side list differs on each page."""
    site = Random(layout.name)

    def links(count, length, source):
        texts = (escape(_words(length, layout.is_chinese, source)) for _ in range(count))
        return "".join(f'<li><a href="/s/{source.randrange(999)}">{t}</a></li>' for t in texts)

    top, side, foot = site.choice([("nav", "aside", "footer"), ("div", "div", "div")])
    pager = " ".join(f'<a href="?page={number}">{number}</a>' for number in range(1, 9))
    return f"""<!doctype html><meta charset=utf-8><title>Page {seed}</title>
<{top} id=a><ul>{links(25, 1, site)}</ul></{top}>
<div id=b><h1>{escape(_words(2, layout.is_chinese, random))}</h1>{content}<p>{pager}</p></div>
<{side} id=c><h3>Top</h3><ul>{links(6, 3, random)}</ul></{side}>
<{foot} id=d>{"".join(f"<div><h4>{n}</h4><ul>{links(6, 2, site)}</ul></div>" for n in "ABCD")}
</{foot}><script>track({seed})</script>"""
