"""A store of generated records, for the benchmarks of searching and of the server."""

import os
import random
from itertools import accumulate
from pathlib import Path

from process import STREAMX, run

PAGE_RECORDS = 1000
RULES = "each: li\nfields: {name: b, kind: i, text: p, code: u}\n"

# Both languages follow Zipf's law, so the first of each is in most records.
CHARACTERS = "的是茶绿" + "".join(map(chr, range(0x8400, 0x8400 + 3000)))
WORDS = ["the", "of", "tea", "green", *(f"word{number}" for number in range(20_000))]
KINDS = ("新品", "旧款")  # Each is in half of the records, and no record has both.


def make_store(count: int) -> str:
    """Write site.sqlite in the current folder, as a user would: from pages, with the command.

    Return a sentence on what that cost.
    """
    choices = random.Random(1).choices
    of_characters, of_words = (
        list(accumulate(1 / rank for rank in range(1, len(each) + 1)))
        for each in (CHARACTERS, WORDS)
    )

    def item(number: int) -> str:
        chinese = "".join(choices(CHARACTERS, cum_weights=of_characters, k=36))
        english = " ".join(choices(WORDS, cum_weights=of_words, k=8))
        return (
            f"<li><b>{chinese[:6]}</b><i>{choices(KINDS)[0]}</i>"
            f"<p>{chinese[6:]} {english}</p><u>A-{number}</u>"
        )

    Path("pages").mkdir()
    for first in range(0, count, PAGE_RECORDS):
        items = map(item, range(first, min(first + PAGE_RECORDS, count)))
        Path(f"pages/{first:08}.html").write_text("<meta charset=utf-8>" + "".join(items), "utf-8")
    Path("rules.yaml").write_text(RULES)
    cost = run(STREAMX, "extract", "rules.yaml", "pages", "--quiet", "-o", "site.sqlite")
    return (
        f"{count:,} records stored in {cost.cpu_seconds:.0f} CPU s, at a peak of "
        f"{cost.peak_megabytes:.0f} MB; the file is {os.path.getsize('site.sqlite') / 1e6:.0f} MB"
    )
