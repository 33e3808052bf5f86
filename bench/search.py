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
from streamx.search import QueryLimitError, find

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
    "eight common words that never meet": " ".join([*KINDS, *CHARACTERS[:3], *WORDS[:3]]),
    "eight common words that seldom meet": " ".join([*CHARACTERS[:4], *WORDS[:4]]),
    "a hundred characters, apart": " ".join(CHARACTERS[:100]),
    "200 characters in a row": CHARACTERS[:200],
    "the commonest pair 100 times": "的是" * 100,
    "the commonest character, apart": "的 " * 100,
}
# No few of their terms narrow these down, so a refusal passes too, if it is as quick.
MAY_BE_REFUSED = {
    "the commonest character 200 times": "的" * 200,
    "the commonest word 50 times": "-".join(["the"] * 50),
}
MIXTURES = 200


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


def mixture(chance: random.Random) -> str:
    """Return common words and phrases of them, which are the hardest to search for."""
    commonest = chance.choice([2, 4, 8, 20, 100])

    def word() -> str:
        joint, terms = chance.choice([("", CHARACTERS), ("-", WORDS)] * 4 + [("", KINDS)])
        return joint.join(chance.choices(terms[:commonest], k=chance.choice([1, 1, 1, 1, 2, 3, 5])))

    return " ".join(word() for _ in range(chance.choice([2, 3, 4, 6, 8, 12, 20, 60])))[:200]


def timed(words: str, calls: int) -> tuple[float, int | None]:
    """Return the median of the CPU seconds, and the number of hits or None for a refusal."""
    seconds = []
    for _ in range(calls):
        started = time.process_time()
        try:
            hits = len(find("site.sqlite", words))
        except QueryLimitError:
            hits = None
        seconds.append(time.process_time() - started)
    return median(seconds), hits


def failed_searches() -> list[str]:
    failed = []
    print(f"\n{'':<36}{'hits':>8}{'CPU ms':>8}")
    for name, words in (SEARCHES | MAY_BE_REFUSED).items():
        seconds, hits = timed(words, calls=15)
        print(
            f"{name:<36}{'refused' if hits is None else hits:>8}{seconds * 1e3:>8.1f}", flush=True
        )
        if seconds > BAR or (hits is None and name not in MAY_BE_REFUSED):
            failed.append(name)
    chance = random.Random(2)
    mixtures = [mixture(chance) for _ in range(MIXTURES)]
    times, counts = zip(*(timed(words, calls=3) for words in mixtures), strict=True)
    print(
        f"\n{MIXTURES} mixtures of common words: {counts.count(None)} refused; CPU ms: median "
        f"{median(times) * 1e3:.1f}, most {max(times) * 1e3:.1f}"
    )
    return failed + [words for words, seconds in zip(mixtures, times, strict=True) if seconds > BAR]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=int, nargs="?", default=1_000_000)
    count = parser.parse_args().records
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        make_store(count)
        if failed := failed_searches():
            sys.exit(f"Over {BAR * 1e3:.0f} ms, or refused: {'; '.join(failed)}.")


if __name__ == "__main__":
    main()
