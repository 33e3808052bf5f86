import asyncio
import json
import logging
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse
from unittest import mock

import httpx
import psutil
import pytest

from streamx.cli import serve
from streamx.cli.arguments import CommandParser
from streamx.server import running
from streamx.server.app import create_app
from streamx.server.settings import Secrets, Settings
from support.command import refusal
from support.records import sql, store
from support.server import WECHAT_TOKEN, error_of, serving, signed


def call(app, method, path, **more):
    """Call the application itself, with no socket."""

    async def send():
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await client.request(method, path, **more)

    return asyncio.run(send())


def test_search_gives_the_best_records(client):
    results = client.get("/search", params={"q": "龙井", "limit": 1, "table": "records"}).json()
    [tea] = results["results"]
    assert (tea["source"], tea["name"], tea["tags"]) == (
        "/private/page.html",
        "西湖龙井",
        ["春", "浙江"],
    )
    assert client.get("/search?q=咖啡").json() == {"results": []}


@pytest.mark.parametrize(
    "query",
    ["", "q=", "q=%22*", "q=%B2%E8+tea", "q=" + "a" * 201, "q=a&table=x"]
    + [f"q=a&limit={limit}" for limit in ("0", "101", "-1", "x", "²", "9" * 5000)],
    ids=lambda query: query[:15],
)
def test_a_bad_search_is_refused(client, query):
    assert error_of(client.get(f"/search?{query}")) == (400, "bad-query")


def test_wrong_paths_and_methods_get_json_too(client):
    assert error_of(client.get("/")) == error_of(client.get("/health/")) == (404, "bad-path")
    assert error_of(response := client.get("/act")) == (405, "bad-method")
    assert response.headers["allow"] == "POST"


def test_an_address_that_is_not_percent_encoded_is_told_so(client):
    with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
        connection.sendall("GET /search?q=茶 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        with HTTPResponse(connection) as response:
            response.begin()
            assert (response.status, json.load(response)["error"]) == (400, "bad-http")


def test_fifty_clients_are_all_answered(client):
    with ThreadPoolExecutor(50) as threads:
        responses = list(threads.map(client.get, ["/search?q=红茶"] * 100))
    assert {response.json()["results"][0]["name"] for response in responses} == {"祁门红茶"}


def test_the_server_follows_its_store_as_it_changes(tmp_path, caplog):
    store([], path=(path := tmp_path / "s.db"))
    app = create_app(Settings(store=str(path)))
    store([{"name": "tea"}], path=path)
    assert call(app, "GET", "/search?q=tea").json()["results"] == [
        {"source": "page", "name": "tea"}
    ]
    assert call(app, "GET", "/health").json() == {"status": "ok"}
    path.unlink()
    for route in ("/health", "/search?q=tea"):
        assert error_of(response := call(app, "GET", route)) == (503, "bad-store")
        assert str(path) not in response.text
    assert str(path) in caplog.text


def test_without_a_store_or_a_wechat_token_those_routes_are_off():
    app = create_app(Settings())
    assert error_of(call(app, "GET", "/search?q=tea")) == (404, "no-store")
    assert error_of(call(app, "GET", "/wechat", params=signed(token=""))) == (404, "bad-path")
    assert call(app, "GET", "/health").status_code == 200


def test_a_body_that_stalls_is_given_up():
    async def stalling():
        yield b"{"
        await asyncio.Event().wait()

    response = call(create_app(Settings(seconds_for_body=0.05)), "POST", "/act", content=stalling())
    assert error_of(response) == (408, "slow-body")


def test_requests_do_not_queue_without_end():
    async def crowd():
        arrived = asyncio.Semaphore(0)

        async def stalling():
            arrived.release()
            await asyncio.Event().wait()
            yield b""

        transport = httpx.ASGITransport(create_app(Settings()))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            posts = [client.post("/act", content=stalling()) for _ in range(200)]
            for _ in (waiting := list(map(asyncio.create_task, posts))):
                await arrived.acquire()
            assert not any(task.done() for task in waiting)
            return await client.post("/act")

    assert error_of(asyncio.run(crowd())) == (503, "busy")


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Host": "rebound.example:8000"}, (403, "bad-host")),
        ({"Host": "127.0.0.1.rebound.example"}, (403, "bad-host")),
        ({"Host": "localhost:1@rebound.example"}, (403, "bad-host")),
        ({"Origin": "http://site.example"}, (403, "cross-site")),
        ({"Origin": "null"}, (403, "cross-site")),
        ({"Sec-Fetch-Site": "cross-site"}, (403, "cross-site")),
        ({"Sec-Fetch-Site": "same-site"}, (403, "cross-site")),
        ({"X-Forwarded-For": "192.0.2.1"}, (401, "no-token")),
    ],
)
def test_web_pages_and_proxies_cannot_use_a_server_without_a_token(client, headers, expected):
    assert error_of(client.get("/search?q=茶", headers=headers)) == expected
    assert error_of(client.post("/act", headers=headers)) == expected
    assert client.get("/wechat", params=signed() | {"echostr": "1"}, headers=headers).text == "1"


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8000"])
def test_an_address_that_is_typed_into_a_browser_works(client, host):
    assert client.get("/search?q=茶", headers={"Host": host, "Sec-Fetch-Site": "none"}).is_success


@pytest.mark.parametrize("address", ["127.0.0.1", "0.0.0.0"])
def test_a_token_is_needed_wherever_one_is_set(teas, address):
    app = create_app(Settings(str(teas), address, Secrets("key")))
    for given in (
        b"",
        b"key",
        b"Bearer",
        b"Bearer ke",
        b"Bearer keys",
        b"Basic key",
        b"Bearer \xe9",
    ):
        for method, path in (("GET", "/search?q=茶"), ("POST", "/act")):
            response = call(app, method, path, headers={"Authorization": given})
            assert error_of(response) == (401, "bad-token")
            assert response.headers["www-authenticate"] == "Bearer"
    headers = {"Authorization": "bearer key", "Host": "tea.example"}
    assert call(app, "GET", "/search?q=茶", headers=headers).json()["results"]


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "192.0.2.1"])
def test_beyond_loopback_only_wechat_and_health_answer_without_a_token(teas, address, capsys):
    """The socket and uvicorn are stand-ins, so nothing listens."""
    serve.add_arguments(parser := CommandParser())
    with (
        mock.patch.dict(os.environ, STREAMX_WECHAT_TOKEN=WECHAT_TOKEN, STREAMX_TOKEN=""),
        mock.patch("socket.create_server") as create_server,
        mock.patch("uvicorn.Server") as server,
        mock.patch.object(logging, "basicConfig"),
    ):
        create_server().__enter__().getsockname.return_value = (address, 80)
        serve.run(parser.parse_words(["--db", str(teas), "--host", address]))
    app = server.call_args.args[0].app
    assert "refuse everyone" in capsys.readouterr().err
    assert error_of(call(app, "GET", "/search?q=茶")) == (401, "no-token")
    assert error_of(call(app, "POST", "/act")) == (401, "no-token")
    assert call(app, "GET", "/health").is_success
    assert call(app, "GET", "/wechat", params=signed() | {"echostr": "1"}).text == "1"


def test_answers_are_sent_without_waiting_for_an_ack():
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        mock.patch("uvicorn.Server"),
        mock.patch.dict(os.environ),
    ):
        running.serve(Settings(), listener)
        with socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_it_listens_on_loopback_and_ends_quietly_at_ctrl_c():
    with serving() as client:
        assert client.base_url.host == "127.0.0.1"
        assert client.post("/act", json={"pages": [], "queueItem": {}}).json() == []
        server = psutil.Process(client.process.pid)
        for process in [*server.children(), server]:
            process.send_signal(signal.SIGINT)
        assert client.process.communicate() == (b"", b"")
        assert client.process.returncode == -signal.SIGINT


@pytest.mark.parametrize(
    ("environment", "said"),
    [
        ({"STREAMX_TOKEN": "two words"}, "STREAMX_TOKEN may hold"),
        ({"STREAMX_WECHAT_AES_KEY": "hush"}, "43 letters and digits. It has 4"),
        (
            {"STREAMX_WECHAT_TOKEN": "t", "STREAMX_WECHAT_AES_KEY": "k" * 43},
            "STREAMX_WECHAT_APP_ID",
        ),
    ],
)
def test_secrets_that_cannot_be_right_are_named_and_not_shown(environment, said, monkeypatch):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert said in (line := refusal("serve", "--port", "0"))
    assert not any(value in line for value in environment.values() if len(value) > 1)


def test_it_does_not_start_without_its_store_or_its_port(tmp_path):
    sql("CREATE TABLE mine (x)", path := tmp_path / "s.db")
    assert "not a database that streamx" in refusal("serve", "--port=0", "--db", path, status=1)
    assert "not UTF-8" in refusal("serve", "--port=0", "--greeting", "\udcc4\udce3")
    assert "no port 70000" in refusal("serve", "--port=70000")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refusal("serve", "--port", taken.getsockname()[1], status=1)


def test_without_its_extra_the_command_says_what_to_install():
    code = (
        "import sys; sys.modules.update(starlette=None, uvicorn=None, anyio=None)\n"
        "from streamx.cli.main import main, whole_parser; whole_parser(); main()"
    )
    done = subprocess.run([sys.executable, "-c", code, "serve"], capture_output=True, text=True)
    assert (done.returncode, "pip install 'streamx[server]'" in done.stderr) == (1, True)
