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


def markdown_lines(page):
    from streamx.handlers import markdown  # The other jobs' peaks must not include this import.

    counts = []
    streamx.scan(page, markdown(lambda piece: counts.append(piece.count("\n"))))
    return sum(counts)


def extract_all(*arguments, **options):
    """Naming `streamx.extract_all` imports the rules, which no other job should pay for."""
    return streamx.extract_all(*arguments, **options)


BUFFER_MB = 48


def until_refused(call, *arguments, **options):
    """Put the page in a layout table's cell. The job's count is 1 if it passes the buffer."""

    def job(page):
        page = itertools.chain([b"<table><tr><td>"], page)
        limits = streamx.Limits(buffer=BUFFER_MB << 20)
        try:
            list(call(page, *arguments, limits=limits, window=1 << 20, **options))
        except streamx.LimitError:
            return 1
        return 0

    return job


JOBS = {
    "held_scan": until_refused(streamx.scan, {"tr": id}),
    "held_parent_first": until_refused(streamx.scan, {"tr, td": id}, parent_first=True),
    "held_select": until_refused(streamx.select, "tr, td"),
    "held_look_ahead": until_refused(streamx.select, "tr:has(tr:contains(none))"),
    "held_extract": until_refused(extract_all, {"each": "tr", "fields": {"a": "td"}}),
    "rows": count("tr"),
    "links": count("a"),
    "texts": count(".text"),
    "markdown": markdown_lines,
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
