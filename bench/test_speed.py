"""Check each job's answers, then time every parser on it. No time is ever asserted."""

from functools import cache

import pytest

from jobs import EXACT_PEERS, JOBS

ROUNDS = 7


def pages_for(call, page_set):
    return dict(list(page_set.pages.items())[:: call.every])


@cache
def differences(job, page_set):
    """The names of the pages on which each peer's answer is not streamx's."""
    peers = dict(JOBS[job])
    ours = peers.pop("streamx").run
    found = {
        peer: {
            name
            for name, page in pages_for(call, page_set).items()
            if not call.agrees(call.run(page), ours(page))
        }
        for peer, call in peers.items()
    }
    # Where the exact peers differ from each other, streamx can only equal one of them.
    exact = [found[peer] for peer in EXACT_PEERS if peer in found]
    if exact and (wrong := set.intersection(*exact)):
        pytest.fail(f"{job}: no browser-exact peer gives streamx's answer on {sorted(wrong)}")
    return found


@pytest.mark.parametrize(("job", "parser"), [(job, name) for job in JOBS for name in JOBS[job]])
def test_speed(benchmark, page_set, job, parser):
    differing = differences(job, page_set).get(parser, ())
    call = JOBS[job][parser]
    pages = list(pages_for(call, page_set).values())

    def run_all():
        for page in pages:
            call.run(page)

    benchmark.group = f"{job}: {page_set.name}"
    benchmark.extra_info.update(
        parser=parser,
        pages=len(pages),
        bytes=sum(map(len, pages)),
        differing=sorted(differing),
    )
    benchmark.pedantic(run_all, rounds=ROUNDS)
