"""Memory stays flat: the peak of a fresh process does not grow with the page."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import streamx
from support import peak

pytestmark = [
    pytest.mark.skipif(not streamx.COMPILED, reason="needs pages too big for the uncompiled code"),
    pytest.mark.skipif(not peak.STATUS.exists(), reason="reads peak memory as Linux reports it"),
]


def run(job, shape, thousands, folder):
    roots = [str(Path(module.__file__).parents[1]) for module in (streamx, peak)]
    output = subprocess.check_output(
        [sys.executable, "-m", "support.peak", job, shape, str(thousands)],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(roots)},
    )
    return tuple(map(int, output.split()))


# Each page is 25 MB or more, so that half of it is three windows.
@pytest.mark.parametrize(
    ("job", "shape", "thousands", "count", "most_mb"),
    [
        ("rows", "rows", 600, 600_000, 64),
        ("rows", "rows_without_end_tags", 1200, 1_200_000, 64),
        ("rows", "rows_with_strays", 400, 400_000, 64),
        ("scan_sample", "rows", 600, 600, 64),
        ("parse_sample", "rows", 600, 600, 100),
        ("parse_sample", "rows_without_end_tags", 1200, 1200, 100),
        ("parse_drop", "items", 600, 1, 64),
        ("texts", "paragraphs", 1200, 1_200_001, 64),
        ("markdown", "rows", 600, 600_004, 64),
        ("markdown", "rows_without_end_tags", 1200, 1_200_004, 64),
        ("links", "inside_font", 2600, 1, 64),
        ("links", "misnesting", 1600, 1, 64),
        ("links", "custom_names", 1200, 1, 64),
        ("links", "one_script", 2400, 1, 64),
    ],
)
def test_peak_memory_does_not_grow_with_the_page(job, shape, thousands, count, most_mb, tmp_path):
    found, halfway, at_the_end = run(job, shape, thousands, tmp_path)
    assert found == count
    assert at_the_end < most_mb
    assert at_the_end - halfway < 6


@pytest.mark.parametrize("job", [job for job in peak.JOBS if job.startswith("held_")])
def test_the_peak_of_a_refused_page_is_near_the_buffer(job, tmp_path):
    *_, at_rest = run(job, "rows", 1, tmp_path)
    is_refused, *_, at_the_end = run(job, "rows", 600, tmp_path)
    assert is_refused
    assert at_the_end - at_rest < 1.25 * peak.BUFFER_MB
