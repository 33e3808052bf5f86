import pytest

from support.records import store
from support.server import WECHAT_TOKEN, serving

RECORDS = [
    {"name": "西湖龙井", "kind": "绿茶", "price": 88.5, "tags": ["春", "浙江"]},
    {"name": "祁门红茶", "kind": "红茶"},
    {"name": "龙井大礼盒"},
    {"name": "markup", "kind": ']]></Content><x>&amp;\x01 <A href="http://shop.example">'},
    {"name": "article", "kind": "𠮷长文" * 3000, "url": "https://shop.example/article"},
]


@pytest.fixture(scope="session")
def teas(tmp_path_factory):
    path = tmp_path_factory.mktemp("teas") / "teas.db"
    store(RECORDS, "/private/page.html", path=path)
    return path


@pytest.fixture(scope="session")
def client(teas):
    words = "--db", teas, "--max-body", "1M", "--greeting", "你好", "--not-found", "没有"
    with serving(*words, "--timeout", "60", STREAMX_WECHAT_TOKEN=WECHAT_TOKEN) as client:
        yield client
