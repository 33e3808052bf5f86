"""`streamx serve` as a process on loopback, and WeChat's side of a call, played by wechatpy."""

import os
import re
import signal
import time
from contextlib import contextmanager
from itertools import count

import httpx
from wechatpy import parse_message
from wechatpy.utils import WeChatSigner

from support.command import read_until, start
from support.site import PATIENCE

WECHAT_TOKEN = "streamx"

_numbers = count(2**60)


@contextmanager
def serving(*words, **environment):
    """Yield a client for the server, with the server as its `process`."""
    inherited = {name: v for name, v in os.environ.items() if not name.startswith("STREAMX_")}
    with start("serve", "--port", "0", *words, env=inherited | environment) as process:
        try:
            said = b""
            while not (url := re.search(rb"Listening on (\S+)\n", said)):
                said += read_until(process.stderr.fileno(), b"\n")
            with httpx.Client(
                base_url=url[1].decode(), timeout=PATIENCE, trust_env=False
            ) as client:
                client.process = process
                yield client
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait(PATIENCE)


def error_of(response):
    body = response.json()
    assert set(body) == {"error", "message"}
    return response.status_code, body["error"]


def signed(age=0, token=WECHAT_TOKEN, timestamp=None):
    query = {"timestamp": timestamp or str(int(time.time() - age)), "nonce": str(next(_numbers))}
    signer = WeChatSigner()
    signer.add_data(token, *query.values())
    return query | {"signature": signer.signature}


def message(text=None, kind="text", user="reader", **more):
    values = {"ToUserName": "account", "FromUserName": user, "CreateTime": 1700000000}
    values |= {"MsgType": kind} | ({} if kind == "event" else {"MsgId": next(_numbers)})
    values |= more | ({} if text is None else {"Content": text})
    elements = (f"<{name}><![CDATA[{value}]]></{name}>" for name, value in values.items())
    return f"<xml>{''.join(elements)}</xml>"


def text_of(reply):
    parsed = parse_message(reply)
    assert (parsed.type, parsed.source, parsed.target) == ("text", "account", "reader")
    return parsed.content


def ask(client, text):
    return text_of(client.post("/wechat", params=signed(), content=message(text)).text)
