import streamx
from streamx.handlers import Heading, outline


def outline_of(page):
    found = []
    streamx.scan(page, outline(found.append))
    return found


def test_headings_come_in_order_with_their_level_text_and_target():
    page = "<h1 id=top>Tea\n<i>time</i></h1><h6><a name=old></a>A<br>B</h6><h2>C<script>x</script>"
    assert outline_of(page) == [
        Heading(1, "Tea time", "top"),
        Heading(6, "A B", "old"),
        Heading(2, "C"),
    ]


def test_empty_and_inert_headings_are_left_out():
    assert outline_of("<h1> </h1><template><h2>a</h2></template><h3>b") == [Heading(3, "b")]
