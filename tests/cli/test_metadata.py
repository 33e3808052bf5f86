from support.command import records


def test_each_page_gives_one_record(save):
    tea = save("tea.html", "<title>Tea</title><p itemscope><a itemprop=url href=t>x</a>")
    empty = save("empty.html", "<meta name=robots content=none>")
    first, second = records("metadata", tea, empty, "--base-url", "https://a.example/")
    assert (first["source"], first["title"]) == ("tea.html", "Tea")
    assert first["microdata"] == [{"properties": {"url": ["https://a.example/t"]}}]
    assert (second["title"], second["meta"]) == (None, {"robots": ["none"]})
