"""A test for each row, which fails only if answers differ. No time is ever asserted."""

import pytest

from forms import FILES
from kept_trees import bytes_per_byte
from rows import measure, pages_in


def test_speed(row, settings, findings):
    result = measure(row, settings)
    if result is None:
        pytest.skip("These pages hold no such input.")
    findings.results.append(result)


def test_memory(page_set, settings, findings):
    findings.kept_trees[page_set.name] = bytes_per_byte(pages_in(FILES, page_set, settings))
