from streamx.learn import learn

ROWS = "".join(f'<row Id="{n}" Title="Tea {n}" Score="{n}.5"/>' for n in range(1, 6))
DUMP = f'<?xml version="1.0"?><posts><Me born="1990"/>{ROWS}<row Id="6" Tags="late"/></posts>'


def test_records_that_have_only_attributes_are_learned():
    learned = learn([DUMP])
    assert learned.rules["each"] == "row"
    assert learned.records[0] == {"Id": "1", "Title": "Tea 1", "Score": 1.5, "Tags": None}
    assert learned.records[-1]["Tags"] == "late"


def test_examples_choose_attributes():
    assert learn([DUMP], {"name": "Tea 2", "id": "2"}).records[2] == {"name": "Tea 3", "id": "3"}


def test_a_feeds_enclosures_are_fields_and_not_the_records():
    items = (
        f'<item><title>Show {word}</title><about>On {word}</about><file url="/{word}" a="1" b="2"/>'
        "</item>"
        for word in ("green", "black", "white")
    )
    learned = learn([f'<?xml version="1.0"?><rss>{"".join(items)}</rss>'])
    assert {"Show green", "/green"} <= set(learned.records[0].values())
