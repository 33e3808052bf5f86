"""Each decoder gives the Encoding Standard's text, errors included, however the input is cut."""

import hashlib
import random
from itertools import product

import pytest

import streamx
from support import chunks

HIGH, DIGITS = range(0x80, 0x100), b"0123456789"
PAIRS = ("gbk", "big5", "euc-jp", "shift_jis", "euc-kr")
# The start of the SHA-256 of the text that the TextDecoder of @exodus/bytes 1.16.0, which passes
# web-platform-tests, gives for `every_sequence`.
DIGESTS = {
    "ibm866": "860856bba563",
    "iso-8859-2": "1bdbd28fb7ac",
    "iso-8859-3": "1fd3dbf63056",
    "iso-8859-4": "419c642c402e",
    "iso-8859-5": "85594f2a9efc",
    "iso-8859-6": "74dcdf8b29b5",
    "iso-8859-7": "a54e62e82c01",
    "iso-8859-8": "39f36fd86374",
    "iso-8859-8-i": "39f36fd86374",
    "iso-8859-10": "cb0a93ded12a",
    "iso-8859-13": "d5663c400473",
    "iso-8859-14": "9700a9604d58",
    "iso-8859-15": "bd244c7d232c",
    "iso-8859-16": "ec5a0676c5d9",
    "koi8-r": "ec8c104a90ce",
    "koi8-u": "8b6352b8862f",
    "macintosh": "0b77b56e387a",
    "windows-874": "a712821bcea6",
    "windows-1250": "063730cab1b2",
    "windows-1251": "ef2cb73f54e7",
    "windows-1252": "f7f3ebc4b608",
    "windows-1253": "cc3cd4109d75",
    "windows-1254": "f48ad8140e81",
    "windows-1255": "eceb4d494f33",
    "windows-1256": "0e9ad20097dc",
    "windows-1257": "645f90123d1b",
    "windows-1258": "2d483af9cec4",
    "x-mac-cyrillic": "cfe2ac598d96",
    "gbk": "595e02f74ea7",
    "gb18030": "ea56b8bd8e45",
    "big5": "38d69d58fe7d",
    "euc-jp": "c98ecb23af2c",
    "shift_jis": "a7e408261009",
    "euc-kr": "cef89d48d74a",
    "x-user-defined": "e3b1468900a6",
}


def decoded(source, name):
    return streamx.parse(source, encoding=name, fragment="plaintext").text


def every_sequence(name):
    sequences = list(product(HIGH, range(0x3F, 0x100)) if name in PAIRS else product(HIGH))
    if name == "euc-jp":
        sequences += product([0x8F], HIGH, HIGH)
    if name == "gb18030":
        sequences = product(range(0x81, 0x85), DIGITS, range(0x81, 0xFF), DIGITS)
    return b" ".join(map(bytes, sequences))


@pytest.mark.parametrize("name", DIGESTS)
def test_every_sequence_gives_the_standards_text(name):
    text = decoded(every_sequence(name), name)
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == DIGESTS[name]


@pytest.mark.parametrize(
    ("name", "data", "text"),
    [
        ("koi8-u", b"\xae\xbe", "\u045e\u040e"),
        ("windows-1255", b"\xca\x81\xff", "\u05ba\x81?"),
        ("gbk", b"\xa3\xa0\xa6\xd9\xa8\xbc\x81\x35\xf4\x37", "\u3000\ufe10\u1e3f\ue7c7"),
        ("gbk", b"\x81\x30<p>\x81\x30\x81", "?0<p>?"),
        ("gbk", b"\x80\x30\xff", "€0?"),
        ("gb18030", b"\xe3\x32\x9a\x35\xe3\x32\x9a\x36a", "\U0010ffff?a"),
        ("big5", b"\xa3\xe1\xa2\x41\xa1\xfe\xa4\xa2\x41", "€\u2215\uff0f丐A"),
        ("big5", b"\x88\x62\x81\xa4\x40", "\xca\u0304?@"),
        ("euc-jp", b"\xad\xa1\xa1\xc1\x8f\xa2\xb7~\x8f\xa1", "①\uff5e\uff5e~?"),
        ("shift_jis", b"\xa0\x81\xa0\x81\xad\xff", "?□??"),
        ("euc-kr", b"\xc9\xa1\xb0\xa1\xc9A", "?가?A"),
        ("iso-2022-jp", b'\x1b$B-!$"\x1b(I1\x1b(J\\\x1b(B\\', "①あ\uff71\xa5\\"),
        ("iso-2022-jp", b"\x1b$B\x1b(Ba\x0e\x80\x1b$(Db\x1b$", "?a???$(Db?$"),
        ("iso-2022-jp", b"\x1b$B$\x1b(B<p>\x1b$B\n$\n$", "?<p>???"),
        ("utf-16le", b"\x00\xd8a\x00\x00\xdc\x00\xd8a", "?a??"),
        ("utf-8", b"\xed\xa0\x80\xf0\x9f\x98a\xc0\xaf", "????a??"),
        ("x-user-defined", b"a\x80", "a\uf780"),
        ("iso-2022-kr", b"<script>a</script>", "?"),
    ],
)
def test_characters_and_errors_are_the_standards(name, data, text):
    for pieces in chunks.bytewise(data), *chunks.in_two(data):
        assert decoded(pieces, name) == text.replace("?", "\ufffd"), pieces


@pytest.mark.parametrize("name", [*PAIRS, "iso-2022-jp"])
def test_noise_gives_the_same_text_however_it_is_cut(name):
    parts = [*chunks.bytewise(b"0A<\x1b\x80\x81\x8f\xa1\xa2\xb7\xc1\xff"), b"\x1b$B", b"\x1b(B"]
    data = b"".join(random.Random(1).choices(parts, k=3000))
    assert decoded(chunks.at_random(data, 1, 5), name) == decoded(data, name)


@pytest.mark.parametrize(
    ("name", "data"), [("shift_jis", b"\xff"), ("iso-2022-jp", b"\x0e"), ("windows-1255", b"\xff")]
)
def test_in_xml_an_error_is_a_fault(name, data):
    with pytest.raises(streamx.ParseError):
        streamx.parse(b"<a>" + data + b"</a>", parser="xml", encoding=name)
