from collections import Counter

import streamx
from streamx.handlers import Stats, prune, stats


def stats_of(page, **options):
    found = []
    streamx.scan(page, stats(found.append), **options)
    return found


def test_the_browser_s_tree_is_counted():
    page = "<script>f()</script><p>caf&eacute;<b><i>!</i></b><!-- --><p>a b"
    elements = Counter(html=1, head=1, script=1, body=1, p=2, b=1, i=1)
    assert stats_of(page) == [Stats(elements, depth=5, text_length=8, source_length=3, comments=1)]


def test_cdata_in_xml_is_text():
    found = stats_of("<a>b<![CDATA[cd]]></a>", parser="xml")
    assert found == [Stats(Counter(a=1), depth=1, text_length=3)]


def test_what_a_later_set_drops_is_counted_without_its_content():
    found = []
    streamx.scan("<p><i><b></b></i><i></i><i></i>", [stats(found.append), prune("i")])
    assert found == stats_of("<p><i></i><i></i><i></i>")


def test_the_open_elements_count_after_a_stop():
    found = []
    streamx.scan(
        "<p><b><i><u>", [stats(found.append), {"i": streamx.on_open(lambda i: streamx.STOP)}]
    )
    assert found == stats_of("<p><b><i>")
