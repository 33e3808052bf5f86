"""The command on a small page, and then on a huge one."""

import shlex
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from generated import huge_table
from process import STREAMX, Cost, run

PAGE = """<title>Tea</title><script>track()</script>
<nav><a href="/login">Log in</a></nav><!-- advert -->
<ul><li><a href="green.html">Green</a> <b>$4.50</b><li><a href="black.html">Black</a> <b>$3</b></ul>
"""
RULES = """each: li
fields:
  name: a
  url: {css: a::attr(href), format: url}
  price: {css: b, format: price}
"""
HUGE_SIZE = 200_000_000


def show(line: str) -> Cost:
    print(f"\n$ streamx {line}", flush=True)
    return run(STREAMX, *shlex.split(line), stdout=None)


def small_page() -> None:
    for name, text in {"tea.html": PAGE, "rules.yaml": RULES}.items():
        Path(name).write_text(text)
        print(f"$ cat {name}\n{text}")
    show("select a --attr href tea.html")
    show("extract rules.yaml tea.html --base-url https://example.com/shop/")
    show("rewrite tea.html --drop 'script, nav' --drop .comment --unwrap b")


def huge_page() -> None:
    print(f"\n\nWriting a table of {HUGE_SIZE / 1e6:.0f} MB to orders.html...", flush=True)
    rows = 0
    with open("orders.html", "wb") as file:
        for chunk in huge_table("table", HUGE_SIZE):
            rows += chunk.count(b"<tr")
            file.write(chunk)
    cost = show("table orders.html -o orders.csv")
    with open("orders.csv") as lines:
        count, last = max(enumerate(lines, 1))
    if count != rows:
        sys.exit(f"The table has {rows:,} rows, but the CSV has {count:,}.")
    print(f"{count:,} rows; the last is {last.strip()}")
    speed = HUGE_SIZE / 1e6 / cost.cpu_seconds
    print(f"{speed:.0f} MB/s, peak memory {cost.peak_megabytes:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        small_page()
        huge_page()
