import json
from pathlib import Path

import pytest

from support import articles, warc
from support.articles import chinese
from support.command import call, output, records, refusal

# Only another page shows that this layout's notice is no part of the text.
NEEDS_TWO = articles.LAYOUTS[-1]


def expected(sources, pages):
    return [
        {"source": str(source), "title": page.title, "text": page.text}
        for source, page in zip(sources, pages, strict=True)
    ]


@pytest.fixture
def saved_site(save):
    def saved_site(folder, count, **settings):
        pages = articles.site(count, NEEDS_TWO, **settings)
        return [save(f"{folder}/{n:02}.html", page.html) for n, page in enumerate(pages)], pages

    return saved_site


def test_files_are_compared_by_folder_and_keep_their_order(saved_site):
    a, pages_a = saved_site("a", 2)
    b, pages_b = saved_site("b", 2, language=chinese, seed=1)
    order = [a[0], b[0], b[1], f"./b/../{a[1]}"]
    assert records("content", *order) == expected(order, [pages_a[0], *pages_b, pages_a[1]])


@pytest.mark.parametrize("jobs", [1, 2])
def test_pages_after_the_sample_are_read_by_what_it_showed(saved_site, jobs):
    paths, pages = saved_site("site", 23)
    assert records("content", "site", "-j", jobs) == expected(paths, pages)


def test_a_lone_page_is_read_by_itself():
    (page,) = articles.site(1, articles.LAYOUTS[0])
    assert records("content", stdin=page.html) == expected(["-"], [page])


def test_urls_are_compared_by_host_and_fetched_once(site):
    pages = articles.site(2, NEEDS_TWO, chinese)
    urls = [
        site.serve(f"/{n}/a", page.html.encode("gbk"), Content_Type="text/html; charset=gbk")
        for n, page in enumerate(pages)
    ]
    assert records("content", *urls) == expected(urls, pages)
    assert len(site.requests) == 2


def test_the_sites_of_an_archive_are_told_apart(save):
    a, b = (articles.site(2, NEEDS_TWO, seed=seed) for seed in range(2))
    pages = [a[0], b[0], a[1], b[1]]
    urls = ["http://a.test/1", "http://b.test/1", "https://www.a.test/2", "http://b.test/x/2"]
    responses = map(warc.response, urls, [page.html.encode() for page in pages])
    assert records("content", save("crawl.warc", warc.archive(*responses))) == expected(urls, pages)


def test_one_site_joins_folders_and_a_template_needs_it(save):
    pages = articles.site(2, NEEDS_TWO)
    paths = [save(f"site/{n}/index.html", page.html) for n, page in enumerate(pages)]
    assert records("content", "site") != expected(paths, pages)
    assert records("content", "site", "--one-site") == expected(paths, pages)
    assert "--one-site" in refusal("content", "site", "--save-template", "t.json")
    assert not Path("t.json").exists()


def test_a_saved_template_reads_a_lone_page_of_any_folder(saved_site):
    paths, pages = saved_site("site", 3, language=chinese)
    for _ in range(2):  # The second run replaces it.
        learned = records("content", *paths[:2], "--save-template", "t.json")
        assert learned == expected(paths[:2], pages[:2])
    found = records("content", "--template", "t.json", stdin=pages[2].html)
    assert found == expected(["-"], pages[2:])


def test_a_cluster_gets_the_template(saved_site):
    distributed = pytest.importorskip("distributed")
    paths, pages = saved_site("site", 2)
    output("content", "site", "--save-template", "t.json")
    with distributed.LocalCluster(
        n_workers=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    ) as cluster:
        words = "content", "site", "--template", "t.json", "--scheduler", cluster.scheduler_address
        assert records(*words) == expected(paths, pages)


def test_a_newer_template_is_refused_and_never_replaced(saved_site, save):
    saved_site("site", 2)
    newer = json.dumps({"format": "streamx-template", "version": 2})
    save("t.json", newer)
    for flag in ("--template", "--save-template"):
        assert "format version 2" in refusal("content", "site", flag, "t.json")
    assert Path("t.json").read_text() == newer


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--save-template", "site/00.html", "site/01.html"], "replaces only a template"),
        (["--save-template", "site", "site"], "takes a file's name"),
        (["--save-template", "absent/t.json", "site"], "There is no folder"),
        (["--save-template", "t.json", "-o", "t.json", "site"], "name one file"),
        (["--template", "absent.json", "site"], "absent.json"),
        (["--template", "a", "--save-template", "b", "site"], "not allowed with"),
    ],
)
def test_a_wrong_call_changes_nothing(saved_site, words, message):
    paths, pages = saved_site("site", 2)
    assert message in refusal("content", *words)
    assert sorted(Path().rglob("*.*")) == paths
    assert paths[0].read_text() == pages[0].html


def test_a_bad_input_is_reported_and_the_rest_are_compared(saved_site):
    paths, pages = saved_site("site", 2)
    output("content", paths[0], "--save-template", "t.json")
    old = Path("t.json").read_bytes()
    inputs = paths[0], "site/absent.html", "absent/too.html", paths[1]
    status, out, err = call("content", *inputs)
    assert list(map(json.loads, out.splitlines())) == expected(paths, pages)
    assert (status, err.count("\n")) == (1, 2)
    status, _, err = call("content", *inputs[:2], "--save-template", "t.json")
    assert (status, Path("t.json").read_bytes()) == (1, old)
    assert "as it was" in err


def test_no_template_is_saved_from_pages_without_text():
    status, out, err = call("content", "--save-template", "t.json", stdin="<p>")
    assert (status, json.loads(out)) == (1, {"source": "-", "title": "", "text": ""})
    assert "not written" in err
    assert not Path("t.json").exists()


def test_other_formats():
    page = "<h1>=Tea</h1><p>Green<p>Black"
    assert output("content", "-f", "csv", "--no-source", stdin=page) == (
        'title,text\r\n\'=Tea,"Green\nBlack"\r\n'
    )


def test_learning_a_template_again_keeps_the_selectors_that_were_added(saved_site):
    saved_site("site", 2)
    output("content", "site", "--save-template", "t.json")
    file = Path("t.json")
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"drop": [".mine"]}))
    output("content", "site", "--save-template", "t.json")
    assert json.loads(file.read_bytes())["drop"] == [".mine"]


@pytest.mark.parametrize(("count", "jobs"), [(1, 1), (2, 1), (23, 2)])
def test_markdown_and_metadata_are_added_when_asked_for(save, count, jobs):
    top = "<html lang=en><meta name=author content='Lu Yu'>"
    paths = [
        save(f"site/{n:02}.html", f"{top}<h1>Tea {n}</h1><p>Pick <b>{n}</b> leaves, lot {n}.")
        for n in range(count)
    ]
    assert records("content", "site", "--markdown", "--metadata", "-j", jobs) == [
        {
            "source": str(path),
            "title": f"Tea {n}",
            "author": "Lu Yu",
            "date": None,
            "language": "en",
            "text": f"Pick {n} leaves, lot {n}.",
            "markdown": f"Pick **{n}** leaves, lot {n}.",
        }
        for n, path in enumerate(paths)
    ]
