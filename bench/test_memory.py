"""Peak memory on a huge input, and whether the time per byte grows with the input's size."""

import pytest

import worker
from memory import CASES, input_of, prepare
from peak import peak_megabytes
from publishing import table

SHRINKING = 100  # The huge input, over the one whose time per byte it is compared with.
MOST_GROWTH = 0.2
RUNS = [(name, shape) for name, case in CASES.items() for shape in case.shapes]
SHOWN = (
    "scan, a tr handler", "select tr", "extract_all, rows", "extract_all, cards", "tables", "sax",
    "rewrite to a file", "select order",
)  # fmt: skip
SHOWN_SHAPES = {
    "table": "A table",
    "table_no_end_tags": "A table without end tags",
    "cards": "A list",
    "xml": "XML",
}


def megabytes_of(config):
    return config.option.megabytes or 1000


@pytest.fixture(scope="module")
def files(request, tmp_path_factory):
    """For each size of one shape, the file and its number of rows."""
    folder = tmp_path_factory.mktemp(request.param)
    huge = int(megabytes_of(request.config) * 1e6)
    written = {}
    for size, length in {"huge": huge, "small": huge // SHRINKING}.items():
        chunks, row_start = input_of(request.param, length)
        rows = 0
        with open(folder / size, "wb") as file:
            for chunk in chunks:
                rows += chunk.count(row_start)
                file.write(chunk)
        written[size] = folder / size, rows
    yield written
    for path, _ in written.values():
        path.unlink()


@pytest.mark.benchmark(timer=worker.cpu_seconds)
@pytest.mark.parametrize(
    ("name", "files", "size"),
    # In order of shape, so that only one huge file exists at a time.
    [(*run, size) for run in sorted(RUNS, key=lambda run: run[1]) for size in ("huge", "small")],
    indirect=["files"],
)
def test_streaming(benchmark, name, files, size):
    path, rows = files[size]
    worker.start(prepare, name, path)
    benchmark.group = f"streaming, {size}"
    rounds = {} if size == "huge" else {"rounds": 5, "warmup_rounds": 1}
    assert benchmark.pedantic(worker.run, **rounds) == (CASES[name].rows or rows)
    benchmark.extra_info.update(bytes=path.stat().st_size, peak=worker.call(peak_megabytes))


def summarise(benchmarks, config):
    found = {
        tuple(each["params"][key] for key in ("name", "files", "size")): each for each in benchmarks
    }
    rows = []
    peaks = {}
    for name, shape in RUNS:
        huge, small = (found.get((name, shape, size)) for size in ("huge", "small"))
        if huge and small:
            speed, small_speed = (
                each["extra_info"]["bytes"] / 1e6 / each["median"] for each in (huge, small)
            )
            growth = small_speed / speed - 1
            change = f"{growth:+.0%}" if growth <= MOST_GROWTH else f"**{growth:+.0%}**"
            peak = huge["extra_info"]["peak"]
            peaks.setdefault(name, {})[shape] = f"{peak:.0f}"
            rows.append([name, shape.replace("_", " "), f"{speed:.0f}", f"{peak:.1f}", change])
    megabytes = megabytes_of(config)
    headings = (
        "Call",
        f"Input of {megabytes:,g} MB",
        "MB/s",
        "Peak MB",
        f"Time per byte, against {megabytes / SHRINKING:,g} MB",
    )
    return {"memory": table(headings, rows), "peaks": _peaks(peaks, megabytes)} if rows else {}


def _peaks(peaks, megabytes):
    """The manual's table."""
    rows = [
        [name, *(peaks[name].get(shape, "") for shape in SHOWN_SHAPES)]
        for name in SHOWN
        if name in peaks
    ]
    return table((f"Peak MB, on {megabytes:,g} MB", *SHOWN_SHAPES.values()), rows)
