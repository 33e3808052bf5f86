"""Awkward input at two sizes: is the answer right, and does the time grow as the input does?

The cases are in `awkward.py`. Each runs in a process of its own, under a cap on memory and time.
"""

import multiprocessing
from collections import defaultdict
from concurrent.futures.process import BrokenProcessPool

import pytest

import streamx
import worker
from peak import peak_megabytes
from publishing import TOO_SLOW, table
from shapes import CASES, prepare

STEP = 10  # The large input is this many times the small one.
MOST_GROWTH = 30  # Linear is 10 and quadratic 100. The large input also outgrows the CPU's caches.
LEAST_SECONDS = 0.01  # A shorter time is mostly noise, and counts as this.
MOST_MEGABYTES = 2.9  # Above this, the deepest shapes pass `Limits.depth`.


@pytest.fixture(scope="module")
def large_size(pytestconfig):
    megabytes = pytestconfig.option.megabytes or 2.5
    if not streamx.COMPILED:
        pytest.exit("The caps are for the compiled package, and this one is not compiled.")
    if not 0 < megabytes <= MOST_MEGABYTES:
        pytest.exit(f"The size must be above 0 and at most {MOST_MEGABYTES} MB.")
    multiprocessing.set_forkserver_preload(["streamx"])
    return int(megabytes * 1e6)


@pytest.mark.benchmark(timer=worker.cpu_seconds)
@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.parametrize("number", range(len(CASES)), ids=list(map(str, CASES)))
def test_shape(benchmark, number, size, large_size, pytestconfig):
    case, cap = CASES[number], pytestconfig.option.seconds
    length = large_size if size == "large" else large_size // STEP
    benchmark.group = f"{case.group}, {size}"
    try:
        worker.start(prepare, number, length, large_size // STEP**2, cap, method="forkserver")
        refusal = benchmark.pedantic(worker.run)
    except BrokenProcessPool:
        pytest.fail(f"It crashed, or gave no answer in {cap} s.", pytrace=False)
    if case.must_raise and size == "large":
        assert refusal
    benchmark.extra_info.update(refusal=refusal, peak=worker.call(peak_megabytes))


def summarise(benchmarks, config):
    found = {(each["params"]["number"], each["params"]["size"]): each for each in benchmarks}
    groups, too_slow = defaultdict(list), []
    for number, case in enumerate(CASES):
        small, large = found.get((number, "small")), found.get((number, "large"))
        if small and large:
            growth = large["min"] / max(small["min"], LEAST_SECONDS)
            info = large["extra_info"]
            groups[case.group].append((bool(info["refusal"]), growth, large["min"], info["peak"]))
            if growth > MOST_GROWTH:
                too_slow.append(
                    f"- {case}: {STEP} times the input takes {growth:.0f} times as long"
                )
    rows = []
    for group, outcomes in groups.items():
        refusals, growths, seconds, peaks = zip(*outcomes, strict=True)
        counts = len(outcomes), refusals.count(False), refusals.count(True)
        most = f"{max(growths):.0f}", f"{max(seconds):.1f}", f"{max(peaks):.0f}"
        rows.append([group, *counts, *most])
    headings = ("Group", "Cases", "Right", "Refused", "Most growth", "Most seconds", "Most MB")
    return {"awkward input": rows and table(headings, rows), TOO_SLOW: "\n".join(too_slow)}
