"""Declaring a client, and making one."""

import asyncio
import functools
import inspect
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import httpx
import pytest

import streamx
from streamx import Css, client
from streamx.client import AsyncClient, Client, DeclarationError, Json, get, patch
from support import manual


@dataclass
class Item:
    __css__ = "li"
    name: Annotated[str, Css("b")]


@dataclass
class Page:
    title: Annotated[str, Css("title")]


@dataclass
class Broken:
    name: Annotated[str, Css("b[")]


class Opaque:
    pass


NAMES = {**vars(client), **globals(), "AsyncIterator": AsyncIterator, "Iterator": Iterator}


@pytest.mark.parametrize(
    ("decorator", "method", "message"),
    [
        ("get", "def a(self) -> None", "Give the decorator a path"),
        ("get('/')\n @get('/')", "def a(self) -> None", "only verb"),
        ("staticmethod\n @get('/')", "def a(self) -> None", "static"),
        ("get('http://a.example/')", "def a(self) -> None", "whole URL"),
        ("get('/{b')", "def a(self, b) -> None", "brace"),
        ("get('/../b')", "def a(self) -> None", "Shorten"),
        ("get('/{id}')", "def a(self, key) -> None", "no parameter has that name"),
        ("get('/{b}')", "def a(b) -> None", "must be self"),
        ("get('/{b}')", "def a(self, b: int | None) -> None", "cannot be None"),
        ("get('/{b}')", "def a(self, b: Annotated[int, Query]) -> None", "takes no Query"),
        ("get('/{b}')", "def a(self, b: dict) -> None", "the path cannot hold"),
        ("get('/', parsr='xml')", "def a(self) -> None", "not an option"),
        ("get('/', timeout=0)", "def a(self) -> None", "above 0"),
        ("get('/', headers={'A': 'b\\n'})", "def a(self) -> None", "line break"),
        ("get('/')", "def close(self) -> None", "another name"),
        ("get('/')", "def a(self, **rest) -> None", "names nothing"),
        ("get('/')", "def a(self, b=Query()) -> None", "mark 'b'"),
        ("get('/')", "def a(self, b: list[Annotated[str, Header]]) -> None", "mark 'b'"),
        ("get('/')", "def a(self, b: Annotated[str, Query, Header]) -> None", "twice"),
        ("get('/')", "def a(self, b: Annotated[str, Query('')]) -> None", "takes a name"),
        ("get('/')", "def a(self, b: list[Item]) -> None", "Query cannot hold"),
        ("get('/')", "def a(self, b: Annotated[list, Cookie]) -> None", "Cookie cannot hold"),
        ("get('/')", "def a(self, b: Annotated[str, Cookie('a;')]) -> None", "name a cookie"),
        ("get('/')", "def a(self, b: Annotated[str, Header('a:')]) -> None", "name a header"),
        ("get('/')", "def a(self, host: Annotated[str, Header]) -> None", "follows from"),
        ("get('/')", "def a(self, b, c: Annotated[str, Query('b')]) -> None", "two parameters"),
        ("get('/')", "def a(self, b: Annotated[str, Form]) -> None", "has no body"),
        ("post('/')", "def a(self, password: str) -> None", "say where"),
        ("post('/')", "def a(self, b: Annotated[str, File]) -> None", "a Path"),
        (
            "put('/')",
            "def a(s, b: Annotated[str, Form], c: Annotated[str, Json]) -> None",
            "bodies",
        ),
        (
            "put('/')",
            "def a(s, b: Annotated[str, Json], c: Annotated[str, Json]) -> None",
            "bodies",
        ),
        ("get('/')", "def a(self)", "return type"),
        ("head('/')", "def a(self) -> Item", "has no body"),
        ("get('/')", "def a(self) -> 'Later'", "Define that type above"),
        ("get('/')", "def a(self) -> Opaque", "no body can become"),
        ("get('/')", "def a(self) -> Broken", "class Broken"),
        ("get('/')", "def a(self) -> dict[str, Item]", "alone, or in a list"),
        ("get('/')", "def a(self) -> list[Page]", "give Page a __css__"),
        ("get('/')", "def a(self) -> Iterator[int]", "can be streamed"),
        ("get('/')", "def a(self) -> Iterator[Item] | None", "never None"),
        ("get('/')", "def a(self) -> None: print(1)  #", "never run"),
        ("get('/')", "async def a(self) -> None", "must be an AsyncClient"),
    ],
)
def test_a_mistake_fails_when_the_class_is_defined(decorator, method, message):
    with pytest.raises(DeclarationError, match=message):
        exec(f"class Api(Client):\n @{decorator}\n {method}: ...", dict(NAMES))


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("def a(self) -> Item", "write `async def`"),
        ("def a(self) -> Iterator[Item]", "return an AsyncIterator"),
        ("async def a(self) -> AsyncIterator[Item]", "write `def`"),
    ],
)
def test_an_asynchronous_client_takes_only_asynchronous_methods(method, message):
    with pytest.raises(DeclarationError, match=rf"Api\.a: .*{message}"):
        exec(f"class Api(AsyncClient):\n @get('/')\n {method}: ...", dict(NAMES))


def test_wrong_settings_say_what_to_pass():
    with pytest.raises(DeclarationError, match="whole http"):

        class Api(Client, base_url="example.com"): ...

    with pytest.raises(TypeError, match="needs a base_url"):
        Client()
    with httpx.Client() as http, pytest.raises(TypeError, match=r"httpx\.AsyncClient"):
        AsyncClient("http://a.example", http=http)


def test_methods_are_inherited_mixed_in_and_wrapped(site):
    def doubled(method):
        return functools.wraps(method)(lambda *arguments: method(*arguments) * 2)

    class Notes:
        @patch("/")
        def edit(
            self, a: Annotated[int, Json("a")], b: "Annotated[str | None, Json('b')]" = None
        ) -> str:
            """Change a note."""
            raise NotImplementedError

    class Base(Client, base_url=site.url, headers={"A": "base", "B": "base"}):
        @doubled
        @get("/")
        def read(self) -> str: ...

    class Api(Notes, Base, headers={"b": "api"}): ...

    site.serve("/", b"x")
    with Api() as api:
        assert (api.edit(a=1), api.read()) == ("x", "xx")
        assert list(inspect.signature(api.edit).parameters) == ["a", "b"]
        with pytest.raises(TypeError, match=r"edit\(\): missing"):
            api.edit()
    first = site.calls[0]
    assert (first.body, first.headers["A"], first.headers["B"]) == (b'{"a": 1}', "base", "api")
    with pytest.raises(DeclarationError, match="instance of a Client"):
        Notes().edit(1)


def test_the_callers_httpx_client_is_used_and_left_open(site):
    class Api(Client):
        @get("/")
        def read(self, q: str) -> Item: ...

    site.serve("/", b"<li><b>a")
    hooks = {"response": [httpx.Response.read]}
    with httpx.Client(params={"key": "k"}, headers={"Accept": "a/b"}, event_hooks=hooks) as http:
        with Api(site.url, http=http) as api:
            assert api.read("x") == Item("a")
        assert not http.is_closed
    assert (site.calls[0].target, site.calls[0].headers["Accept"]) == ("/?q=x&key=k", "a/b")


def test_calls_at_once_do_not_mix_and_a_cancelled_one_hangs_up(site):
    class Api(AsyncClient):
        @get("/{n}")
        async def read(self, n: int | str) -> list[Item]: ...

    async def run():
        async with Api(site.url) as api:
            stalled = asyncio.create_task(api.read("stall"))
            while not site.calls:
                await asyncio.sleep(0.01)
            found = await asyncio.gather(*map(api.read, range(4)))
            stalled.cancel()
            return found, await asyncio.to_thread(site.hung_up.wait, 20)

    site.serve("/stall", b"<li>", stalls=True, Content_Length=99)
    for n in range(4):
        site.serve(f"/{n}", b"<li><b>%d</b>" % n * 50)
    assert asyncio.run(run()) == ([[Item(str(n))] * 50 for n in range(4)], True)


def test_the_core_does_not_load_the_client():
    code = "import streamx, sys; streamx.extract; print('streamx.client' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_the_manuals_clients_pass_mypy_strict_and_wrong_calls_do_not(tmp_path):
    code = "\n".join(manual.blocks("client.md", "python"))
    wrong = [
        "Shop().product('one')",
        "count: int = Shop().product(1)",
        "AsyncShop().product(1).name",
    ]
    (tmp_path / "user.py").write_text("\n".join([code, *wrong]))
    (tmp_path / "streamx").symlink_to(Path(streamx.__file__).parent)
    words = "-m", "mypy", "--strict", "--follow-imports=silent", "user.py"
    checked = subprocess.run([sys.executable, *words], cwd=tmp_path, capture_output=True, text=True)
    lines = [line.split(":")[1] for line in checked.stdout.splitlines() if ": error:" in line]
    assert lines == [str(code.count("\n") + n) for n in (2, 3, 4)], checked.stdout + checked.stderr
