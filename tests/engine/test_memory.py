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


def run(job, shape, units, folder):
    roots = [str(Path(module.__file__).parents[1]) for module in (streamx, peak)]
    output = subprocess.check_output(
        [sys.executable, "-m", "support.peak", job, shape, str(units)],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(roots)},
    )
    return tuple(map(int, output.split()))


# Even a third of each page is over twice the window. The answer is what the job counts.
@pytest.mark.parametrize(
    ("job", "shape", "units", "answer", "most_mb"),
    [
        ("rows", "rows", 900_000, 900_000, 64),
        ("rows", "rows_without_end_tags", 1_500_000, 1_500_000, 64),
        ("rows", "rows_with_strays", 600_000, 600_000, 64),
        ("scan_sample", "rows", 900_000, 900, 64),
        ("parse_sample", "rows", 900_000, 900, 100),
        ("parse_sample", "rows_without_end_tags", 1_500_000, 1500, 100),
        ("parse_drop", "items", 900_000, 1, 64),
        ("texts", "paragraphs", 1_500_000, 1_500_001, 64),
        ("links", "inside_font", 2_400_000, 1, 64),
        ("links", "misnesting", 1_500_000, 1, 64),
        ("links", "custom_names", 1_500_000, 1, 64),
        ("links", "one_script", 2_400_000, 1, 64),
    ],
)
def test_peak_memory_does_not_grow_with_the_page(job, shape, units, answer, most_mb, tmp_path):
    _, peak_for_a_third = run(job, shape, units // 3, tmp_path)
    found, peak_for_all = run(job, shape, units, tmp_path)
    assert found == answer
    assert peak_for_all < most_mb
    assert peak_for_all - peak_for_a_third < 8
