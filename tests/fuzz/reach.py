"""`python -m fuzz.reach CORPUS`: the share of each folder's statements that a corpus runs.

libFuzzer's own count is of edges in the C code, most of which only handle a failed call.
"""

import io
import sys
from importlib.util import find_spec
from pathlib import Path

import coverage

_CORE = ["syntax", "tree", "records", "selectors", "dispatch", "nodes"]
_FOLDERS = [*[f"core/{name}" for name in _CORE], "rules"]


def main(corpus):
    package = Path(find_spec("streamx").origin).parent
    meter = coverage.Coverage(data_file=None, source=[str(package)])
    with meter.collect():
        # Imported here, so that what runs at import counts.
        import streamx
        from fuzz import jobs
        from fuzz.case import Case

        assert not streamx.COMPILED
        for file in Path(corpus).iterdir():
            case = Case(file.read_bytes())
            jobs.observe(case, case.chunked())
    for folder in _FOLDERS:
        share = meter.report(include=f"{package / folder}/*", file=io.StringIO())
        print(f"{share:5.1f}%  {folder}")


if __name__ == "__main__":
    main(*sys.argv[1:])
