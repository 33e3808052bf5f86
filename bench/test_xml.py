"""Three ways to get records out of XML, on three shapes of record, each against its fastest peer.

A test fails if the answers differ. The run fails if a call is below its floor or above its peak.
"""

import json
import sys
from collections import deque
from pathlib import Path
from typing import Any, NamedTuple

import pytest
import xml2arrow
from lxml import etree

import streamx
from process import STREAMX, run
from publishing import TOO_SLOW, table

MOST_MEGABYTES = 64
_WORDS = "the leaves are picked in spring, withered, rolled and dried before they are sold"
_LONG_TEXT = f"{f'{_WORDS} ' * 9}&amp; " * 4 + "&lt;end&gt;"
_DATE = "2026-03-{:02} 08:15:00 +0100"


class Shape(NamedTuple):
    template: str
    fields: dict[str, str]  # By its place in the record, the format that reads each field, if any.

    def write(self, path: Path, megabytes: float) -> None:
        records = (
            self.template.format(n=n, word=_WORDS.split()[n % 13], date=_DATE.format(n % 28 + 1))
            for n in range(100_000, 100_500)
        )
        block = "".join(f" {record}\n" for record in records).encode()
        with open(path, "wb") as file:
            file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<rows>\n')
            file.writelines([block] * max(round(megabytes * 1e6 / len(block)), 1))
            file.write(b"</rows>\n")

    def rules(self, is_typed: bool) -> dict[str, Any]:
        fields = {}
        for place, format in self.fields.items():
            name = place.lstrip("@")
            fields[name] = {"css": f"::attr({name})" if name != place else name}
            fields[name] |= {"format": format} if format and is_typed else {}
        return {"each": "row", "fields": fields}


SHAPES = {
    "attributes": Shape(
        '<row id="{n}" type="StepCount" source="{word}" unit="count" date="{date}" value="{n}.5"/>',
        {"@id": "int", "@type": "", "@source": "", "@unit": "", "@date": "", "@value": "num"},
    ),
    "children": Shape(
        "<row><id>{n}</id><name>{word}</name><date>{date}</date><price>{n}.5</price></row>",
        {"id": "int", "name": "", "date": "", "price": "num"},
    ),
    "texts": Shape(
        f"<row><id>{{n}}</id><title>{{word}}</title><text>{_LONG_TEXT}</text></row>",
        {"id": "int", "title": "", "text": ""},
    ),
}


# Each of these returns the call to time, and a function that turns its result into the answer.


def our_arrow(shape, path):
    rules = streamx.compile_rules(shape.rules(True))
    return lambda: streamx.extract_arrow(path, rules).read_all(), lambda found: found.to_pydict()


def peer_arrow(shape, path):
    types = {"": "Utf8", "int": "Int64", "num": "Float64"}
    fields = [
        {"name": place.lstrip("@"), "xml_path": f"/rows/row/{place}", "data_type": types[format]}
        for place, format in shape.fields.items()
    ]
    config = path.with_suffix(".yaml")
    tables = [{"name": "rows", "xml_path": "/rows", "levels": [], "fields": fields}]
    config.write_text(json.dumps({"tables": tables}))
    parser = xml2arrow.XmlToArrowParser(config)
    return lambda: parser.parse(path), lambda found: found["rows"].to_pydict()


def our_dicts(shape, path):
    rules = streamx.compile_rules(shape.rules(False))
    return lambda: deque(streamx.extract_all(path, rules), 500), list


def peer_dicts(shape, path):
    has_attributes = any(place.startswith("@") for place in shape.fields)

    def records():
        for _, row in etree.iterparse(path, tag="row"):
            yield dict(row.items()) if has_attributes else {each.tag: each.text for each in row}
            row.clear()
            while row.getprevious() is not None:
                del row.getparent()[0]

    return lambda: deque(records(), 500), list


def _writing_lines(words, out):
    def answer(_):
        with open(out, encoding="utf-8") as lines:
            return deque(map(json.loads, lines), 500)

    return lambda: run(*words), answer


def our_lines(shape, path):
    out = path.with_suffix(".jsonl")
    return _writing_lines((STREAMX, "records", "row", path, "-qo", out), out)


def peer_lines(shape, path):
    out = path.with_suffix(".jsonl")
    program = "import sys; from pygixml import jsonify; jsonify.stream_jsonl(*sys.argv[1:], 'row')"
    return _writing_lines((sys.executable, "-c", program, path, out), out)


class Contest(NamedTuple):
    ours: Any
    peer: Any
    peer_name: str
    floors: tuple[float, ...]  # In the order of `SHAPES`.


CONTESTS = {
    "extract_arrow": Contest(our_arrow, peer_arrow, "xml2arrow", (1.2, 1.2, 1)),
    "extract_all": Contest(our_dicts, peer_dicts, "lxml's `iterparse`", (2, 3, 2)),
    "streamx records": Contest(our_lines, peer_lines, "pygixml", (1.5, 1.5, 1.5)),
}
_CONSUME = """import json, pathlib, sys, streamx
for _ in getattr(streamx, sys.argv[1])(pathlib.Path(sys.argv[2]), json.loads(sys.argv[3])): pass"""


def _file(folder, shape, megabytes):
    path = folder / "rows.xml"
    SHAPES[shape].write(path, megabytes)
    return path


@pytest.mark.parametrize("side", ["ours", "peer"])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", CONTESTS)
def test_speed(benchmark, name, shape, side, settings):
    contest = CONTESTS[name]
    small = _file(settings.scratch, shape, 0.2)
    answers = [answer(call()) for call, answer in (f(SHAPES[shape], small) for f in contest[:2])]
    assert answers[0] == answers[1]
    assert answers[0]
    path = _file(settings.scratch, shape, settings.huge_size / 1e6)
    call, _ = getattr(contest, side)(SHAPES[shape], path)
    benchmark.group = f"{name}, {shape}"
    benchmark.pedantic(call, rounds=settings.rounds or 3)
    benchmark.extra_info["bytes"] = path.stat().st_size


@pytest.mark.parametrize("shape", SHAPES)
def test_peaks(benchmark, shape, settings, pytestconfig):
    megabytes = pytestconfig.option.megabytes or 1000
    path = _file(settings.scratch, shape, megabytes)

    def peaks():
        found = {"streamx records": run(STREAMX, "records", "row", path, "-q").peak_megabytes}
        for name in ("extract_arrow", "extract_all"):
            rules = json.dumps(SHAPES[shape].rules(True))
            found[name] = run(sys.executable, "-c", _CONSUME, name, path, rules).peak_megabytes
        found["extract_arrow"] -= run(sys.executable, "-c", "import pyarrow").peak_megabytes
        return found

    benchmark.group = "peaks"
    benchmark.extra_info.update(peaks=benchmark.pedantic(peaks), megabytes=megabytes)
    path.unlink()


def summarise(benchmarks, config):
    timed = {
        tuple(each["params"][key] for key in ("name", "shape", "side")): each
        for each in benchmarks
        if "side" in each["params"]
    }
    peaks = {b["params"]["shape"]: b["extra_info"] for b in benchmarks if "side" not in b["params"]}
    rows, misses = [], []
    for name, contest in CONTESTS.items():
        for shape, floor in zip(SHAPES, contest.floors, strict=True):
            pair = [timed.get((name, shape, side)) for side in ("ours", "peer")]
            if not all(pair):
                continue
            ours, peer = (each["extra_info"]["bytes"] / 1e6 / each["min"] for each in pair)
            peak = peaks[shape]["peaks"][name] if shape in peaks else None
            cells = [f"{ours:,.0f}", contest.peer_name, f"{peer:,.0f}", f"{ours / peer:.2f}"]
            rows.append([f"`{name}`", shape, *cells, f"{floor:g}", f"{peak:.0f}" if peak else ""])
            if ours / peer < floor or (peak or 0) >= MOST_MEGABYTES:
                misses.append(rows[-1])
    size = next((f" on {each['megabytes']:,g} MB" for each in peaks.values()), "")
    headings = "Call", "Records of", "MB/s", "Peer", "Its MB/s", "Ratio", "Floor", f"Peak MB{size}"
    return {
        "xml records": table(headings, rows) if rows else "",
        TOO_SLOW: table(headings, misses) if misses else "",
    }
