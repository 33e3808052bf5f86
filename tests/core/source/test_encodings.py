"""The encoding is chosen once: byte-order mark, transport, declaration, detector."""

import re
import sys

import pytest

import streamx
from support import chunks, shared

RUSSIAN = "Съешь же ещё этих мягких французских булок, да выпей чаю."
JAPANESE = "これは日本語で書かれた文章です。文字コードを判定します。"
CHINESE = "这是一个用中文写成的网页，我们需要判断它的编码。"  # noqa: RUF001


def read(data, **options):
    """Return the encoding and the text, which cutting the input must not change."""
    cuts = (data, chunks.of_size(data, 1 + len(data) // 3000), chunks.at_random(data, 1, 2000))
    documents = [streamx.parse(source, **options) for source in cuts]
    (answer,) = {(document.encoding, document.root.text) for document in documents}
    return answer


@pytest.mark.parametrize("path", shared.files("conformance/encoding/*.dat"))
@pytest.mark.parametrize("cut", [chunks.whole, chunks.bytewise])
def test_the_fixtures_get_their_encoding(path, cut):
    content = path.read_bytes()
    cases = re.findall(rb"#data\n(.*?)\n#encoding\n(\S+)", content, re.DOTALL)
    assert len(cases) == content.count(b"#encoding\n")
    for data, label in cases:
        assert streamx.parse(cut(data)).encoding == label.decode().lower(), data[-300:]


@pytest.mark.parametrize("name", ["utf-8", "utf-16le", "utf-16be"])
def test_a_byte_order_mark_beats_the_transport_and_the_declaration(name):
    data = "\ufeff<meta charset=gbk>é😀".encode(name)
    assert read(data, encoding="koi8-r") == (name, "é😀")


def test_only_the_first_byte_order_mark_is_removed():
    assert read("\ufeff\ufeffa".encode()) == ("utf-8", "\ufeffa")


def test_the_transport_beats_the_declaration():
    data = f"<meta charset=utf-8>{RUSSIAN}".encode("koi8-r")
    assert read(data, encoding="KOI8-R") == ("koi8-r", RUSSIAN)


def test_the_declaration_beats_the_detector():
    assert read("<meta charset=latin1>é".encode()) == ("windows-1252", "Ã©")


@pytest.mark.parametrize(
    "declaration",
    [
        "<meta charset=koi8-r>",
        "<META CHARSET=' KOI8 '>",
        '<meta content="text/html; charset = koi8-r" http-equiv=Content-Type>',
        "<meta charset=nonsense><meta charset=koi8-r>",
        "<meta charset=koi8-r><meta charset=utf-8>",
        "<!--<meta charset=utf-8>--><meta charset=koi8-r>",
        "<meta content='charset=utf-8'><meta charset=koi8-r>",
        "<?xml version='1.0' encoding='koi8-r'?><html>",
        f"<!--{'.' * 5000}--><meta charset=koi8-r>",
    ],
    ids=lambda declaration: declaration[:50],
)
def test_a_declaration_is_found_in_each_of_its_forms(declaration):
    assert read(declaration.encode() + b"\xc3\xa9") == ("koi8-r", b"\xc3\xa9".decode("koi8-r"))


def test_a_declaration_counts_up_to_64_kib_after_the_first_other_byte():
    def page(gap):
        return b"<title>\xc3\xa9</title><!--" + b"." * gap + b"--><meta charset=latin1>"

    assert read(page(65_000)) == ("windows-1252", "Ã©")
    assert read(page(66_000)) == ("utf-8", "é")


def test_the_choice_stays_open_while_the_input_is_ascii():
    data = b"<!--" + b"." * 200_000 + b"-->" + RUSSIAN.encode("cp1251")
    assert read(data) == ("windows-1251", RUSSIAN)


@pytest.fixture(params=["the installed detector", "chardet"])
def each_detector(request, monkeypatch):
    if request.param == "chardet":
        monkeypatch.setitem(sys.modules, "chardetng_py", None)


def test_a_page_full_of_control_characters_still_gets_an_encoding(each_detector):
    assert streamx.parse(b"<p>caf\xe9 " + bytes(range(9)) * 50).root.text.startswith("café")


@pytest.mark.usefixtures("each_detector")
@pytest.mark.parametrize(
    ("text", "name"),
    [
        (RUSSIAN, "utf-8"),
        (RUSSIAN, "windows-1251"),
        (JAPANESE, "shift_jis"),
        (JAPANESE, "euc-jp"),
        (JAPANESE, "iso-2022-jp"),
        (CHINESE, "gbk"),
        ("Le garçon a mangé une crème brûlée à côté.", "windows-1252"),
        ("only ASCII", "windows-1252"),
    ],
)
def test_the_detector_reads_a_page_that_declares_nothing(text, name):
    assert read(f"<p>{text}".encode(name)) == (name, text)


@pytest.mark.parametrize("text", [RUSSIAN, JAPANESE, CHINESE, "Une crème brûlée"])
@pytest.mark.parametrize("bad", [b"\xe8\xa6", b"\xa9"])
def test_a_page_that_is_utf_8_but_for_a_bad_character_is_utf_8(text, bad, each_detector):
    assert read(b"<p>" + text.encode() + bad + b"...") == ("utf-8", f"{text}\ufffd...")
    assert read(b"<p>" + bad + b"..." + text.encode()) == ("utf-8", f"\ufffd...{text}")


def test_a_character_of_utf_8_that_is_formed_by_chance_does_not_decide(each_detector):
    assert read("<p>„Schönen Gruß“".encode("cp1252")) == ("windows-1252", "„Schönen Gruß“")


@pytest.mark.parametrize(
    ("label", "data", "name", "text"),
    [
        ("iso-8859-1", b"\x80\x81\xe9", "windows-1252", "€\x81é"),
        ("ascii", b"\x93", "windows-1252", "“"),
        ("gb2312", "流😀".encode("gb18030"), "gbk", "流😀"),
        ("gbk", b"\x80", "gbk", "€"),
        ("shift_jis", b"\x87\x40", "shift_jis", "①"),
        ("euc-kr", "똠".encode("cp949"), "euc-kr", "똠"),
        ("utf-16", "é".encode(), "utf-8", "é"),
        ("x-user-defined", b"\xe9", "windows-1252", "é"),
        ("gbk", b"a\xc1", "gbk", "a\ufffd"),
        ("shift_jis", b"\x81<p>a", "shift_jis", "\ufffda"),
    ],
)
def test_labels_and_decoders_are_those_of_the_web(label, data, name, text):
    assert read(f"<meta charset={label}>".encode() + data) == (name, text)


def test_pythons_name_for_an_encoding_works_as_an_option():
    assert read("é".encode(), encoding="utf_8") == ("utf-8", "é")


def test_an_unknown_encoding_option_is_refused_by_name():
    with pytest.raises(streamx.SourceError, match="'klingon'"):
        streamx.parse(b"<p>", encoding="klingon")


def test_a_str_is_never_decoded_again():
    assert streamx.parse("<meta charset=gbk>é流", encoding="koi8-r").root.text == "é流"


def test_a_lone_surrogate_in_a_str_becomes_one_replacement_character():
    assert streamx.parse("<p>a\ud800b").root.text == "a\ufffdb"


def test_a_long_page_is_transcoded_without_seams():
    text = CHINESE * 12_000
    is_same = streamx.parse(f"<p>{text}".encode("gbk"), encoding="gbk").root.text == text
    assert is_same
