"""Run one job on a generated page; print its count and the peak MB halfway and at the end.

python -m support.peak JOB SHAPE THOUSANDS_OF_UNITS
"""

import itertools
import re
import sys
from pathlib import Path

import streamx
from support import shapes

STATUS = Path("/proc/self/status")  # `ru_maxrss` would include the peak of the parent process.


def count(key):
    def job(page):
        counter = itertools.count()
        streamx.scan(page, {key: lambda _: next(counter)})
        return next(counter)

    return job


def sampler(kept):
    counter = itertools.count()

    def sample(row):
        if next(counter) % 1000:
            return None
        kept.append(row)
        return row

    return sample


def scan_keeping_some_rows(page):
    kept = []
    streamx.scan(page, {"tr": sampler(kept)})
    return sum("Number" in row.text for row in kept)


def parse_keeping_some_rows(page):
    return streamx.parse(page, {"tr": sampler([])}, ignore_blanks=True).html.count("<tr")


def parse_dropping_the_list(page):
    return streamx.parse(page, {"ul": streamx.DROP}).html.count("<a")


JOBS = {
    "rows": count("tr"),
    "links": count("a"),
    "texts": count(".text"),
    "scan_sample": scan_keeping_some_rows,
    "parse_sample": parse_keeping_some_rows,
    "parse_drop": parse_dropping_the_list,
}


def peak_mb():
    return int(re.search(r"VmHWM:\s*(\d+)", STATUS.read_text())[1]) // 1024


def generate(shape, thousands, peaks):
    """Generating a page costs more than parsing it, so one chunk repeats, under new names."""
    head, chunk, tail = shapes.generate(shape, 1000)
    yield head
    for number in range(thousands):
        if number == thousands // 2:
            peaks.append(peak_mb())
        yield chunk.replace(b"n-", b"n-%d-" % number)
    yield tail


if __name__ == "__main__":
    halfway = []
    answer = JOBS[sys.argv[1]](generate(sys.argv[2], int(sys.argv[3]), halfway))
    print(answer, *halfway, peak_mb())
