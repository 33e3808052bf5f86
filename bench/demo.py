"""Prune a small page, then stream a huge one."""

import sys

import streamx
from generated import huge_table
from meter import measure, peak_megabytes
from streamx.handlers import links, prune

PAGE = """<title>Tea</title><script>track()</script>
<nav><a href="/login">Log in</a></nav><!-- advert -->
<p>Try our <b>green</b> <a href="green.html" rel="next">tea</a>.<p>It is fresh."""

HUGE_SIZE = 200_000_000


def prune_small_page() -> None:
    found = []
    handlers = [
        prune("script", "nav", ".comment"),
        {"b": lambda b: streamx.Element("strong", b.attrs, b.children)},
        links(found.append, "https://example.com/shop/"),
    ]
    document = streamx.parse(PAGE, handlers)
    print(f"A small page:\n\n{PAGE}\n")
    print(f"Without scripts, navigation and comments, and with <b> as <strong>:\n\n{document}\n")
    print("Its links:", *found)


def stream_huge_page() -> None:
    print(f"\nStreaming a generated table of {HUGE_SIZE / 1e6:.0f} MB...", flush=True)
    rows = 0
    last_row = None

    def on_row(row: streamx.Element) -> None:
        nonlocal rows, last_row
        rows += 1
        last_row = row

    reading = measure(
        lambda chunks: streamx.scan(chunks, {"tr": on_row}), huge_table("table", HUGE_SIZE)
    )
    if rows != reading.rows:
        sys.exit(f"The table has {reading.rows:,} rows, but the handler saw {rows:,}.")
    print(f"{rows:,} rows; the last is {[cell.text for cell in last_row.children]}")
    print(f"{reading.megabytes_per_second:.0f} MB/s, peak memory {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    prune_small_page()
    stream_huge_page()
