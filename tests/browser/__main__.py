"""`python -m browser [DOCUMENTS]`: print the agreement, and fail on an unexplained difference."""

import sys

from browser import chromium, comparison, editing, pages
from browser.departures import BY_CHROMIUM, BY_STREAMX
from support import shared

_WHO_DEPARTS = {kind.name: "Chromium " for kind in BY_CHROMIUM}
_WHO_DEPARTS |= {kind.name: "streamx: " for kind in BY_STREAMX}


def _report(browser, title, some_pages, at_once):
    kinds, unexplained = comparison.compare(browser, some_pages, at_once)
    print(f"\n{kinds.total():,} {title}")
    for kind, count in kinds.most_common():
        print(f"{count:>9,}  {_WHO_DEPARTS.get(kind, '')}{kind}")
    for page, parts in unexplained:
        print(f"\n{page.name} differs in {parts}: {page.data[:2000]!r} {page.selectors}")
    return len(unexplained)


def main(documents="100000"):
    if chromium.PROGRAM is None:
        return chromium.ABSENT
    with chromium.started() as browser:
        print(f"Chromium {browser.version}")
        faults = _report(browser, "generated pages", pages.generated(int(documents)), 500)
        count, differing = editing.differences(browser, int(documents) // 20)
        print(f"\n{count:,} edited pages, of which {len(differing)} differ", *differing, sep="\n")
        faults += len(differing)
        if (shared.FOLDER / "pages").exists():
            real = [page for archive in pages.ARCHIVES for page in pages.real(archive)]
            faults += _report(browser, "real pages", real, 5)
        else:
            print(f"\nNo real pages: {shared.FOLDER} has none. Set STREAMX_SHARED.")
    return 1 if faults else 0


sys.exit(main(*sys.argv[1:]))
