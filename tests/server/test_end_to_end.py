"""From saved pages to a WeChat answer, with each step a process of its own."""

from pathlib import Path

import pytest

from support import manual
from support.command import call, output
from support.server import WECHAT_TOKEN, ask, serving

PAGE = "pages-to-wechat.md"
AILMENTS = [
    ("高血压", "少吃盐并按时服药", "心内科"),
    ("失眠", "睡前不喝茶和咖啡", "神经内科"),
    ("胃炎", "饮食清淡并且规律", "消化科"),
    ("哮喘", "感冒可能诱发", "呼吸科"),
    ("感冒", "多喝水多休息", "全科"),
    ("湿疹", "注意给皮肤保湿", "皮肤科"),
]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "*")


def save_page(name, ailments):
    cards = "".join(
        f'<div class="card"><h3>{title}</h3><p>{advice}</p><span class="ward">{ward}</span></div>'
        for title, advice, ward in ailments
    )
    page = f'<meta charset="gbk"><nav><a href="/">感冒专题</a></nav><main>{cards}</main>'
    Path(name).write_bytes(page.encode("gbk"))
    return name


def test_a_question_in_chinese_gets_the_right_record_from_a_page_that_was_not_learnt_from():
    pages = save_page("1.html", AILMENTS[:3]), save_page("2.html", AILMENTS[3:])
    examples = "--example=病名=失眠", "--example=建议=睡前不喝茶和咖啡", "--example=科室=神经内科"
    assert call("learn", pages[0], *examples, "-o", "rules.yaml")[0] == 0
    output("extract", "rules.yaml", *pages, "-o", "site.sqlite")
    with serving("--db", "site.sqlite", STREAMX_WECHAT_TOKEN=WECHAT_TOKEN) as client:
        assert ask(client, "感冒") == "感冒\n建议: 多喝水多休息\n科室: 全科\n\n· 哮喘"
        assert ask(client, "盐").startswith("高血压\n")
        changed = save_page("2.html", [("感冒", "发烧时就医", "全科")])
        output("extract", "rules.yaml", changed, "-o", "site.sqlite")
        assert ask(client, "感冒") == "感冒\n建议: 发烧时就医\n科室: 全科"


def test_the_manuals_walk_ends_in_the_answer_that_it_shows():
    Path("pages").mkdir()
    for step in "".join(manual.blocks(PAGE, "console")).split("$ "):
        line, _, shown = step.partition("\n")
        if line.startswith("cat "):
            Path(line.removeprefix("cat ")).write_text(shown, encoding="utf-8")
        elif line.startswith(("streamx learn", "streamx extract")):
            assert call(*line.partition("&>")[0].split()[1:])[0] == 0
    with serving("--db", "site.sqlite", STREAMX_WECHAT_TOKEN="YourToken") as client:
        answer = manual.definitions(PAGE)["ask"]("绿茶", client.base_url.join("/wechat"))
    assert [answer + "\n"] == manual.blocks(PAGE, "text")
