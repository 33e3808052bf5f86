"""How long a search takes in a store of a million records."""

import argparse
import os
import random
import sys
import tempfile
import time
from contextlib import chdir
from itertools import accumulate
from pathlib import Path
from statistics import median

from process import STREAMX, run
from streamx.search import find

BAR = 0.050
PAGE_RECORDS = 1000
RULES = "each: li\nfields: {name: b, kind: i, text: p, code: u}\n"

# Both languages follow Zipf's law, so the first of each is in most records.
CHARACTERS = "的是茶绿" + "".join(map(chr, range(0x8400, 0x8400 + 3000)))
WORDS = ["the", "of", "tea", "green", *(f"word{number}" for number in range(20_000))]
KINDS = ("新品", "旧款")  # Each is in half of the records, and no record has both.
SEARCHES = {
    "the commonest character": "的",
    "a common character": "茶",
    "a rare character": CHARACTERS[-1],
    "a common pair": "的是",
    "a rarer pair": "绿茶",
    "three common characters": "的是的",
    "five common characters": "绿茶的是茶",
    "two common characters": "的 茶",
    "the commonest English word": "the",
    "two English words": "green tea",
    "both languages": "绿茶 tea",
    "one record's code": "A-777",
    "a word in no record": "咖啡",
    "common words that never meet": " ".join(KINDS),
}
# These have few hits or none, and so read the index's whole list for each of many common words.
WORST_CASES = {
    "eight common words that never meet": " ".join([*KINDS, *CHARACTERS[:3], *WORDS[:3]]),
    "the commonest character 200 times": "的" * 200,
}


def make_store(count: int) -> None:
    """Write site.sqlite in the current folder, as a user would: from pages, with the command."""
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
    print(
        f"{count:,} records stored in {cost.cpu_seconds:.0f} CPU s, at a peak of "
        f"{cost.peak_megabytes:.0f} MB; the file is {os.path.getsize('site.sqlite') / 1e6:.0f} MB"
    )


def time_searches(store: str, searches: dict[str, str], heading: str) -> float:
    """Return the slowest one's CPU seconds: the median of 15, with opening the file."""
    print(f"\n{heading:<36}{'hits':>6}{'ms':>8}{'CPU ms':>8}")
    slowest = 0.0
    for name, words in searches.items():
        seconds, cpu_seconds = [], []
        for _ in range(15):
            started, cpu_started = time.perf_counter(), time.process_time()
            hits = find(store, words)
            seconds.append(time.perf_counter() - started)
            cpu_seconds.append(time.process_time() - cpu_started)
        clock, cpu = median(seconds), median(cpu_seconds)
        print(f"{name:<36}{len(hits):>6}{clock * 1e3:>8.1f}{cpu * 1e3:>8.1f}", flush=True)
        slowest = max(slowest, cpu)
    return slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=int, nargs="?", default=1_000_000)
    count = parser.parse_args().records
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        make_store(count)
        slowest = time_searches("site.sqlite", SEARCHES, f"within {BAR * 1e3:.0f} ms")
        time_searches("site.sqlite", WORST_CASES, "worst cases")
        if slowest > BAR:
            sys.exit(f"A search took over {BAR * 1e3:.0f} ms.")


if __name__ == "__main__":
    main()
