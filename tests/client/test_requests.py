"""What reaches the server. Every argument stays data."""

import enum
import gzip
import io
import json
import os
import random
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from email import policy
from email.parser import BytesParser
from pathlib import Path
from typing import Annotated
from urllib.parse import parse_qsl, unquote

import pytest
from pydantic import BaseModel, Field, SecretStr

import streamx
from streamx import client
from streamx.client import Body, Cookie, File, Form, Header, Json, Query, Upload, get, post


class Size(enum.Enum):
    LARGE = "l"


@pytest.fixture(autouse=True)
def answer_everything(site):
    site.serve("*")


def parts_of(call):
    head = f"Content-Type: {call.headers['Content-Type']}\r\n\r\n".encode()
    message = BytesParser(policy=policy.HTTP).parsebytes(head + call.body)
    return [
        (
            part.get_param("name", header="Content-Disposition"),
            part.get_filename(),
            part["Content-Type"],
            part.get_payload(decode=True),
        )
        for part in message.iter_parts()
    ]


def test_each_verb_is_sent(declare, site):
    verbs = ["get", "head", "post", "put", "patch", "delete", "options"]
    assert [declare(getattr(client, verb)("/a"), None)() for verb in verbs] == [None] * 7
    assert [call.verb.lower() for call in site.calls] == verbs


@pytest.mark.parametrize(
    ("base", "path", "target"),
    [
        ("/v1", "/a", "/v1/a"),
        ("/v1/", "a/", "/v1/a/"),
        ("/v1", "", "/v1"),
        ("/v1?key=k#top", "/é a?b=c", "/v1/%C3%A9%20a?key=k&b=c"),
    ],
)
def test_the_path_is_below_the_base_url(declare, site, base, path, target):
    declare(get(path), None, {"base_url": site.url + base})()
    assert site.calls[0].target == target


def test_values_are_written_as_json_writes_them(declare, site):
    call = declare(
        get("/{day}/{parts}.html?in={ids}"), None, day=date, parts=list, ids=list, v=list
    )
    values = [True, 0, 1.5, Decimal("1.10"), Size.LARGE, "", None, SecretStr("s")]
    call(date(2024, 3, 1), ["a/b", "c"], [1, "2,3"], values)
    query = "in=1,2%2C3&v=true&v=0&v=1.5&v=1.10&v=l&v=&v=s"
    assert site.calls[0].target == f"/2024-03-01/a%2Fb/c.html?{query}"


def test_a_secret_is_sent_as_it_is_at_any_depth(declare, site):
    class Login(BaseModel):
        password: SecretStr = Field(alias="pw")
        since: date

    @dataclass
    class Keys:
        spare: tuple[SecretStr, ...]

    login = Login(pw="a", since=date(2024, 3, 1))
    body = {"login": login, 1: Keys((SecretStr("b"), SecretStr(""))), "stars": "*" * 10}
    declare(post("/"), None, body=Annotated[dict, Json()])(body)
    assert json.loads(site.calls[0].body) == {
        "login": {"pw": "a", "since": "2024-03-01"},
        "1": {"spare": ["b", ""]},
        "stars": "*" * 10,
    }


def test_none_is_left_out_and_a_mapping_is_spread(declare, site):
    marked = {"a": int | None, "b": Annotated[dict, Query], "c": Annotated[str, Header()] | None}
    declare(get("/"), None, **marked)(None, {"x": [1, 2], "y&": None, "z=": 3}, None)
    assert (site.calls[0].target, "c" in site.calls[0].headers) == ("/?x=1&x=2&z%3D=3", False)


def test_any_text_arrives_as_it_was_given(declare, site):
    marked = {"q": Annotated[str, Query("q[]")], "f": Annotated[str, Form()]}
    call = declare(post("/v1/{a}/end?t={b}"), None, a=str, b=str, **marked)
    chance = random.Random(1)
    pieces = ["../", "/", "\\", "?", "#", "&", "=", "%2F", "%", "+", " ", "\r\n", "\0", "é", "{a}"]
    for text in ["../admin", "//host", "%2e%2e", "...", *pieces] + [
        "".join(chance.choices(pieces, k=5)) for _ in range(20)
    ]:
        call(text, text, text, text)
        path, _, query = site.calls[-1].target.partition("?")
        assert list(map(unquote, path.split("/"))) == ["", "v1", text, "end"]
        assert parse_qsl(query) == [("t", text), ("q[]", text)]
        assert parse_qsl(site.calls[-1].body.decode()) == [("f", text)]


@pytest.mark.parametrize(
    ("path", "value"),
    [("/{a}/x", ".."), ("/x/{a}", "."), ("/x/{a}", ""), ("/{a}{a}", "."), ("/{a}", ["b", ".."])],
)
def test_a_path_argument_cannot_lead_elsewhere(declare, site, path, value):
    with pytest.raises(ValueError, match=r"'a'.*another resource"):
        declare(get(path), None, a=str)(value)
    assert site.calls == []


@pytest.mark.parametrize(
    ("marker", "value"),
    [
        *((Header, f"hunter2{end}") for end in ["\r\nX-Admin: 1", "\n", "\0", "é", " "]),
        *((Cookie, f"hunter2{end}") for end in ["\r\nX-Admin: 1", "; admin=1", " admin=1", '"']),
    ],
)
def test_what_a_header_or_cookie_cannot_hold_is_refused_unshown(declare, site, marker, value):
    with pytest.raises(ValueError, match="cannot send 'token'") as caught:
        declare(get("/"), None, token=Annotated[str, marker])(value)
    assert ("hunter2" in str(caught.value), site.calls) == (False, [])


def test_a_value_of_the_wrong_kind_is_refused(declare, site):
    with pytest.raises(TypeError, match="'a' is a part of the path"):
        declare(get("/{a}"), None, a=str)(None)
    with pytest.raises(TypeError, match="cannot send 'a'"):
        declare(get("/"), None, a=str)(object())
    with pytest.raises(ValueError, match="cannot send 'a'"):
        declare(post("/"), None, a=Annotated[float, Json])(float("nan"))
    assert site.calls == []


def test_the_nearest_header_and_cookie_win(declare, site):
    site.serve("/login", Set_Cookie="session=1")
    settings = {
        "headers": dict.fromkeys(["A", "B", "X-C"], "client"),
        "cookies": {"k": "0", "l": "0"},
    }
    verb = get("/{page}", headers={"b": "method", "X-C": "method"})
    marked = {"x_c": Annotated[list[str], Header], "key": Annotated[str, Cookie("k")]}
    call = declare(verb, None, settings, page=str, **marked)
    call("login", [], "")
    call("next", ["1", "2"], '"a%3Db="')
    sent = site.calls[1].headers
    assert [sent.get_all(name) for name in ("A", "B", "X-C")] == [["client"], ["method"], ["1, 2"]]
    assert sent["Cookie"] == 'k="a%3Db="; l=0; session=1'


@dataclass
class Line:
    day: date


class Order(BaseModel):
    order_id: int = Field(alias="orderId")
    lines: list[Line]


def test_json_is_a_whole_value_or_named_members(declare, site):
    order = Order(orderId=1, lines=[Line(date(2024, 3, 1))])
    plain = {"orderId": 1, "lines": [{"day": "2024-03-01"}]}
    declare(post("/"), None, order=Annotated[Order, Json()])(order)
    marked = {"a": Annotated[Order, Json("order")], "b": Annotated[str | None, Json("note")]}
    declare(post("/"), None, **marked)(order, None)
    assert [json.loads(c.body) for c in site.calls] == [plain, {"order": plain, "note": None}]
    assert {c.headers["Content-Type"] for c in site.calls} == {"application/json"}


def test_a_body_is_sent_as_it_is(declare, site):
    declare(post("/"), None, xml=Annotated[str, Body("text/xml")])("<a>é</a>")
    (call,) = site.calls
    assert (call.headers["Content-Type"], call.body) == ("text/xml", "<a>é</a>".encode())


def test_files_of_every_kind_go_with_the_form(declare, site, tmp_path):
    path = tmp_path / "a.png"
    path.write_bytes(b"stored")
    (tmp_path / "b.gz").write_bytes(gzip.compress(b"unpacked"))
    reading, writing = os.pipe()
    os.write(writing, b"piped")
    os.close(writing)
    site.serve("/old", status=307, Location="/new")
    marked = {"title": Annotated[str, Form], "files": Annotated[list[Upload], File("f")]}
    with open(reading, "rb") as pipe, gzip.open(tmp_path / "b.gz") as packed:
        named = [("b.txt", packed), ('c"\r\nX: 1', io.BytesIO(b"odd"), "text/csv")]
        declare(post("/old"), None, **marked)("é\r\n", [path, b"bytes", pipe, *named])
    first, second = map(parts_of, site.calls)
    assert first == second
    assert first == [
        ("title", None, None, "é\r\n".encode()),
        ("f", "a.png", "image/png", b"stored"),
        ("f", "upload", "application/octet-stream", b"bytes"),
        ("f", "upload", "application/octet-stream", b"piped"),
        ("f", "b.txt", "text/plain", b"unpacked"),
        ("f", "c%22%0D%0AX: 1", "text/csv", b"odd"),
    ]


@pytest.mark.parametrize(
    ("upload", "error"),
    [
        ("a.txt", TypeError),
        (io.StringIO("a"), TypeError),
        (("a", b"", "text/plain\r\nX: 1"), ValueError),
        (Path("missing.txt"), FileNotFoundError),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_sent(declare, site, upload, error):
    with pytest.raises(error):
        declare(post("/"), None, file=Annotated[Upload, File])(upload)
    assert site.calls == []


def test_credentials_follow_a_redirect_only_within_the_origin(declare, site, other_site):
    site.serve("/", status=302, Location="/near")
    site.serve("/near", status=302, Location=other_site.serve("/", b"there"))
    settings = {"auth": ("me", "pw"), "headers": {"X-Key": "secret"}, "cookies": {"a": "secret"}}
    marked = {"token": Annotated[str, Header], "b": Annotated[str, Cookie]}
    assert declare(get("/"), str, settings, **marked)("secret", "secret") == "there"
    seen = [
        (str(h).count("secret"), "Authorization" in h) for h in site.requests + other_site.requests
    ]
    assert seen == [(4, True), (4, True), (0, False)]


def test_a_body_does_not_follow_a_redirect_to_another_origin(declare, site, other_site):
    log_in = declare(post("/"), str, password=Annotated[str, Form])
    site.serve("/", status=307, Location=other_site.serve("/", b"welcome"))
    with pytest.raises(streamx.SourceError, match="body to be sent on to"):
        log_in("secret")
    site.serve("/", status=303, Location=other_site.url)
    assert log_in("secret") == "welcome"
    assert [(call.verb, call.body) for call in other_site.calls] == [("GET", b"")]


def test_a_cookie_that_is_not_ascii_goes_back_as_it_came(declare, site):
    sent = "name=é".encode().decode("latin-1")
    site.serve("/", status=302, Location="/next", Set_Cookie=sent)
    call = declare(get("/{page}"), None, page=str)
    declare(get("/"), None)()
    site.serve("/in", Set_Cookie=sent)
    call("in")
    call("next")
    assert [sent_to["Cookie"] for sent_to in site.requests] == [None, sent, None, sent]
