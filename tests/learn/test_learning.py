import io
import itertools
from pathlib import Path
from random import Random

import pytest

import streamx
from streamx.learn import LearnError, Sample, learn
from support import shared, sized

NAMES = ("Assam", "Sencha", "Oolong", "Rooibos")


def teas(*values, around="<ul>{}</ul>"):
    pairs = zip(NAMES, values, strict=False)
    return around.format("".join(f"<li><h2>{name}</h2><i>{value}</i>" for name, value in pairs))


def kettle(number, facts="", reviews=0):
    written = "".join(
        f"<div class=review><b>{name}{number}</b><p>It boiled {number}{at} times</p></div>"
        for at, name in enumerate(NAMES[:reviews])
    )
    return f"""<title>Kettle {NAMES[number]}</title>
    <nav><a href=/>Home</a><a href=/a>About</a></nav>
    <h1>Kettle {NAMES[number]}</h1><img src=/{number}.jpg><p class=price>${number + 1}9.00</p>
    <table>{facts}<tr><th>Weight<td>{number + 1} kg<tr><th>Made in<td>{NAMES[-number]} Town</table>
    <section class=reviews>{written}</section><footer>Visitor {number}</footer>"""


def from_file(learned, page, tmp_path, **options):
    path = tmp_path / "rules.yaml"
    path.write_text(learned.yaml, encoding="utf-8")
    return list(streamx.extract_all(page, path, **options))


def test_a_list_gives_the_file_that_a_person_would_write():
    cards = "".join(
        f'<div class="product css-1x{n}y2z post-{n}00"><h3><a href=/{n}>{name}</a></h3>'
        f"<span class=product__price>${n}.50</span><button>Buy</button></div>"
        for n, name in enumerate(NAMES, 1)
    )
    assert learn([cards]).yaml == (
        "version: 1\n"
        "each: div.product\n"
        "fields:\n"
        "  title: h3 a  # Assam\n"
        "  url: {css: 'h3 a::attr(href)', format: url}  # /1\n"
        "  price: {css: .product__price, format: price}  # 1.5\n"
    )


def test_a_tables_headings_name_its_fields():
    rows = "".join(f"<tr><td>{name}<td>{at}" for at, name in enumerate(NAMES))
    learned = learn([f"<table><tr><td>Kind of tea<td>库存{rows}</table>"])
    assert learned.records == [{"kind_of_tea": n, "库存": at} for at, n in enumerate(NAMES)]


@pytest.mark.parametrize(
    ("shown", "meant"),
    [
        (("7", "1,234", "-3"), (7, 1234, -3)),
        (("4.5", "3", "1,234.5"), (4.5, 3, 1234.5)),
        (("$4.50", "$1,299", "-$5.00"), (4.5, 1299, -5)),
        (("4,50 €", "1.299,00 €", "7 €"), (4.5, 1299, 7)),
        (("<b>$</b><b>4.50</b>", "<b>$</b><b>5</b>", "<b>$</b><b>6</b>"), (4.5, 5, 6)),
        (("1 point", "3 points", "12 points"), (1, 3, 12)),
        (("售价：¥5", "售价：¥6", "售价：¥7.5"), (5, 6, 7.5)),  # noqa: RUF001
        (("13/04/2020", "03/04/2020", "1/2/2021"), ("2020-04-13", "2020-04-03", "2021-02-01")),
        (("04/13/2020", "03/04/2020", "1/2/2021"), ("2020-04-13", "2020-03-04", "2021-01-02")),
        (
            ("[2020年3月4日]", "[2020年3月5日]", "[2021年1月1日]"),
            ("2020-03-04", "2020-03-05", "2021-01-01"),
        ),
    ],
)
def test_a_format_is_chosen_where_it_converts_every_sample(shown, meant):
    assert tuple(list(record.values())[1] for record in learn([teas(*shown)]).records) == meant


@pytest.mark.parametrize(
    "shown",
    [
        ("007", "120", "33"),
        ("1.9", "1.10", "2.0"),
        ("13812345678", "13912345678", "15012345678"),
        ("$1", "€2", "$3"),
        ("Free", "$2", "$3"),
        ("$1.299", "$2.499", "$3.100"),
        ("£1.2m", "£3m", "£4m"),
        ("1.2k views", "3k views", "4k views"),
        ("3万", "4万", "5万"),
        ("10 kg", "200 g", "3 kg"),
        ("A12", "A13", "A14"),
        ("2 days ago", "3 days ago", "1 day ago"),
        ("03/04/2020", "05/06/2020", "01/01/2020"),
        ("2020-02-30", "2020-01-01", "2020-01-02"),
        ("2020-01-01 10:00", "2020-01-02", "2020-01-03"),
        ("2020-01-01 10:00 IST", "2020-01-02 11:00 IST", "2020-01-03 12:00 IST"),
        ("Video: tea", "Comment: milk", "Video: cups", "Comment: pots"),
    ],
)
def test_what_a_format_would_get_wrong_or_lose_stays_text(shown):
    assert [list(r.values())[1:] for r in learn([teas(*shown)]).records] == [[s] for s in shown]


def test_raised_cents_are_not_taken_for_part_of_the_number():
    learned = learn([teas("$19<sup>99</sup>", "$5<sup>49</sup>", "$7<sup>00</sup>")])
    assert learned.records[0] == {"title": "Assam", "price_whole": 19, "price_hundredths": "99"}


def test_a_format_must_fit_the_records_that_were_not_aligned_too():
    rows = [f"<tr><td>Tea {at}x<td>{at}" for at in range(sized(2000, 320))]
    learned = learn([f"<table>{''.join(rows)}<tr><td>Last<td>n/a</table>"])
    assert [list(record.values())[1] for record in learned.records[-2:]] == [
        str(len(rows) - 1),
        "n/a",
    ]


def test_a_later_value_without_the_learnt_label_is_not_lost():
    rules = learn([teas("From: India", "From: Japan", "From: China")]).rules
    assert streamx.extract(teas("Kenya"), rules) == {"title": "Assam", "from": "Kenya"}


def test_detail_pages_give_the_fields_that_vary_found_by_their_labels():
    learned = learn([kettle(0), kettle(1, "<tr><th>Colour<td>red")])
    assert learned.kind == "detail"
    assert streamx.extract(
        kettle(2, "<tr><th>Size<td>XL<tr><th>Colour<td>blue"), learned.rules
    ) == {
        "title": "Kettle Oolong",
        "image": "/2.jpg",
        "price": 39,
        "colour": "blue",
        "weight": 3,
        "made_in": "Oolong Town",
    }


def test_a_detail_pages_list_is_nested_or_can_be_asked_for(tmp_path):
    pages = [kettle(0, reviews=3), kettle(1, reviews=4)]
    [record] = from_file(learn(pages), kettle(2, reviews=1), tmp_path)
    assert record["reviews"] == [{"title": "Assam2", "text": "It boiled 20 times"}]
    assert len(learn(pages, kind="list").records) == 7


def test_examples_choose_and_name_the_fields_however_they_are_typed():
    page = teas("$4.50", "$1,200.00", "$3.00")
    for price in ("$1,200.00", "1200", " \uff041,200.00"):
        learned = learn([page], {"cost": price, "名称": "sencha"})
        assert learned.records[0] == {"cost": 4.5, "名称": "Assam"}


def test_an_example_chooses_the_list():
    side = "<aside><a href=/1>Cups</a><a href=/2>Pots</a><a href=/3>Jugs</a></aside>"
    learned = learn([teas(1, 2, 3) + side], {"ware": "Pots"})
    assert learned.records == [{"ware": "Cups"}, {"ware": "Pots"}, {"ware": "Jugs"}]


def test_an_example_may_be_part_of_a_text():
    page = teas(
        "Grown in India since 1823", "Grown in Japan since 1738", "Grown in Fiji since 2001"
    )
    assert [r["land"] for r in learn([page], {"land": "Japan"}).records] == [
        "India",
        "Japan",
        "Fiji",
    ]


def test_an_example_above_the_records_becomes_their_context():
    page = teas(1, 2, around="<h1>Dry</h1><ul>{}</ul>") + teas(3, around="<h1>Wet</h1><ul>{}</ul>")
    records = learn([page], {"shelf": "Dry", "count": "2"}).records
    assert [(r["shelf"], r["count"]) for r in records] == [("Dry", 1), ("Dry", 2), ("Wet", 3)]


def test_with_examples_one_detail_page_is_enough():
    learned = learn([kettle(1)], {"name": "Kettle Sencha", "weight": "2 kg"})
    assert streamx.extract(kettle(2, "<tr><th>Size<td>XL"), learned.rules) == {
        "name": "Kettle Oolong",
        "weight": "3 kg",
    }


@pytest.mark.parametrize(
    ("pages", "keywords", "cause"),
    [
        ([], {}, "no page"),
        (["<div id=app></div><script>fill()</script>"], {}, "no text"),
        (["<h1>Tea</h1><p>Nice"], {}, "needs a second"),
        (["<h1>Tea</h1>", "<h1>Tea</h1>"], {}, "needs a second"),
        (["<h1>Tea</h1>", "<p>Cake</p>"], {}, "no text differs"),
        (["<h1>Tea</h1>", "<h1>Cake</h1>"], {"kind": "list"}, "no list"),
        ([teas(1, 2, 3)], {"examples": {"name": "Coffee"}}, "'Coffee' is on none of the pages"),
        ([teas(1, 2, 3)], {"examples": {"name": "ssa"}}, "Give whole values"),
    ],
)
def test_it_says_why_it_found_nothing(pages, keywords, cause):
    with pytest.raises(LearnError, match=cause):
        learn(pages, **keywords)


def test_a_wrong_call_is_refused():
    with pytest.raises(TypeError, match=r"learn\(\[page\]\)"):
        learn(Path("page.html"))
    with pytest.raises(TypeError, match="a name and a text"):
        learn([teas(1, 2, 3)], {"count": 2})
    with pytest.raises(ValueError, match="needs a short name and a value"):
        learn([teas(1, 2, 3)], {"count": " "})
    with pytest.raises(ValueError, match="'table'"):
        learn([teas(1, 2, 3)], kind="table")


def test_notes_say_where_the_rules_fall_short():
    learned = learn([teas(1, 2, 3), "<p>Not found</p>"])
    assert learned.notes == ["The rules find nothing on 1 of the 2 pages."]
    [note] = learn([teas(1, 2, 3, around="<ul>{}<li>Sold out</ul>")]).notes
    assert note.endswith("are left out: 1, as 'Sold out'.")


@pytest.mark.parametrize(
    "text",
    [
        'a") , b\\',
        "x: y #z",
        "no",
        "*a &b !c",
        "{a}, [b]",
        "a::text",
        "\u201ca\u201d",
        "(a+.*",
        "a'b",
    ],
)
def test_page_text_stays_text_in_selectors_patterns_and_yaml(text, tmp_path):
    mark = streamx.Element("p", {"class": text.replace(" ", "") + "x"}).html.removesuffix("</p>")
    label = text.replace("&", "&amp;")
    page = "".join(
        f"<div>{mark}{name} {label}\x1b[0m\u2028\n- a</p><dl>{'<dt>Size<dd>big' * (at % 2)}"
        f"<dt>{label}<dd>{name}s</dl><i>Was {label}: {name}n</i></div>"
        for at, name in enumerate(NAMES)
    )
    learned = learn([page])
    assert from_file(learned, page, tmp_path) == learned.records
    assert {f"Assam {text}\x1b[0m - a", "Assams"} < set(learned.records[0].values())
    assert learned.yaml.replace("\n", "").isprintable()


def test_any_source_and_parser_will_do():
    page = teas("绿茶", "红茶", "白茶")
    sample = Sample(io.BytesIO(page.encode("gbk")), encoding="gbk")
    assert learn([sample]).records == learn([page]).records
    assert learn([teas(1, 2, 3, around="{}")], fragment="ul").rules["each"] == "li"
    items = "".join(
        f"<item><x:by>{name}</x:by><unitCount>2{at}</unitCount></item>"
        for at, name in enumerate(NAMES)
    )
    learned = learn([f"<feed xmlns:x='urn:x'>{items}</feed>"], parser="xml")
    assert learned.records[1] == {"by": "Sencha", "unit_count": 21}


@pytest.mark.skipif(sized(False, True), reason="it is too slow uncompiled")
def test_endless_input_is_read_only_as_far_as_needed():
    rows = (f"<tr><td>Tea {at}x<td>{at}<td>{'word ' * 200}" for at in itertools.count())
    learned = learn([itertools.chain(["<table>"], rows)])
    assert learned.rules["each"].endswith("tr")
    assert "only as far as" in learned.notes[0]
    assert len(learn(teas(at, at + 1, at + 2) for at in itertools.count()).records) == 60


def test_rules_fit_misnested_markup_as_it_is_parsed():
    page = "".join(
        f"<a href=/{name}><table><a href=/x>{name}</a><td>{at}</table></a>"
        for at, name in enumerate(NAMES)
    )
    learned = learn([iter([page[:50].encode(), page[50:].encode()])])
    assert list(streamx.extract_all(page, learned.rules)) == learned.records
    assert len(learned.records) == len(NAMES)


@pytest.mark.skipif(sized(False, True), reason="it is too slow uncompiled")
def test_depth_does_not_overflow_the_stack():
    pages = [f"<div>{name}" * 1500 for name in NAMES[:2]]
    assert [next(iter(r.values()))[:5] for r in learn(pages).records] == ["Assam", "Sench"]


def test_on_any_markup_the_file_gives_the_previewed_records(tmp_path):
    pieces = "<div> </div> <p> <li> <ul> </ul> <dt> <dd> <tr> <td> <table> <h1> </h1> <br> <b> </b>"
    pieces = [*pieces.split(), "<a href=/@>", "</a>", "<i class=ad>", "</i>", "<span class=x>"]
    pieces += ["</span>", "Tea@ ", "$@", "Size: @ ", "Age: @ ", " | ", "2020-01-1@", "<img src=@>"]
    learnt = 0
    for seed in range(sized(150, 12)):
        random = Random(seed)
        record = random.choices(pieces, k=random.randint(3, 14))
        pages = [
            "".join(
                p.replace("@", str(random.randrange(10)))
                for p in record * 5
                if random.random() < 0.95
            )
            + "<p>"
            for _ in range(random.randint(1, 2))
        ]
        try:
            learned = learn(pages)
        except LearnError:
            continue
        learnt += 1
        found = [r for page in dict.fromkeys(pages) for r in from_file(learned, page, tmp_path)]
        assert found == learned.records != [], seed
    assert learnt > sized(150, 12) / 3, "too few pages had records for this to test anything"


def test_real_articles_are_detail_pages_with_their_titles():
    pages = [page for name, page in shared.pages("sites") if "vortexcannon" in name]
    learned = learn(pages)
    assert learned.kind == "detail"
    assert "About bugs" in [record["title"] for record in learned.records]
