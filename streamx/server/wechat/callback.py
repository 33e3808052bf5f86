"""`/wechat`: the handshake, and a passive reply to each message."""

import asyncio
import logging
import re
import time
from collections import OrderedDict

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response

from streamx.search import QueryError, QueryLimitError, StoreError, find
from streamx.server.access import is_same_secret
from streamx.server.exchange import answer, read_body
from streamx.server.refusal import Refusal
from streamx.server.settings import WECHAT_KEY, WECHAT_TOKEN, Settings
from streamx.server.wechat import messages, wording
from streamx.server.wechat.crypto import MessageCipher, signature

_LARGEST_BODY = 64 << 10
_CLOCK_SLACK = 300  # Seconds between WeChat's timestamp and our clock.
_REMEMBERED = 1000  # Messages whose reply is kept for a retry, which comes within 15 seconds.
_HITS = 5
_NO_REPLY = "success"
_TOO_MUCH = "请用更少、更具体的关键词。\nSend fewer and more specific words."
_TOO_SLOW = "搜索超时。请稍后再试。\nThe search is taking too long. Try again later."
_UNAVAILABLE = "暂时无法搜索。请稍后再试。\nSearch is not available. Try again later."

_log = logging.getLogger(__name__)


class Callback:
    def __init__(self, settings: Settings) -> None:
        secrets = settings.secrets
        self._settings = settings
        self._token = secrets.wechat_token
        self._cipher = (
            MessageCipher(secrets.wechat_key, secrets.wechat_app_id) if secrets.wechat_key else None
        )
        self._replies: OrderedDict[tuple[str, ...], asyncio.Task[str | None]] = OrderedDict()

    async def respond(self, request: Request) -> Response:
        self._check_signature(request, "signature")
        try:
            self._check_time(request.query_params.get("timestamp", ""))
            if request.method == "POST":
                return await self._respond_to_message(request)
        except Refusal as refusal:
            # WeChat does not show this error to the account's owner.
            _log.warning("/wechat: %s", refusal.message)
            raise
        if "echostr" not in request.query_params:
            raise Refusal(400, "bad-handshake", "The parameter `echostr` is missing.")
        return answer(request.query_params["echostr"], "text/plain")

    def _check_signature(self, request: Request, name: str, *more: str) -> None:
        query = request.query_params
        expected = signature(self._token, query.get("timestamp", ""), query.get("nonce", ""), *more)
        if not is_same_secret(query.get(name, ""), expected):
            message = f"`{name}` is missing or wrong. Check the server's {WECHAT_TOKEN}."
            raise Refusal(403, "bad-signature", message)

    def _check_time(self, timestamp: str) -> None:
        is_number = re.fullmatch(r"[0-9]{1,12}", timestamp)
        if not is_number or abs(int(timestamp) - time.time()) > _CLOCK_SLACK:
            message = f"`timestamp` is not within {_CLOCK_SLACK} s of the server's clock."
            raise Refusal(403, "bad-timestamp", message)

    async def _respond_to_message(self, request: Request) -> Response:
        seconds = self._settings.seconds_for_wechat
        deadline = asyncio.get_running_loop().time() + seconds
        body = await read_body(request, _LARGEST_BODY, seconds)
        reply = await self._reply_once(self._decrypted(request, messages.read(body)), deadline)
        if reply is None:
            return answer(_NO_REPLY, "text/plain")
        if self._cipher is not None:
            encrypted, now = self._cipher.encrypt(reply.encode()), int(time.time())
            nonce = request.query_params.get("nonce", "")
            signed = signature(self._token, str(now), nonce, encrypted)
            reply = messages.write(
                {"Encrypt": encrypted, "MsgSignature": signed, "TimeStamp": now, "Nonce": nonce}
            )
        return answer(reply, "application/xml; charset=utf-8")

    def _decrypted(self, request: Request, message: dict[str, str]) -> dict[str, str]:
        """Return the message, decrypted if there is a key.

        In compatible mode a body has a plain and an encrypted form, and only the second is signed.
        """
        encrypted = message.get("Encrypt")
        if self._cipher is None:
            if encrypted and "MsgType" not in message:
                raise Refusal(400, "no-key", f"The message is encrypted. Set {WECHAT_KEY}.")
            return message
        if not encrypted:
            raise Refusal(
                403,
                "not-encrypted",
                f"The message is not encrypted. Turn on WeChat's safe mode, or unset {WECHAT_KEY}.",
            )
        self._check_signature(request, "msg_signature", encrypted)
        return messages.read(self._cipher.decrypt(encrypted))

    async def _reply_once(self, message: dict[str, str], deadline: float) -> str | None:
        """Search once for each message. WeChat's retries wait for the same reply."""
        user, account, kind = (
            messages.required(message, name) for name in ("FromUserName", "ToUserName", "MsgType")
        )
        number = message.get("MsgId") or message.get("CreateTime", "")
        subject = message.get("Content" if kind == "text" else "Event", "")
        key = user, account, kind, number, subject
        if key not in self._replies:
            self._replies[key] = asyncio.create_task(self._reply(user, account, kind, subject))
            if len(self._replies) > _REMEMBERED:
                self._replies.popitem(last=False)
        try:
            async with asyncio.timeout_at(deadline):
                return await asyncio.shield(self._replies[key])
        except TimeoutError:
            _log.warning("/wechat: A search was too slow for WeChat, and the reader was told so.")
            return _text_message(user, account, _TOO_SLOW)

    async def _reply(self, user: str, account: str, kind: str, subject: str) -> str | None:
        if kind == "text":
            text = await to_thread.run_sync(self._look_up, subject)
        elif kind == "event" and subject == "subscribe":
            text = self._settings.greeting
        else:
            text = ""
        return _text_message(user, account, text) if text else None

    def _look_up(self, words: str) -> str:
        store = self._settings.store
        try:
            hits = [] if store is None else find(store, words, limit=_HITS)
        except QueryLimitError:
            return _TOO_MUCH
        except QueryError:
            hits = []
        except StoreError as error:
            _log.error("%s", error)
            return _UNAVAILABLE
        return wording.describe(hits) if hits else self._settings.not_found


def _text_message(user: str, account: str, text: str) -> str:
    return messages.write(
        {
            "ToUserName": user,
            "FromUserName": account,
            "CreateTime": int(time.time()),
            "MsgType": "text",
            "Content": wording.cut(text, wording.LONGEST_TEXT),
        }
    )
