"""Print the links of a folder of pages: the command, and a short program on each peer."""

import subprocess
import sys

from forms import FOLDER
from jobs.model import Call, Job
from process import STREAMX

_PROGRAM = """
import os, sys
{setup}
os.chdir(sys.argv[1])
for name in sorted(os.listdir()):
    with open(name, "rb") as file:
        page = file.read()
    print("\\n".join({links}))
"""


def output_of(*words: object) -> bytes:
    return subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, check=True).stdout


def same_words(output: bytes, ours: bytes) -> bool:
    return output.decode().split() == ours.decode().split()


def program(setup: str, links: str) -> Call:
    code = _PROGRAM.format(setup=setup, links=links)
    return Call(
        lambda page: output_of(sys.executable, "-Xutf8", "-c", code, page.source), same_words
    )


_SELECT = (
    STREAMX,
    "select",
    "a",
    "--attr=href",
    "--encoding=utf-8",
    "--parser=html",
    "--no-source",
)

LINKS = Job(
    "every link, by a program",
    ours={"the command": Call(lambda page: output_of(*_SELECT, "--quiet", page.source))},
    exact={
        "turbohtml": program(
            "from turbohtml import parse",
            "parse(page, encoding='utf-8', positions=False).xpath('//a/@href')",
        ),
        "selectolax": program(
            "from selectolax.lexbor import LexborHTMLParser",
            "[a.attrs['href'] or '' for a in LexborHTMLParser(page).css('a[href]')]",
        ),
    },
    others={
        "frostwork": program(
            "import frostwork", "frostwork.extract(page, ['a::attr(href)'], 'utf-8')[0]"
        ),
        "scah": program(
            "import scah; query = scah.Query.all('a[href]', scah.Save.none()).build()",
            "[a.get_attribute('href') or '' "
            "for a in scah.parse(page.decode(), [query]).get('a[href]') or ()]",
        ),
        "lxml": program(
            "from lxml import etree; parser = etree.HTMLParser(encoding='utf-8', huge_tree=True)",
            "etree.fromstring(page, parser).xpath('//a/@href', smart_strings=False)",
        ),
    },
    forms=(FOLDER,),
)
