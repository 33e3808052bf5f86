"""Awkward input at two sizes: is the answer right, and does the time grow as the input does?

The cases are in `awkward.py`. Each runs in a process of its own, under a cap on memory and time.
"""

import argparse
import multiprocessing
import re
import resource
import signal
import sys
import time
from collections import defaultdict
from dataclasses import dataclass

import streamx
from awkward import Case, all_cases
from meter import peak_megabytes

STEP = 10  # The large input is this many times the small one.
MOST_GROWTH = 30  # Linear is 10 and quadratic 100. The large input also outgrows the CPU's caches.
LEAST_SECONDS = 0.01  # A shorter time is mostly noise, and counts as this.
MOST_BYTES = 3 << 30
MOST_MEGABYTES = 2.9  # Above this, the deepest shapes pass `Limits.depth`.


@dataclass(frozen=True)
class Outcome:
    small_seconds: float = 0
    seconds: float = 0
    peak_megabytes: float = 0
    refusal: str = ""
    fault: str = ""

    @property
    def growth(self) -> float:
        return self.seconds / max(self.small_seconds, LEAST_SECONDS)

    @property
    def verdict(self) -> str:
        return self.fault or ("grows faster than its input" if self.growth > MOST_GROWTH else "")


def timed(case: Case, size: int) -> tuple[float, str]:
    """Return the CPU seconds, and the name of the error if it is one that the case allows."""
    source = case.make(size)
    refusal = ""
    started = time.process_time()
    try:
        case.run(source)
    except case.may_raise as error:
        refusal = type(error).__name__
    return time.process_time() - started, refusal


def measure(case: Case, size: int) -> Outcome:
    try:
        timed(case, size // STEP**2)  # Imports what is imported on first use.
        small_seconds, _ = timed(case, size // STEP)
        seconds, refusal = timed(case, size)
    except Exception as error:
        return Outcome(fault=f"{error!r:.200}")
    fault = "was not refused" if case.must_raise and not refusal else ""
    return Outcome(small_seconds, seconds, peak_megabytes(), refusal, fault)


def measure_capped(case: Case, size: int, most_seconds: int) -> Outcome:
    def work() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, most_seconds + 1))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        outcomes.put(measure(case, size))

    context = multiprocessing.get_context("fork")
    outcomes = context.SimpleQueue()
    process = context.Process(target=work)
    process.start()
    process.join()
    if process.exitcode == -signal.SIGXCPU:
        return Outcome(fault=f"no answer in {most_seconds} s")
    return Outcome(fault=f"exit status {process.exitcode}") if process.exitcode else outcomes.get()


def print_summary(groups: dict[str, list[Outcome]]) -> None:
    print(f"\n{'':<16}{'cases':>6}{'right':>7}{'refused':>9}{'failed':>8}", end="")
    print(f"{'most growth':>13}{'most seconds':>14}{'most MB':>9}")
    for group, outcomes in groups.items():
        failed = sum(bool(each.verdict) for each in outcomes)
        refused = sum(bool(each.refusal) and not each.verdict for each in outcomes)
        print(
            f"{group:<16}{len(outcomes):>6}{len(outcomes) - failed - refused:>7}{refused:>9}"
            f"{failed:>8}{max(each.growth for each in outcomes):>13.0f}"
            f"{max(each.seconds for each in outcomes):>14.2f}"
            f"{max(each.peak_megabytes for each in outcomes):>9.0f}"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("megabytes", type=float, nargs="?", default=2.5, help="of the large input")
    parser.add_argument("-k", default="", metavar="REGEX", help="run the cases that match")
    parser.add_argument("--seconds", type=int, default=30, help="the cap on a case's CPU time")
    arguments = parser.parse_args()
    if not streamx.COMPILED:
        parser.error("the caps are for the compiled package, and this one is not compiled")
    if not 0 < arguments.megabytes <= MOST_MEGABYTES:
        parser.error(f"the size must be above 0 and at most {MOST_MEGABYTES}")
    cases = [case for case in all_cases() if re.search(arguments.k, str(case))]
    if not cases:
        parser.error(f"no case matches {arguments.k!r}")
    size = int(arguments.megabytes * 1e6)
    groups = defaultdict(list)
    print(f"{'case':<80}{'seconds':>8}{'growth':>8}{'peak MB':>9}", flush=True)
    for case in cases:
        outcome = measure_capped(case, size, arguments.seconds)
        groups[case.group].append(outcome)
        note = f"FAILED: {outcome.verdict}" if outcome.verdict else outcome.refusal
        figures = f"{outcome.seconds:>8.2f}{outcome.growth:>8.0f}{outcome.peak_megabytes:>9.0f}"
        print(f"{case!s:<80}{figures}  {note}".rstrip(), flush=True)
    print_summary(groups)
    return any(outcome.verdict for outcomes in groups.values() for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
