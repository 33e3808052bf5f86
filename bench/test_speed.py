"""Check each job's answers, then time every call on it. No time is ever asserted."""

from functools import cache

import pytest


def pages_for(call, page_set):
    return dict(list(page_set.pages.items())[:: call.every])


@cache
def differences(job, page_set):
    """The names of the pages on which each call's answer is not that of streamx's first."""
    (_, first), *rest = job.calls.items()
    found = {
        label: {
            name
            for name, page in pages_for(call, page_set).items()
            if not call.agrees(call.run(page), first.run(page))
        }
        for label, call in rest
    }
    for label in job.ours:
        if wrong := found.get(label):
            pytest.fail(f"{job.name}: {label} is not streamx's first answer on {sorted(wrong)}")
    # Where the exact peers differ from each other, streamx can only equal one of them.
    if wrong := set.intersection(*(found[label] for label in job.exact)):
        pytest.fail(f"{job.name}: no exact peer gives streamx's answer on {sorted(wrong)}")
    return found


def test_speed(benchmark, page_set, job, label):
    differing = differences(job, page_set).get(label, ())
    call = job.calls[label]
    pages = list(pages_for(call, page_set).values())

    def run_all():
        for page in pages:
            call.run(page)

    benchmark.group = f"{job.name}: {page_set.name}"
    benchmark.extra_info.update(
        call=label,
        is_ours=label in job.ours,
        pages=len(pages),
        bytes=sum(map(len, pages)),
        differing=sorted(differing),
    )
    benchmark.pedantic(run_all, rounds=job.rounds)
