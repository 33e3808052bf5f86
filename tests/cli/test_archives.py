"""Each command on zip, tar and MHTML files."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support.archives import mhtml_of, part, tar_of, zip_of
from support.command import call, output, records, refusal

FILES = {"site/a.html": "<p>a<b>!</b>", "site/b.xml": "<p>b</p>"}


def files_below(folder):
    return sorted(str(path) for path in Path(folder).rglob("*") if path.is_file())


@pytest.mark.parametrize("data", [zip_of(FILES), tar_of(FILES), tar_of(FILES, "xz")], ids="ztx")
@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_an_archive_may_be_piped(data, name):
    expected = f"{name}/site/a.html\ta!\n{name}/site/b.xml\tb\n"
    assert output("select", "p", "-t", name, "-j", "2", stdin=data) == expected


def test_an_archive_may_be_downloaded(site):
    urls = [
        site.serve("/a.zip", zip_of(FILES)),
        site.serve("/a.tar.gz", tar_of(FILES, "gz")),
        site.serve("/about/a.zip", b"<p>c"),
    ]
    assert output("select", "p", "-t", "--no-source", *urls).split() == [*["a!", "b"] * 2, "c"]


def test_skipped_files_are_counted(save):
    save("in/a.pdf", "%PDF")
    save("in/.DS_Store", "\0")
    save("in/b.zip", zip_of(FILES | {"c.png": "\0", "d/": "", "__MACOSX/._c.png": "\0"}))
    status, out, err = call("select", "p", "-t", "--no-source", "in")
    assert (status, out) == (0, "a!\nb\n")
    assert err == "streamx: Skipped 2 files that are not pages, such as 'in/a.pdf'.\n"
    assert output("select", "p", "-t", "--no-source", "in", "-q") == out


def test_rewrite_keeps_every_member_in_the_output_folder(save, tmp_path):
    names = ["site/a.html", "../up.html", f"{tmp_path}/root.html", "x/../../down.html"]
    save("in/a.tar", tar_of(dict.fromkeys(names, "<p>a<b>!</b>")))
    save("in/b.zip", zip_of(dict.fromkeys([*names, "..\\back.html"], "<p>a<b>!</b>")))
    save("in/c.mht", mhtml_of(part("<p>a", "https://a.example/../../x"), part("<p>a", "../y")))
    output("rewrite", "in", "--drop", "b", "--normalize", "-o", "deep/out")
    written = files_below("deep/out")
    assert len(written) == 11 == len(files_below(".")) - 3
    assert "deep/out/b.zip/site/a.html" in written
    assert all("<p>a</p>" in Path(path).read_text() for path in written)


def test_rewrite_follows_no_link_out_of_the_output_folder(save):
    save("mine/a.html", "mine")
    os.mkdir("out")
    os.symlink("../mine", "out/site")
    archive = save("a.zip", zip_of({"site/a.html": "<p>a"}))
    assert "link out of the folder" in refusal("rewrite", archive, "-o", "out", status=1)
    assert Path("mine/a.html").read_text() == "mine"


@pytest.mark.parametrize("name", ["a.zip", "a.html", "a.html.gz"])
@pytest.mark.parametrize(
    "data", [zip_of({"a.html": "<p>a"}), mhtml_of(part("<p>a"))], ids=["zip", "mhtml"]
)
def test_an_archive_is_never_replaced(name, data, save):
    archive = save(name, data)
    refusal("rewrite", archive, "--drop", "p", "--in-place", status=1)
    assert call("rewrite", archive, "--drop", "p", "-o", archive)[0] == 2
    assert archive.read_bytes() == data


def test_rewrite_to_one_file_takes_a_saved_files_main_page(save):
    saved = save("a.mhtml", mhtml_of(part("<p>main"), part("<p>frame", "cid:1")))
    expected = "<html><head></head><body><p>main</p></body></html>"
    assert output("rewrite", saved, "--drop", "b", "--normalize") == expected
    output("rewrite", saved, "--drop", "b", "--normalize", "-o", "page.html", "-j", "2")
    assert Path("page.html").read_text() == expected
    output("rewrite", saved, "--drop", "b", "-o", "out")
    assert files_below("out") == ["out/a.example/index.html", "out/cid_1.html"]


def test_rewriting_a_folder_in_place_skips_its_archives(save):
    page, archive = save("site/a.html", "<p>a"), save("site/all.zip", zip_of(FILES))
    data = archive.read_bytes()
    status, _, err = call("rewrite", "site", "--drop", "p", "--in-place")
    assert (status, "Skipped 1 file" in err) == (0, True)
    assert ("<p>" in page.read_text(), archive.read_bytes()) == (False, data)


def test_the_store_knows_a_member_by_its_archive_and_name(save):
    save("rules.yaml", "each: p\nfields: {text: ':scope'}")
    for folder, text in ("one", "old"), ("two", "other"), ("one", "new"):
        archive = save(f"{folder}/a.zip", zip_of({"a.html": f"<p>{text}", "b.html": "<p>b"}))
        output("extract", "rules.yaml", archive, "-o", "store.db")
    with closing(sqlite3.connect("store.db")) as store:
        found = sorted(text for (text,) in store.execute("SELECT text FROM records"))
    assert found == ["b", "b", "new", "other"]


def test_content_compares_the_large_pages_of_a_piped_archive():
    filler = "<!--%s-->" % ("x" * 5_000_000)
    texts = ["Green tea is steamed, and then dried.", "Black tea is withered, and then rolled."]
    shared = "<p>All of our teas are sent out on the day that you order them."
    pages = {f"{n}.html": f"{filler}<p>{text}{shared}" for n, text in enumerate(texts)}
    assert [page["text"] for page in records("content", stdin=tar_of(pages))] == texts


def test_learn_takes_its_samples_from_an_archive(save):
    rows = "".join(
        f"<li class=tea><a href=/{n}>Tea number {n}</a> <b>${n}.50</b>" for n in range(9)
    )
    archive = save("a.zip", zip_of({"a.html": f"<ul>{rows}</ul>"}))
    status, out, _ = call("learn", archive)
    assert (status, "each:" in out) == (0, True)
