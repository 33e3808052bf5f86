import json
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from support.command import wait_until
from support.server import error_of, serving
from support.site import run_site

site = pytest.fixture(run_site, name="site")

ANSWER = [{"rule": "page", "result": {"name": "绿茶"}}]


def request(html="<b>绿茶</b>", regexp=None, **rule):
    rule = {"key": "name", "selector": ["b"], "methodInfo": {"text": []}} | rule
    if regexp is not None:
        rule["formats"] = [{"key": "regexp", "settings": {"regexp": regexp}}]
    return {
        "role": "crawler.plugin.html",
        "cmd": "html",
        "pages": [{"key": "page", "path": "*", "fields": {"none": {"data": [rule]}}}],
        "queueItem": {"path": "/", "responseBody": html},
    }


ENDLESS = request(f"<b>{'a' * 100}!", r"(a|aa)+$")


def workers(client):
    return psutil.Process(client.process.pid).children()


def test_a_request_is_answered_as_the_original_answers_it(client):
    response = client.post("/act", json=request())
    assert (response.status_code, response.json()) == (200, ANSWER)
    assert response.headers["content-type"] == "application/json"
    assert client.post("/act", json=request("")).json() == []


def test_role_and_cmd_may_be_in_the_query(client):
    body = request()
    route = {name: body.pop(name) for name in ("role", "cmd")}
    assert client.post("/act", params=route, json=body).json() == ANSWER
    assert error_of(client.post("/act?cmd=other", json=body)) == (400, "bad-route")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_may_be_as_windows_saved_it(client, encoding):
    body = json.dumps(request(), ensure_ascii=False).encode(encoding)
    assert client.post("/act", content=body).json() == ANSWER


@pytest.mark.parametrize("body", [request(), {}])
def test_senecas_client_gets_the_headers_that_it_waits_for(client, body):
    call = {"seneca-id": "ab/cd", "seneca-origin": "xy/1"}
    headers = client.post("/act", json=body, headers=call | {"seneca-kind": "req"}).headers
    assert (call | {"seneca-kind": "res"}).items() <= dict(headers).items()


@pytest.mark.parametrize(
    ("body", "code", "said"),
    [
        (b"", "bad-json", "line 1 column 1"),
        (b'{"pages": [],\n}', "bad-json", "line "),
        (b'"\xff"', "bad-json", "0xff"),
        (b"[]", "bad-json", "`pages` and `queueItem`"),
        (b"[" * 100_000, "too-deep", "nested"),
        ({"pages": []}, "bad-rules", "queueItem"),
        (request() | {"role": "other"}, "bad-route", "`role`"),
        (request(selector=["b["]), "bad-rules", "pages[0].fields.none.data[0].selector[0]"),
        (request(methodInfo={"remove": []}), "bad-rules", "remove"),
        (request(regexp="("), "bad-rules", "formats[0]"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_told_the_cause(client, body, code, said):
    response = client.post("/act", content=body if isinstance(body, bytes) else json.dumps(body))
    assert error_of(response) == (400, code)
    assert said in response.json()["message"]


def test_half_an_emoji_does_not_fail_the_page(client):
    response = client.post("/act", content=json.dumps(request("<b>tea\ud83d</b>", key="\ud83d")))
    assert response.json()[0]["result"] == {"\ud83d": "tea\ufffd"}


def test_an_infinite_number_is_null_as_in_javascript(client):
    body = json.dumps(request()).replace('"page"', "1e999")
    assert client.post("/act", content=body).json()[0]["rule"] is None


def test_a_body_over_the_limit_is_refused_with_or_without_a_length(client):
    body = json.dumps(request("x" * 2**20)).encode()
    assert error_of(client.post("/act", content=body)) == (413, "too-large")
    assert error_of(client.post("/act", content=iter([body]))) == (413, "too-large")
    packed = client.post("/act", content=b"x", headers={"Content-Encoding": "gzip"})
    assert error_of(packed) == (415, "compressed")


def test_a_request_makes_it_read_no_file_and_fetch_no_url(client, site, tmp_path):
    (page := tmp_path / "page.html").write_text("<b>secret</b>")
    (rules := tmp_path / "rules.json").write_text(json.dumps(request()["pages"]))
    url = site.serve("/page", page.read_bytes())
    for name in (str(page), page.as_uri(), url):
        entity = f'<?xml version="1.0"?><!DOCTYPE b [<!ENTITY e SYSTEM "{name}">]><b>&e;</b>'
        for item in ({"responseBody": name}, {"responseBody": entity}, {"url": name, "path": name}):
            response = client.post("/act", json=request() | {"queueItem": item})
            assert (response.status_code, "secret" in response.text) == (200, False)
    for pages in (str(rules), [str(rules)], url):
        assert error_of(client.post("/act", json=request() | {"pages": pages})) == (
            400,
            "bad-rules",
        )
    assert site.requests == []


def test_rules_that_take_too_long_are_stopped_and_the_server_goes_on():
    never_compiled = request(selector=[",".join(f"b.c{n}:eq(1)" for n in range(400_000))])
    with serving("--timeout", "1") as client:
        for body in (ENDLESS, never_compiled):
            response = client.post("/act", json=body)
            assert error_of(response) == (422, "over-limit")
            assert "timeout" in response.json()["message"]
        wait_until(lambda: workers(client) == [])
        # On a busy machine even these rules may miss so short a timeout.
        wait_until(lambda: client.post("/act", json=request()).json() == ANSWER)


def test_a_slow_request_blocks_no_other_and_its_death_harms_none(teas):
    with serving("--db", teas, "--timeout", "60", STREAMX_TOKEN="key") as client:
        client.headers["Authorization"] = "Bearer key"
        client.post("/act", json=request())
        [busy] = workers(client)
        assert "STREAMX_TOKEN" not in busy.environ()
        idle = busy.cpu_times().user
        with ThreadPoolExecutor() as threads:
            slow = threads.submit(client.post, "/act", json=ENDLESS)
            wait_until(lambda: busy.cpu_times().user > idle + 0.2)
            assert client.post("/act", json=request()).json() == ANSWER
            assert client.get("/search?q=茶").json()["results"]
            assert not slow.done()
            busy.kill()
            assert error_of(slow.result()) == (500, "worker-died")
        assert client.post("/act", json=request()).json() == ANSWER
        left = workers(client)
    wait_until(lambda: not any(map(is_alive, left)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_workers_memory_is_limited(client):
    client.post("/act", json=request())
    assert {worker.rlimit(psutil.RLIMIT_DATA)[1] for worker in workers(client)} == {2 << 30}


def test_a_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "anyio.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    with serving("--timeout", "60") as client:
        assert client.post("/act", json=request()).json() == ANSWER
