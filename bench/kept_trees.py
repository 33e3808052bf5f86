"""The memory of trees that are kept, with whatever they hold of their input."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import psutil

from forms import Page
from jobs.trees import TREE

_CALLS = {
    label: call for label, call in (TREE.ours | TREE.exact | TREE.others).items() if call.every == 1
}


def bytes_per_byte(files: list[Page]) -> dict[str, float]:
    """For each parser, the growth of a new process's resident memory over the input's size."""
    size = sum(page.size for page in files)
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        return {label: pool.submit(_growth, label, files).result() / size for label in _CALLS}


def _growth(label: str, files: list[Page]) -> int:
    def tree_of(page: Page) -> object:
        return _CALLS[label].run(replace(page, source=page.data()))

    tree_of(min(files, key=lambda page: page.size))  # What is made on first use is no tree's.
    before = psutil.Process().memory_info().rss
    trees = list(map(tree_of, files))
    growth = psutil.Process().memory_info().rss - before
    trees.clear()
    return growth
