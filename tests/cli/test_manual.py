import asyncio
import os
import re
import subprocess
from pathlib import Path

import httpx
import pytest

from support import manual
from support.command import PATH

PAGES = [page.name for page in sorted(manual.DOCS.glob("*.md")) if manual.blocks(page, "console")]
PAGES.append("../README.md")


@pytest.mark.parametrize("page", PAGES)
def test_shell_examples_print_what_the_page_says(page):
    session = "".join(manual.blocks(page, "console"))
    for step in re.split(r"(?m)^\$ ", session)[1:]:
        line, _, shown = step.partition("\n")
        if line.startswith("cat "):  # This is how a page gives a sample.
            Path(line.removeprefix("cat ")).write_text(shown, encoding="utf-8")
            continue
        shell = ["bash", "-o", "pipefail", "-c", line]
        environment = os.environ | {"PATH": PATH}
        done = subprocess.run(shell, capture_output=True, encoding="utf-8", env=environment)
        printed = done.stdout.rstrip("\n")
        assert (done.returncode, done.stderr, printed) == (0, "", shown.rstrip("\n")), line


def test_the_async_recipe_reads_a_real_download(site):
    teas_at = manual.definitions("recipes.md")["teas_at"]
    page = "<li class=tea><a href=1>Чай</a><b>$2</b><li class=tea><a href=2>Last</a>"
    url = site.serve("/shop/", page.encode("koi8-r"), Content_Type="text/html; charset=koi8-r")

    async def download():
        async with httpx.AsyncClient() as client:
            return [tea async for tea in teas_at(client, url)]

    assert asyncio.run(download()) == [
        {"name": "Чай", "url": f"{url}1", "price": 2.0},
        {"name": "Last", "url": f"{url}2", "price": None},
    ]
