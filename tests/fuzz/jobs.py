"""The public calls that a case can pick. Each gives plain values, which can be compared."""

import functools
import io
import itertools
import random
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import streamx
from fuzz.actions import Witness, attempt, read, shallow, summary
from fuzz.case import pick
from support import edits

_ROOT_WITH_ATTRIBUTES = re.compile(rb"<(html|body)[\s/]", re.IGNORECASE)
_HELD_TOO_MUCH = re.compile("^.LimitError: .*(token|buffer)=")


def _has_root_attributes(case):
    """From a pipe, a repeated `html` or `body` tag is written where the output has got to."""
    return _ROOT_WITH_ATTRIBUTES.search(case.page) is not None


def _parse(source, options, witness):
    document = streamx.parse(source, witness.handlers(), **options)
    return summary(document), read(document, witness.case.header.variant)


def _scan(source, options, witness):
    streamx.scan(source, witness.handlers(), **options)


def _rewrite(source, options, witness):
    return streamx.rewrite(source, witness.handlers(), **options)


def _rewrite_natively(source, options, witness):
    """With no function to call, the writer copies from the input."""
    case = witness.case
    keys = case.selectors[: case.header.variant % 4]
    handlers = {key: pick([streamx.DROP, streamx.UNWRAP], case.actions.get(key, 0)) for key in keys}
    written = streamx.rewrite(source, handlers, normalize=True, **options)
    tree = streamx.parse(source, handlers, **options).html
    patient = {name: value for name, value in options.items() if name != "window"}
    assert tree == streamx.parse(source, handlers, **patient).html, "the window shows"
    if options["limits"].buffer == streamx.Limits().buffer:  # Or it may have stopped waiting.
        assert written == tree, "rewrite and parse differ"
    return written


def _rewrite_to_file(source, options, witness):
    out = io.BytesIO()
    streamx.rewrite(source, witness.handlers(), out, **options)
    return out.getvalue()


def _rewrite_losslessly(source, options, witness):
    """The output parses to the tree that seeded handlers leave."""
    case = witness.case
    if options["parser"] == "html" and len(case.page) < 4000:
        seed = case.header.variant << 8 | case.header.seed
        edits.check_rewrite(case.page, seed, fragment=options["fragment"])


def _sax(source, options, witness):
    case = witness.case
    keys = [".startElement", ".endElement", ".text", ".comment", ".processingInstruction"]
    keys += [".doctype", case.selectors[0], f"/{case.selectors[0]}"]
    chosen = [key for place, key in enumerate(keys) if not case.header.variant >> place & 1]
    handlers = {key: functools.partial(witness.note, key) for key in chosen}
    streamx.sax(source, handlers, dict.fromkeys(case.selectors[1:2], witness.keep), **options)


def _select(source, options, witness):
    variant = witness.case.header.variant
    look = witness.keep if variant % 2 else witness.see
    most = None if "on_error" in options else pick([None, None, None, 1, 3], variant)
    with streamx.select(source, witness.case.selectors[0], **options) as matches:
        for node in itertools.islice(matches, most):
            look(node)


def _search(source, options, witness):
    document = streamx.parse(source, **options)
    selectors = witness.case.selectors
    found = [list(map(shallow, document.select(key))) for key in selectors]
    if not (options["trim"] or options["ignore_blanks"]):
        streamed = list(map(shallow, streamx.select(source, selectors[0], **options)))
        assert streamed == found[0], "a stream and its tree differ"
    facts = document.encoding, document.quirks
    return summary(document), facts, read(document, witness.case.header.variant), found


def _subtree(node):
    """What does not depend on how far the parse has come."""
    return attempt(lambda: (node.xml, node.html, node.get_text("|"), len(node.descendants)))


def _read_in_thread(source, options, witness):
    """Another thread reads each match again and again, while the parse moves and frees it."""
    call = pick([streamx.scan, streamx.parse, streamx.rewrite], witness.case.header.variant)
    # These would change a match after its handler has had it.
    options = options | dict.fromkeys(["parent_first", "trim", "ignore_blanks"], False)
    has_ended = threading.Event()
    reads = []

    def read_until_the_end(node, expected):
        for _ in range(50):
            assert _subtree(node) == expected, "another thread read something else"
            if has_ended.is_set():
                break

    def pass_on(node):
        if len(reads) < 20:
            expected = _subtree(node)
            witness.note(expected)
            reads.append(pool.submit(read_until_the_end, node, expected))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(1) as pool:
            try:
                call(source, {witness.case.selectors[0]: streamx.watch(pass_on)}, **options)
            finally:
                has_ended.set()
    finally:
        sys.setswitchinterval(interval)
        for future in reads:
            future.result()


_EDITS = [
    lambda node, other: node.remove(),
    lambda node, other: node.replace_with(other, "t"),
    lambda node, other: node.insert_before(other),
    lambda node, other: node.insert_after(streamx.Markup("<b>m"), other),
    lambda node, other: node.parent.insert(1, other),
    lambda node, other: node.parent.append(*other.children),
    lambda node, other: setattr(node.parent, "children", [other, node]),
    lambda node, other: setattr(node.parent, "text", other.text[:200]),
    lambda node, other: streamx.Element("elsewhere", children=[node]),
]


def _edit(source, options, witness):
    """Move nodes within a finished tree and between trees, and let go of some."""
    chance = random.Random(witness.case.header.variant)
    nodes = streamx.parse(source, **options).descendants
    nodes += streamx.parse("<p id=a>one<b>two", fragment="div").descendants
    nodes = chance.sample(nodes, min(len(nodes), 12))
    while len(nodes) > 3:
        node, other = nodes.pop(), chance.choice(nodes)
        try:
            if node.parent is not None:
                chance.choice(_EDITS)(node, other)
        except ValueError as error:  # Such as a node put inside itself.
            witness.note(str(error))
        witness.keep(other)


@functools.lru_cache(256)
def _rules(variant, first, second, third):
    fields = {
        "text": second,
        "all": {"css": third, "many": True},
        "own": {"css": "*::text", "many": True},
        "either": {"first_of": ["a::attr(href)", "b::html"]},
        "inner": {"css": second, "many": True, "fields": {"text": third, "id": "*::attr(id)"}},
    }
    fields = dict(list(fields.items())[variant % 4 :])
    chain = [first, {pick(["parent", "next", "children", "prevAll"], variant): []}]
    crawled = {"key": "a", "dealStrategy": "normal", "selector": chain, "methodInfo": {"text": []}}
    notations = [
        {"fields": fields},
        {"each": first, "fields": fields},
        {"each": first, "fields": fields, "drop": [third]},
        {"each": first, "fields": fields, "context": {"before": third}},
        {"each": first, "fields": fields, "until": second},
        [{"key": "page", "fields": {"none": {"data": [crawled]}}}],
    ]
    return streamx.compile_rules(pick(notations, variant // 4))


def _extract(source, options, witness):
    case = witness.case
    if len(case.page) > 4000:  # Nested records each hold the text of all those inside.
        return
    rules = _rules(case.header.variant % 24, *(case.selectors * 3)[:3])
    for record in streamx.extract_all(source, rules, **options):
        witness.note(record)


_JOBS = [
    *(_parse, _parse, _parse, _scan, _scan, _scan, _rewrite, _rewrite, _rewrite_natively),
    *(_rewrite_to_file, _sax, _select, _select, _search, _edit, _extract, _read_in_thread),
    _rewrite_losslessly,
]


def job_of(case):
    return pick(_JOBS, case.header.job)


def may_depend_on_chunks(case, *observations):
    """Whether the manual lets the cuts show."""
    if job_of(case) is _rewrite_to_file and _has_root_attributes(case):
        return True
    # These limits count what is held, and less is held between small chunks.
    return any(_HELD_TOO_MUCH.search(observed[-1]) for observed in observations)


def observe(case, source):
    """Return all that the case's call lets a user see, in order, and last the outcome."""
    witness = Witness(case)
    options = dict(case.options)
    job = job_of(case)
    # An iterator reads ahead of its user, so its errors have no place among its results.
    errors = [] if job in (_select, _extract) else witness.log
    if case.header.reports_errors % 4 == 3 and options["parser"] == "html":
        options["on_error"] = lambda error: errors.append(str(error))
    if case.header.chunk_type & 0x80 and job not in (_rewrite_natively, _search):
        source = iter(source if isinstance(source, list) else [source])  # As a pipe.
    outcome = attempt(job, source, options, witness)
    log = witness.finish()
    return [ascii(entry) for entry in (*log, None if errors is log else errors, outcome)]
