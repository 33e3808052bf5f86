"""No client holds a connection by stalling, and WeChat gets an answer in time."""

import asyncio
import json
import socket
import threading
from contextlib import asynccontextmanager, suppress

import httpx
import pytest

from streamx.server import running
from streamx.server.settings import Secrets, Settings
from streamx.server.wechat import callback
from support.records import store
from support.server import WECHAT_TOKEN, message, signed, text_of
from support.site import PATIENCE

HEALTH = b"GET /health HTTP/1.1\r\nHost: localhost\r\n"
SECRETS = Secrets(wechat_token=WECHAT_TOKEN)


@asynccontextmanager
async def port_of(settings):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = running.server_for(settings)
        serving = asyncio.create_task(server.serve([listener]))
        try:
            async with asyncio.timeout(PATIENCE):
                yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            await serving


def heard_until_closed(start, trickle=b"", **deadlines):
    async def run():
        async with port_of(Settings(**deadlines)) as port:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(start)
            heard = b""
            with suppress(ConnectionError):
                while not reader.at_eof():
                    try:
                        heard += await asyncio.wait_for(reader.read(1 << 16), 0.02)
                    except TimeoutError:
                        writer.write(trickle)
            writer.close()
            return heard

    return asyncio.run(run())


def test_a_connection_that_sends_nothing_is_closed():
    assert heard_until_closed(b"", seconds_for_headers=0.1) == b""


@pytest.mark.parametrize("before", [b"", HEALTH + b"\r\n"])
@pytest.mark.parametrize("trickle", [b"", b"x"])
def test_headers_that_stall_or_trickle_are_given_up(before, trickle):
    heard = heard_until_closed(before + HEALTH + b"X: ", trickle, seconds_for_headers=0.2)
    assert (b"200 OK" in heard, b"408 Request Timeout" in heard) == (bool(before), True)
    assert json.loads(heard.rpartition(b"\r\n")[2])["error"] == "slow-headers"


@pytest.mark.parametrize(
    ("line", "status"), [(b"POST /act", b"408"), (b"GET /health", b"200"), (b"POST /no", b"404")]
)
def test_a_body_that_trickles_is_given_up_even_if_no_route_reads_it(line, status):
    start = line + b" HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\n"
    assert heard_until_closed(start, b"x", seconds_for_body=0.1).split()[1] == status


def talk(settings, conversation):
    async def run():
        async with (
            port_of(settings) as port,
            httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
        ):
            await conversation(lambda body: client.post("/wechat", params=signed(), content=body))

    asyncio.run(run())


def test_a_slow_search_is_answered_before_wechat_hangs_up(teas, monkeypatch):
    may_finish, find = threading.Event(), callback.find

    def slow_find(*words, **options):
        may_finish.wait(PATIENCE)
        return find(*words, **options)

    async def conversation(post):
        body = message("红茶")
        try:
            assert "taking too long" in text_of((await post(body)).text)
        finally:
            may_finish.set()
        while "taking too long" in (text := text_of((await post(body)).text)):
            pass
        assert text.startswith("祁门红茶")

    monkeypatch.setattr(callback, "find", slow_find)
    # The headers' deadline passes meanwhile, and must not cut a request that has arrived.
    deadlines = {"seconds_for_wechat": 0.8, "seconds_for_headers": 0.5}
    talk(Settings(str(teas), secrets=SECRETS, **deadlines), conversation)


def test_a_wechat_body_has_no_longer_than_the_reply():
    query = httpx.QueryParams(signed())
    start = f"POST /wechat?{query} HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n".encode()
    heard = heard_until_closed(start, secrets=SECRETS, seconds_for_wechat=0.1)
    assert b"did not arrive within 0.1 s" in heard


def test_half_a_character_in_a_record_does_not_stop_the_reply(tmp_path):
    async def conversation(post):
        assert text_of((await post(message("tea"))).text) == "tea \ufffd"

    store([{"name": "tea \ud83d"}], path=tmp_path / "s.db")
    talk(Settings(str(tmp_path / "s.db"), secrets=SECRETS), conversation)
