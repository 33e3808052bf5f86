"""Match 10 handler keys, and the same among 1,000. The other 990 match nothing."""

import streamx
from forms import BYTES, Page
from jobs.model import Call, Job
from jobs.trees import selectolax_tree, turbohtml_tree

# No element matches two of them.
USED = (
    "a[href]",
    "img[src]",
    "h1",
    "h2[id]",
    "div.content",
    "span.date",
    "ul > li",
    "table td",
    "form#search",
    "input[type=text]",
)
_UNUSED_FORMS = (".no-{}", "#no-{}", "div.no-{}", "no-{}", "[data-no-{}]", ".no-{} p")
_UNUSED = tuple(form.format(number) for number in range(165) for form in _UNUSED_FORMS)
_SELECTOR = ", ".join(USED)


def scan_with(keys: tuple[str, ...]) -> Call:
    found = []
    handler = streamx.on_open(lambda element: found.append(element.name))
    # Dropped, because the peers' selectors do not reach into it.
    handlers = streamx.HandlerSet(dict.fromkeys(keys, handler) | {"template": streamx.DROP})

    def run(page: Page) -> list[str]:
        found.clear()
        streamx.scan(page.source, handlers, encoding=page.encoding)
        return found.copy()

    return Call(run)


KEYS = Job(
    "many keys",
    ours={f"scan, {len(keys):,} keys": scan_with(keys) for keys in (USED, USED + _UNUSED)},
    exact={
        "turbohtml": Call(lambda page: [e.tag for e in turbohtml_tree(page).select(_SELECTOR)]),
        "selectolax": Call(lambda page: [e.tag for e in selectolax_tree(page).css(_SELECTOR)]),
    },
    forms=(BYTES,),
)
