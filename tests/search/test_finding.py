import datetime
import random
from collections import Counter

import pytest

from streamx.search import Hit, QueryError, QueryLimitError, find, scanning
from support.command import call, output, records, refusal
from support.records import sql, store


def names(words, **options):
    return [hit.record["name"] for hit in find("s.db", words, **options)]


def store_names(*names):
    store([{"name": name} for name in names])


@pytest.mark.parametrize(
    ("text", "found_by", "not_by"),
    [
        (
            "西湖龙井绿茶",
            ["西", "茶", "龙井", "井绿茶", "绿茶 西湖", "西湖绿茶"],
            ["茶绿", "西茶", "红"],
        ),
        ("绿茶\uff0c茶叶", ["绿茶", "茶叶", "绿茶、茶叶\uff1f"], ["绿茶叶", "茶茶"]),
        ("维生素C100片", ["维生素c100", "C100", "片"], ["C", "素片"]),
        ("𠮷野家のラーメン", ["𠮷", "𠮷野", "ﾗｰﾒﾝ"], ["吉"]),
        ("ガム", ["カ\u3099ム"], ["カム"]),
        ("녹차를 마신다", ["녹차"], ["홍차"]),
        ("ชาเขียวร้อน", ["เขียว"], ["กาแฟ"]),
        ("हरी चाय", ["चाय"], ["च"]),
        ("Green TEA", ["tea", "TEA green", "\uff54\uff45\uff41", "teas"], ["te", "green coffee"]),
        ("Boxes of berries", ["box", "berry boxes"], ["bo"]),
        ("Crème brûlée, Straße", ["creme", "BRULE\u0301E", "strasse"], ["cre"]),
        ("tea\xadpot by Acme™", ["teapot", "acme"], ["pot"]),
        ("A-102, B-7", ["a-102", "102 a", "B 7"], ["a-7"]),
        ("this AND that OR NOT NEAR", ["AND", "NOT this", "near(this that)", '"or'], ["th*"]),
    ],
)
def test_words_are_found_in_any_script_and_spelling(text, found_by, not_by):
    store_names(text, "other")
    assert [words for words in found_by if names(words) != [text]] == []
    assert [words for words in not_by if names(words)] == []


def test_hits_are_those_of_a_plain_search_of_the_text():
    chance = random.Random(8)
    pieces = [*"茶绿红叶", " ", "\uff0c", " tea ", " pot "]

    def text():
        return "".join(chance.choices(pieces, k=chance.randrange(8)))

    pages = {}
    for _ in range(12):  # Most of these take the place of an earlier page.
        page = chance.choice("abcd")
        pages[page] = [{"name": f"#{page}{n}", "a": text(), "b": [text()]} for n in range(20)]
        store(pages[page], page)
    texts = {r["name"]: f"{r['a']} {r['b'][0]}" for page in pages.values() for r in page}
    for _ in range(150):
        words = [
            chance.choice(
                ["tea", "pot", *["".join(chance.choices("茶绿红叶", k=k)) for k in (1, 2, 3)]]
            )
            for _ in range(chance.randint(1, 2))
        ]
        expected = [name for name, text in texts.items() if all(word in text for word in words)]
        assert sorted(names(" ".join(words), limit=100)) == sorted(expected), words


@pytest.fixture
def allow(monkeypatch):
    """Scale the limit on work down, so that a small store can reach it."""
    monkeypatch.setattr(scanning, "_FEWEST_TO_SAMPLE", 200)
    return lambda records: monkeypatch.setattr(scanning, "_LEAST_RECORDS", records)


def test_whatever_the_limit_on_work_a_search_is_right_or_refused(allow):
    chance = random.Random(3)

    def run(length):
        if chance.random() < 0.5:
            return "".join(chance.choices("茶绿红", [4, 2, 1], k=length))
        return "-".join(chance.choices("abc", [4, 2, 1], k=length))

    texts = [f"{run(7)}\uff0c{run(7)}\uff0c{run(3)}" for _ in range(1500)]
    store([{"name": str(n), "text": text.split("\uff0c")} for n, text in enumerate(texts)])
    sql("DELETE FROM records WHERE name % 7 = 0")
    outcomes = Counter()
    for _ in range(120):
        words = [run(chance.choice([1, 2, 3, 3, 6])) for _ in range(chance.randint(1, 4))]
        expected = {
            str(n) for n, text in enumerate(texts) if n % 7 and all(w in text for w in words)
        }
        if not expected and any(len(word) == 6 for word in words):
            continue  # It is read loosely.
        allow(chance.choice([1, 50_000, 1_000_000]))
        limit = chance.choice([10, 200, 200, 2000])
        try:
            found = names(" ".join(words), limit=limit)
            outcomes["answered"] += 1
        except QueryLimitError:
            found = names(" ".join(words), limit=limit, exhaustive=True)
            outcomes["refused"] += 1
        assert set(found) <= expected, words
        assert len(set(found)) == min(limit, len(expected)), words
    assert min(outcomes["answered"], outcomes["refused"]) > 10


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("a b 茶 绿 c d new old", ["both"]),
        ("茶" * 200, ["long"]),
        ("茶 " * 95 + "long", ["long"]),
    ],
    ids=["that seldom meet", "in a row", "apart"],
)
def test_common_words_are_found_without_reading_each_of_their_records(allow, words, found):
    common = [{"name": "x", "text": f"a b c d 绿茶茶 {('new', 'old')[n % 2]}"} for n in range(3000)]
    rare = [{"name": "both", "text": "a b c d 绿茶 new old"}, {"name": "long", "text": "茶" * 200}]
    store(common + rare)
    allow(100_000)  # Enough to read a quarter of them.
    assert names(words) == found


def test_a_search_past_the_limit_on_work_is_refused_unless_it_is_exhaustive(allow):
    store_names(*["a b", "b c"] * 500, "a b c")
    allow(1)
    with pytest.raises(QueryLimitError, match=r"too common.*--exhaustive"):
        names("c b a")
    assert names("b c") == ["b c"] * 10
    assert names("c b a", exhaustive=True) == ["a b c"]


def test_strict_matches_are_found_behind_many_loose_ones():
    store_names(*["green teas"] * 450, "some green tea")
    assert names("tea green") == ["some green tea"]


def test_nothing_typed_is_an_operator():
    store_names("tea", "pot")
    chance = random.Random(1)
    for _ in range(200):
        before, after = (
            "".join(chance.choices("\"'*^#=|:(){}+-,;%\\\0\n\udc80", k=3)) for _ in "ab"
        )
        assert names(f"{before}tea{after}") == ["tea"], (before, after)
    assert names("tea OR pot") == names("terms:tea") == []


def test_a_phrase_does_not_reach_into_the_next_field():
    store([{"name": "model A", "code": "102 x"}])
    assert (names("a 102"), names("a-102")) == (["model A"], [])


@pytest.mark.parametrize("word", ["茶", "绿茶", "tea"])
def test_the_best_records_come_first_however_many_match_before_them(word):
    mentions = [{"name": f"cup {n}", "text": f"good with {word}"} for n in range(300)]
    best = [
        {"name": word, "text": "x"},
        {"name": "tagged", "text": word},
        {"name": f"{word} box", "text": "x"},
        {"name": f"{word} in a large box", "text": "x"},
    ]
    store(mentions + best[::-1])
    assert names(word, limit=5) == [*(record["name"] for record in best), "cup 0"]
    assert len(names(word, limit=10**30)) == 304


def test_without_a_name_the_title_is_the_first_field_with_words():
    first = {"a": "2027年1月2日", "b": "https://shop.example/1", "c": "tea/1.html"}
    store([first | {"d": "Cup", "e": "for tea"}, first | {"d": "Tea from the hills", "e": ""}])
    assert [hit.record["d"] for hit in find("s.db", "tea")] == ["Tea from the hills", "Cup"]


def test_a_record_comes_back_with_its_types():
    record = {"name": "[1]", "n": 7, "big": 2**70, "is": True, "no": None, "in": {"tags": ["绿茶"]}}
    store([record | {"day": datetime.date(2027, 1, 2)}])
    expected = [Hit("records", "page", record | {"day": "2027-01-02"})]
    assert find("s.db", "茶") == find("s.db", "7") == find("s.db", "2027-01-02") == expected
    assert find("s.db", "tags") == []


def test_every_table_is_searched_unless_one_is_named():
    store([{"name": "tea cup"}], table='a "b"')
    store([{"name": "tea"}], table="Teas")
    assert [hit.table for hit in find("s.db", "tea")] == ["Teas", 'a "b"']
    assert names("tea", table="teas") == ["tea"]
    with pytest.raises(QueryError, match=r"no table 'cups'.*'Teas'"):
        names("tea", table="cups")


@pytest.mark.parametrize(("words", "said"), [(" ?! ", "no word"), ("茶" * 201, "limit is 200")])
def test_what_cannot_be_searched_is_refused(words, said):
    store_names("茶")
    with pytest.raises(QueryError, match=said):
        names(words)


def test_the_command_prints_records_with_their_source():
    store([{"name": "绿茶", "source": "=farm"}, {"name": "绿茶 green tea", "source": None}])
    assert records("search", "s.db", "tea", "茶") == [
        {"_source": "page", "name": "绿茶 green tea", "source": None}
    ]
    assert output("search", "s.db", "茶", "-n1", "-fcsv", "--exhaustive").split() == [
        "_source,name,source",
        "page,绿茶,'=farm",
    ]
    assert call("search", "s.db", "咖啡") == (0, "", "streamx: No record holds '咖啡'.\n")
    assert "no word" in refusal("search", "s.db", "*")
    assert "not UTF-8" in refusal("search", "s.db", "tea\udcb2\udce8")
    assert "not UTF-8" in refusal("search", "s.db", "tea", "--table", "\udcff")
    assert "There is no 'other.db'" in refusal("search", "other.db", "tea", status=1)
