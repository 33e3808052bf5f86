"""A record is the same whether it is read at once or by handlers, in one pass or by field."""

import random

import pytest

import streamx

NAMES = ("a", "ab", "id", "eightish", "ninetieth", "a-name-of-over-sixteen-bytes", "né")
WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
PIECES = (
    *("7", "-7", "-0", "007", "1.5", "-0.25", "0.1234567890123456789", "9007199254740993", "1,299"),
    *("tea", " ", "  ", "\n", "\r\n", "\t", "&amp;", "&lt;", "&#32;", "&#233;"),
    *("é", "\xa0", "\u3000", WORDS, WORDS * 3),
)


def text(rng):
    return "".join(rng.choices(PIECES, k=rng.choice((0, 1, 1, 1, 2, 6))))


def element(rng, name, depth):
    attributes = "".join(
        rng.choice((' {}="{}"', ' {}="{}"', " {}='{}'", '\n{} = "{}"')).format(key, text(rng))
        for key in NAMES[:: rng.choice((1, 1, -1))]
        if rng.random() < 0.7 / (1 + 3 * depth)
    )
    inside = text(rng)
    if depth < 2 and rng.random() < 0.9 - 0.7 * depth:
        names = [each for each in (*NAMES, "p:id", "row") if rng.random() < 0.7]
        if rng.random() < 0.3:
            rng.shuffle(names)
        inside = "".join(element(rng, each, depth + 1) for each in names[: rng.choice((5, 5, 9))])
    elif rng.random() < 0.1:
        inside = f"<![CDATA[{inside}]]>"
    return f"<{name}{attributes}>{inside}</{name}>"


def document(rng):
    rows = (element(rng, rng.choice(("row",) * 5 + ("other",)), 0) for _ in range(12))
    default = rng.choice(("", "", ' xmlns="urn:d"'))
    return f'<rows xmlns:p="urn:p"{default}>{" ".join(rows)}</rows>'.encode()


def rules_with(each, format, child, attribute):
    fields = {}
    for name in NAMES:
        fields[name] = {"css": child.format(name), "format": format}
        fields["@" + name] = {"css": attribute.format(name), "format": format}
    return streamx.compile_rules({"each": each, "fields": fields})


@pytest.mark.parametrize("seed", range(24))
def test_xml_records_are_the_same_however_they_are_read(seed):
    rng = random.Random(seed)
    xml = document(rng)
    each = rng.choice(("row", "rows > row", "row[id]", "row, other", "rows > *", "row + row"))
    format = rng.choice(([], [], "num", "int"))
    plain = rules_with(each, format, "{}", "::attr({})")
    # These mean the same, but only the matcher can find them.
    searched = rules_with(each, format, "{}:not(x)", ":scope:not(x)::attr({})")

    def read(source):
        return list(streamx.extract_all(source, plain, parser="xml", on_invalid=errors.append))

    expected, expected_errors, errors = [], [], []
    handlers = searched.handlers(expected.append, on_invalid=expected_errors.append)
    streamx.scan(xml, handlers, parser="xml")
    assert expected or expected_errors
    assert repr(read(xml)) == repr(expected)
    assert repr(read([xml[at : at + 300] for at in range(0, len(xml), 300)])) == repr(expected)
    assert repr([e.record for e in errors]) == repr([e.record for e in expected_errors] * 2)


@pytest.mark.parametrize("seed", range(4))
def test_a_text_becomes_one_line_as_python_would_make_it(seed):
    rng = random.Random(seed)
    texts = ["".join(rng.choices(PIECES, k=rng.randrange(1, 12))) for _ in range(150)]
    xml = f"<r>{''.join(f'<row><t>{each}</t></row>' for each in texts)}</r>"
    expected = [" ".join(t.text.split()) for t in streamx.select(xml, "t", parser="xml")]
    rules = {"each": "row", "fields": {"t": "t"}}
    assert [row["t"] for row in streamx.extract_all(xml, rules, parser="xml")] == expected
    assert streamx.extract_arrow(xml, rules, parser="xml").read_all()["t"].to_pylist() == expected


def test_a_number_is_the_float_that_python_reads():
    rng = random.Random(0)
    numbers = [
        f"{rng.choice(('', '-'))}{rng.randrange(10 ** rng.randrange(1, 12))}."
        f"{rng.randrange(10 ** rng.randrange(1, 12))}"
        for _ in range(500)
    ]
    xml = f"<r>{''.join(f'<row n={each!r}/>' for each in numbers)}</r>"
    rules = {"each": "row", "fields": {"n": {"css": "::attr(n)", "format": "num"}}}
    expected = [float(each) for each in numbers]
    assert [row["n"] for row in streamx.extract_all(xml, rules, parser="xml")] == expected
    assert streamx.extract_arrow(xml, rules, parser="xml").read_all()["n"].to_pylist() == expected


def test_an_error_in_a_run_of_records_names_its_own_record():
    xml = "<r>" + "<row n='1'/>\n" * 5 + "<row n='x'/>\n<row n='2'/></r>"
    rules = {"each": "row", "fields": {"n": {"css": "::attr(n)", "format": "int"}}}
    found = []
    with pytest.raises(streamx.ExtractError, match="line 6") as caught:
        found.extend(streamx.extract_all(xml, rules, parser="xml"))
    assert found == [{"n": 1}] * 5
    assert "<row> at line 6" in caught.value.__notes__[0]
