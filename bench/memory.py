"""Peak memory and speed on huge tables. To add a case, add a function to `CASES`."""

import argparse
import runpy
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count, product

import streamx
from generated import TABLE_SHAPES, huge_table
from meter import measure, peak_megabytes
from shared import SHARED

SHARED_SHAPES = SHARED / "shapes.py"
KEPT_ONE_IN = 1000


def scan_rows(chunks: Iterator[bytes]) -> int:
    seen = count()
    streamx.scan(chunks, {"tr": lambda row: next(seen)})
    return next(seen)


def keep_few_rows(chunks: Iterator[bytes]) -> int:
    seen = count()
    handlers = {"tr": lambda row: None if next(seen) % KEPT_ONE_IN else row}
    document = streamx.parse(chunks, handlers, ignore_blanks=True)
    rows = next(seen)
    kept = document.html.count("<tr")
    if kept != len(range(0, rows, KEPT_ONE_IN)):
        raise ValueError(f"{kept:,} of {rows:,} rows were kept")
    return rows


# Each returns the number of rows that it met.
CASES = {
    "scan, a tr handler": scan_rows,
    f"parse, 1 row in {KEPT_ONE_IN:,}": keep_few_rows,
}


def run_case(case: str, shape: str, size: int) -> str:
    generate = huge_table
    if SHARED_SHAPES.exists():
        generate = runpy.run_path(str(SHARED_SHAPES))["generate"]
    met = []
    reading = measure(lambda chunks: met.append(CASES[case](chunks)), generate(shape, size))
    if met != [reading.rows]:
        raise ValueError(f"{case} met {met[0]:,} of the {reading.rows:,} rows of {shape}")
    return f"{reading.rows:>12,}{reading.megabytes_per_second:>8.0f}{peak_megabytes():>10.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("megabytes", type=float, nargs="?", default=1000)
    megabytes = parser.parse_args().megabytes
    origin = SHARED_SHAPES if SHARED_SHAPES.exists() else "the built-in generator"
    print(f"{megabytes:,g} MB for each case, from {origin}\n")
    print(f"{'case':<24}{'shape':<18}{'rows':>12}{'MB/s':>8}{'peak MB':>10}")
    # A new interpreter for each case, so that each peak is its own.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for case, shape in product(CASES, TABLE_SHAPES):
            figures = pool.submit(run_case, case, shape, int(megabytes * 1e6)).result()
            print(f"{case:<24}{shape:<18}{figures}", flush=True)


if __name__ == "__main__":
    main()
