import asyncio
import random
import threading
from xml.etree import ElementTree

import httpx
import pytest
from wechatpy.crypto import WeChatCrypto

from streamx.server.app import create_app
from streamx.server.settings import Secrets, Settings
from streamx.server.wechat import callback
from support.records import store
from support.server import WECHAT_TOKEN, ask, error_of, message, serving, signed, text_of
from support.site import PATIENCE

KEY, APP_ID = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG", "wx0123456789abcdef"
PEER = WeChatCrypto(WECHAT_TOKEN, KEY, APP_ID)


def post(client, body):
    return client.post("/wechat", params=signed(), content=body)


def talk(path, conversation):
    """Run a conversation with the application itself, with no socket."""

    async def run():
        app = create_app(Settings(str(path), secrets=Secrets(wechat_token=WECHAT_TOKEN)))
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await conversation(client)

    return asyncio.run(run())


def test_the_handshake_is_echoed_as_plain_text(client):
    response = client.get("/wechat", params=signed(age=200) | {"echostr": "<b>1 2</b>"})
    assert (response.text, response.headers["content-type"][:10]) == ("<b>1 2</b>", "text/plain")
    assert error_of(client.get("/wechat", params=signed())) == (400, "bad-handshake")


@pytest.mark.parametrize(
    ("make_query", "code"),
    [
        (dict, "bad-signature"),
        (lambda: signed(token="other"), "bad-signature"),
        (lambda: signed() | {"nonce": "1"}, "bad-signature"),
        (lambda: signed() | {"signature": "茶"}, "bad-signature"),
        (lambda: signed(age=400), "bad-timestamp"),
        (lambda: signed(age=-400), "bad-timestamp"),
        (lambda: signed(timestamp="nan"), "bad-timestamp"),
    ],
)
def test_a_call_that_wechat_did_not_just_sign_is_refused(client, make_query, code):
    query = make_query() | {"echostr": "1"}
    assert error_of(client.get("/wechat", params=query)) == (403, code)
    assert error_of(client.post("/wechat", params=query, content=message("茶"))) == (403, code)


def test_a_text_gets_the_best_record_and_the_titles_of_the_next(client):
    assert (
        ask(client, " 龙井\uff1f")
        == "西湖龙井\nkind: 绿茶\nprice: 88.5\ntags: 春, 浙江\n\n· 龙井大礼盒"
    )
    assert ask(client, "红\x14") == "祁门红茶\nkind: 红茶"


@pytest.mark.parametrize("text", ["咖啡", "", "😀", '" OR *', "<!DOCTYPE a><a href=x>"])
def test_a_text_that_finds_nothing_is_told_so_and_not_repeated(client, text):
    assert ask(client, text) == "没有"


def test_a_text_past_a_limit_is_not_told_that_nothing_fits(client):
    assert "fewer" in ask(client, "茶" * 600)


def test_a_pages_text_stays_text(client):
    expected = 'markup\nkind: ]]></Content><x>&amp;  \uff1cA href="http://shop.example">'
    assert ask(client, "markup") == expected


def test_a_long_field_is_cut_and_the_link_after_it_is_kept(client):
    text = ask(client, "article")
    assert 1900 < len(text.encode()) < 2047
    assert text.endswith("…\nurl: https://shop.example/article")


def test_no_record_makes_a_reply_too_long(tmp_path):
    chance = random.Random(3)

    def text():
        return "".join(chance.choices("aé茶𠮷", k=chance.choice([1, 30, 700])))

    records = [
        {f"f{n}": text() for n in range(fields)} | {"id": f"r{fields}"}
        for fields in (1, 2, 3, 5, 20, 100, 400)
    ]
    store(records, path=tmp_path / "s.db")

    async def conversation(client):
        return [text_of((await post(client, message(each["id"]))).text) for each in records]

    for reply in talk(tmp_path / "s.db", conversation):
        assert len(reply.encode()) < 2047
        assert "\ufffd" not in reply


def test_a_new_subscriber_is_greeted_and_other_messages_get_no_reply(client):
    assert text_of(post(client, message(kind="event", Event="subscribe")).text) == "你好"
    for body in (message(kind="event", Event="unsubscribe"), message(kind="image")):
        assert post(client, body).text == "success"


def test_a_retry_gets_the_reply_that_the_first_try_began(teas, monkeypatch):
    searches, may_finish, find = [], threading.Event(), callback.find

    def slow_find(path, words, limit):
        searches.append(words)
        may_finish.wait(PATIENCE)
        return find(path, words, limit=limit)

    monkeypatch.setattr(callback, "find", slow_find)
    body = message("红茶", MsgId=1)

    async def conversation(client):
        first = asyncio.create_task(post(client, body))
        while not searches:
            await asyncio.sleep(0.001)
        first.cancel()  # WeChat hangs up after five seconds.
        may_finish.set()
        replies = [(await post(client, body)).text for _ in range(2)]
        assert (searches, replies[0]) == (["红茶"], replies[1])
        assert text_of(replies[0]).startswith("祁门红茶")
        assert "[other]" in (await post(client, message("红茶", user="other", MsgId=1))).text

    talk(teas, conversation)


def test_a_reader_is_told_when_the_store_is_gone(tmp_path):
    reply = talk(tmp_path / "gone.db", lambda client: post(client, message("茶")))
    assert "not available" in text_of(reply.text)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("", (400, "bad-xml")),
        ("page.xml", (400, "bad-xml")),
        (message("茶")[:-3], (400, "bad-xml")),
        (message("茶").encode("gbk"), (400, "bad-xml")),
        ('<!DOCTYPE xml [<!ENTITY e "茶">]><xml><Content>&e;</Content></xml>', (400, "bad-xml")),
        ('<!DOCTYPE xml SYSTEM "none.dtd">' + message("茶"), (400, "bad-xml")),
        ("<xml><Content>&e;</Content></xml>", (400, "bad-xml")),
        ("<xml/>", (400, "bad-message")),
        (message("茶").replace("xml>", "other>"), (400, "bad-message")),
        (PEER.encrypt_message(message("茶"), "1"), (400, "no-key")),
        (message("茶" * 30_000), (413, "too-large")),
    ],
    ids=range(11),
)
def test_a_body_that_is_no_message_is_refused(client, body, expected):
    assert error_of(post(client, body)) == expected


@pytest.fixture(scope="module")
def safe_client(teas):
    secrets = {"STREAMX_WECHAT_AES_KEY": f"{KEY}\r", "STREAMX_WECHAT_APP_ID": APP_ID}
    with serving("--db", teas, STREAMX_WECHAT_TOKEN=WECHAT_TOKEN, **secrets) as client:
        yield client


def post_sealed(client, body, peer=PEER, beside="", **changed):
    query = signed()
    sealed = ElementTree.fromstring(peer.encrypt_message(body, query["nonce"], query["timestamp"]))
    query |= {"encrypt_type": "aes", "msg_signature": sealed.findtext("MsgSignature")} | changed
    body = f"<xml>{beside}<Encrypt>{sealed.findtext('Encrypt')}</Encrypt></xml>"
    return client.post("/wechat", params=query, content=body)


def unsealed(response):
    signing = map(
        ElementTree.fromstring(response.text).findtext, ["MsgSignature", "TimeStamp", "Nonce"]
    )
    return PEER.decrypt_message(response.text, *signing)


def test_encrypted_messages_of_every_padding_get_encrypted_replies(safe_client):
    for size in range(32):
        user = "u" * (size + 1)
        reply = unsealed(post_sealed(safe_client, message("红茶", user=user)))
        assert text_of(reply.replace(f"[{user}]", "[reader]")) == "祁门红茶\nkind: 红茶"
    assert post_sealed(safe_client, message(kind="image")).text == "success"


def test_in_compatible_mode_only_the_signed_form_counts(safe_client):
    plain = message("龙井").removeprefix("<xml>").removesuffix("</xml>")
    assert "红茶" in text_of(unsealed(post_sealed(safe_client, message("红茶"), beside=plain)))


def test_with_a_key_only_what_it_sealed_and_signed_is_taken(safe_client):
    body = message("茶")
    other_key = WeChatCrypto(WECHAT_TOKEN, KEY[::-1], APP_ID)
    other_account = WeChatCrypto(WECHAT_TOKEN, KEY, "wx1")
    assert error_of(post(safe_client, body)) == (403, "not-encrypted")
    assert error_of(post_sealed(safe_client, body, msg_signature="")) == (403, "bad-signature")
    assert error_of(post_sealed(safe_client, body, other_key)) == (400, "bad-key")
    assert error_of(post_sealed(safe_client, body, other_account)) == (403, "bad-app-id")
    assert error_of(post_sealed(safe_client, "<!DOCTYPE xml>" + body)) == (400, "bad-xml")
