"""`streamx.rewrite`, and `Parser` with `out`."""

import gzip
import io
import os
import stat

import pytest

import streamx
from streamx import DROP, STOP, UNWRAP, LateRepairError
from support import shapes, sized, trees

PAGE = "<meta charset=windows-1252><p>café<script>x</script><b>!</b>"
HANDLERS = {"script": DROP, "b": UNWRAP}
RESULT = '<html><head><meta charset="{}"></head><body><p>café!</p></body></html>'


def test_text_keeps_its_declaration_and_bytes_declare_utf_8(tmp_path):
    source = PAGE.encode("cp1252")
    text, binary, path = io.StringIO(), io.BytesIO(), tmp_path / "out.html"
    for out in (text, binary, path):
        assert streamx.rewrite(source, HANDLERS, out, normalize=True) is None
    assert (
        streamx.rewrite(source, HANDLERS, normalize=True)
        == text.getvalue()
        == RESULT.format("windows-1252")
    )
    assert binary.getvalue() == path.read_bytes() == RESULT.format("utf-8").encode()


def test_a_utf_8_text_file_declares_utf_8(tmp_path):
    with open(tmp_path / "out.html", "w", encoding="utf-8") as out:
        streamx.rewrite(PAGE.encode("cp1252"), HANDLERS, out, normalize=True)
    assert streamx.parse(tmp_path / "out.html").text == "café!"


def test_a_parser_writes_within_the_feed_that_completes_a_node():
    out = io.StringIO()
    parser = streamx.Parser({".ad": DROP}, keep_tree=False, out=out, normalize=True)
    parser.feed("<body><ul><li class=ad>AD<li>keep</li>")
    assert out.getvalue() == "<html><head></head><body><ul><li>keep</li>"
    assert parser.close() is None
    assert out.getvalue().endswith("</li></ul></body></html>")


def test_stop_ends_the_output_with_its_end_tags():
    html = streamx.rewrite(
        "<div><h1>a</h1><p>b</div>", {"h1": lambda _: STOP}, fragment="body", normalize=True
    )
    assert html == "<div><h1>a</h1></div>"


@pytest.mark.parametrize("name", ["page.html", "page.html.gz"])
def test_a_file_can_be_rewritten_in_place_and_keeps_its_mode_and_compression(tmp_path, name):
    pack, unpack = (gzip.compress, gzip.decompress) if name.endswith("gz") else (bytes, bytes)
    path = tmp_path / name
    path.write_bytes(pack(PAGE.encode("cp1252")))
    path.chmod(0o640)
    link = tmp_path / f"link-{name}"
    link.symlink_to(path)
    streamx.rewrite(link, HANDLERS, link, normalize=True)
    assert unpack(path.read_bytes()).decode() == RESULT.format("utf-8")
    assert link.is_symlink()
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_a_failure_leaves_the_old_file_whole_and_nothing_beside_it(tmp_path):
    path = tmp_path / "page.html"
    old = b"".join(shapes.generate("paragraphs", 5000))
    path.write_bytes(old)
    with pytest.raises(ZeroDivisionError):
        streamx.rewrite(path, {"a": lambda _: 1 / 0}, path, window=10)
    parser = streamx.Parser({}, keep_tree=False, out=path, window=10)
    parser.feed(old[:1000])
    del parser
    assert (path.read_bytes(), os.listdir(tmp_path)) == (old, ["page.html"])


def test_a_wrong_destination_says_what_to_pass(tmp_path):
    with pytest.raises(TypeError, match=r"pathlib\.Path\('out\.html'\)"):
        streamx.rewrite("<p>", {}, "out.html")
    with pytest.raises(FileNotFoundError, match=r"absent.out\.html"):
        streamx.rewrite("<p>", {}, tmp_path / "absent" / "out.html")
    with pytest.raises(ValueError, match="not both"):
        streamx.Parser({}, keep_tree=True, out=io.StringIO())


def test_a_repeated_body_tag_reaches_the_start_tag_of_a_text_or_a_path(tmp_path):
    page = "<p>a<html lang=en><body class=x><p>b"
    streamx.rewrite(page, {}, tmp_path / "out.html", normalize=True)
    expected = streamx.parse(page).html
    assert (
        streamx.rewrite(page, {}, normalize=True) == (tmp_path / "out.html").read_text() == expected
    )


@pytest.mark.parametrize(
    "shape", ["rows_with_strays", "rows_then_stray", "late_misnesting", "late_body"]
)
def test_a_late_repair_is_written_so_that_it_parses_to_the_same_tree(shape):
    page = b"".join(shapes.generate(shape, sized(1000, 100)))
    out = io.BytesIO()
    streamx.rewrite(page, {"a": UNWRAP}, out, window=300)
    assert trees.dump(streamx.parse(out.getvalue())) == trees.dump(
        streamx.parse(page, {"a": UNWRAP})
    )


def test_late_content_that_could_not_move_out_of_the_written_table_is_refused():
    handlers = {"i": lambda _: streamx.Comment("would stay in the table")}
    with pytest.raises(LateRepairError, match="window=300"):
        streamx.rewrite(
            shapes.generate("rows_then_stray", 100), handlers, window=300, normalize=True
        )


def test_xml_is_rewritten_as_xml():
    feed = '<r xmlns:p="urn:p"><link>u</link><p:e/><x>gone</x><![CDATA[<c>]]></r>'
    assert streamx.rewrite(feed, {"x": DROP}, parser="xml") == feed.replace("<x>gone</x>", "")
