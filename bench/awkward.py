"""The cases of `test_shapes.py`: inputs made to cost much, and the calls that read them."""

import bz2
import copy
import gzip
import lzma
import pickle
import runpy
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import streamx
from generated import SHARED_SHAPES
from peak import peak_megabytes
from streamx import DROP, UNWRAP, Element, LateRepairError, LimitError, on_open, watch
from streamx import handlers as sets

OWN = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "support" / "shapes.py"))
CHUNK = 1 << 16
END = "/end"  # Each page's last link.


@dataclass(frozen=True)
class Case:
    group: str
    shape: str
    call: str
    make: Callable[[int], Any]  # An input of about this many bytes.
    run: Callable[[Any], object]  # Raises if the answer is wrong.
    may_raise: tuple[type[Exception], ...] = ()
    must_raise: bool = False

    def __str__(self) -> str:
        return f"{self.group}: {self.shape}: {self.call}"


def cut(page: bytes) -> list[bytes]:
    return [page[start : start + CHUNK] for start in range(0, len(page), CHUNK)]


def own_page(shape: str, size: int) -> list[bytes]:
    sample = 100_000  # A running number that is as long as most.
    unit = sum(len(unit.format(sample).encode()) for unit in OWN["SHAPES"][shape][1::2])
    return cut(b"".join(OWN["generate"](shape, size // unit + 1)))


def ignore(*values: object) -> None:
    pass


def expect(found: object, expected: object) -> None:
    if found != expected:
        raise ValueError(f"the answer is {found!r:.80}, not {expected!r:.80}")


# Every shape through every call.


def parse(page: list[bytes], handlers: Any = None, **options: Any) -> None:
    expect(f'href="{END}"' in streamx.parse(page, handlers, **options).html, True)


def scan(page: list[bytes], handlers: Any = (), **options: Any) -> None:
    links = []
    streamx.scan(page, [handlers, {"a": lambda a: links.append(a.get("href"))}], **options)
    expect(END in links, True)


def select(page: list[bytes], selector: str = "body a", **options: Any) -> None:
    found = streamx.select(page, f"{selector}, [href='{END}']", **options)
    expect(sum(match.get("href") == END for match in found), 1)


def sax(page: list[bytes], **options: Any) -> None:
    links = []
    handlers = dict.fromkeys([".startElement", ".endElement", ".text", ".comment"], ignore)
    streamx.sax(page, {**handlers, "a": lambda _, tag: links.append(tag.get("href"))}, **options)
    expect(END in links, True)


def rewrite(page: list[bytes], handlers: Any = None, **options: Any) -> None:
    handlers = handlers or {"script": DROP, "span": UNWRAP, "a": watch(ignore)}
    expect(f'href="{END}"' in streamx.rewrite(page, handlers, normalize=True, **options), True)


def extract_all(page: list[bytes], **options: Any) -> None:
    records = streamx.extract_all(page, {"each": "a", "fields": {"to": "::attr(href)"}}, **options)
    expect(sum(record["to"] == END for record in records), 1)


def search(page: list[bytes], selector: str = "div[id] a") -> None:
    found = streamx.parse(page).select(f"{selector}, [href='{END}']")
    expect(sum(match.get("href") == END for match in found), 1)


def past_the_window(call: Callable[..., None], page: list[bytes], **options: Any) -> None:
    call(page, window=sum(map(len, page)) // 20, **options)


CALLS = {call.__name__: call for call in (parse, scan, select, sax, rewrite, extract_all, search)}
CALLS["select, looking ahead"] = partial(select, selector="div:has(u), b:last-child")
CALLS["on_error"] = partial(parse, on_error=ignore)
CALLS["keep every node"] = lambda page, **options: scan(
    page, {"*": on_open([].append), ".text": [].append}, **options
)
LATE_CALLS = ("select", "select, looking ahead", "sax", "rewrite", "keep every node")
# Their repairs make a stream read `body` again, or past the window enter a deep branch again.
REMATCHED = {"body_tags", "deep_then_body_tags"}
REENTERED = {"deep_then_links", "deep_misnesting"}


def shape_cases(group: str, shape: str, make: Callable[[int], list[bytes]]) -> Iterator[Case]:
    is_refused = shape == "reconstruct"
    for name, call in CALLS.items():
        is_stream = name not in ("parse", "search", "on_error")
        limit = (LimitError,) * (is_refused or (is_stream and shape in REMATCHED))
        yield Case(group, shape, name, make, call, limit, is_refused)
    for name in LATE_CALLS:
        limit = (LimitError,) * (is_refused or shape in REMATCHED | REENTERED)
        call = partial(past_the_window, CALLS[name])
        yield Case("small window", shape, name, make, call, (*limit, LateRepairError), is_refused)


# Selectors, on pages that make their walks long.

SELECTORS = {
    "deep_texts": (
        "div div div a", "div > div > a", "p div", ":not(p div)", "div:has(a)", "div:has(p)",
        "div:has(div div p)", "div:has(> div > p)", "div:has(p) div", "div:not(:has(div))",
        "div:contains(absent)", "div:contains('01')", "div:contains('10')", "div:only-child",
        "div:empty", "div:has(+ p)", ":has(:is(p div))",
    ),
    "items": (
        "li ~ li ~ li", "p ~ li", "li + li + li", "li:nth-child(2n)", "li:nth-last-child(2n)",
        "li:nth-last-child(100)", "li:nth-last-child(2n of :has(b))", "li:nth-last-of-type(3n)",
        "li:has(~ p)", "li:has(~ li ~ p)", "li:has(~ p) b", "ul:has(p) li", "ul:has(> p) > li",
        "ul:contains(absent) li", ":nth-child(2n of p ~ li)",
    ),
    "custom_names": (
        ":first-of-type", ":last-of-type", ":only-of-type", ":nth-of-type(2)",
        ":nth-last-of-type(2n)",
    ),
    "wide_tag_and_many_links": ("[id] > a", ".absent a", "div:not([id]) a"),
}  # fmt: skip


def selector_cases() -> Iterator[Case]:
    for shape, selectors in SELECTORS.items():
        for selector in selectors:
            for call in (select, search):
                run = partial(call, selector=selector)
                name = f"{call.__name__} {selector}"
                yield Case("selectors", shape, name, partial(own_page, shape), run)


# Handlers and node methods, each of which could cost as much as the page for every node.


def set_attribute(element: Element) -> None:
    element["seen"] = "1"


def edit_descendants(element: Element) -> None:
    for inner in element.select("div, li"):
        set_attribute(inner)


def with_document(use: Callable[[streamx.Document], object], page: list[bytes]) -> None:
    use(streamx.parse(page))


HANDLERS = {
    "UNWRAP": UNWRAP,
    "return UNWRAP": lambda node: UNWRAP,
    "return a wrapper": lambda node: Element("section", children=[node]),
    "return a renamed copy": lambda node: Element("section", node.attrs, node.children),
    "return a list": lambda node: ["(", node, ")"],
    "set an attribute": watch(set_attribute),
    "append markup": watch(lambda node: node.append(streamx.Markup("<hr>"))),
    "read the parent": watch(lambda node: node.parent.name),
}
METHODS = {
    "text": lambda document: (document.text, document.get_text(" ", strip=True)),
    "xml": lambda document: document.xml,
    "to_dict": lambda document: document.to_dict(),
    "to_lxml": lambda document: document.to_lxml(),
    "copy": copy.deepcopy,
    "pickle": lambda document: pickle.loads(pickle.dumps(document)),
    "find_all": lambda document: document.find_all(True, string="absent"),
    "find by function": lambda document: document.find(lambda node: node.name == "a"),
    "line of each": lambda document: [node.line for node in document.descendants],
    "edit each": edit_descendants,
    "remove each": lambda document: [node.remove() for node in document.select("div, li")],
    "closest": lambda document: document.select("a")[-1].closest("p div"),
}
SETS = {
    "links": lambda: sets.links(ignore),
    "text": lambda: sets.text(ignore),
    "tables": lambda: sets.tables(ignore),
    "declutter": sets.declutter,
}


def handler_cases() -> Iterator[Case]:
    for shape in ("deep_texts", "items"):
        make = partial(own_page, shape)
        for name, handler in HANDLERS.items():
            handlers = {"div, li": handler}
            yield Case("handlers", shape, name, make, partial(parse, handlers=handlers))
            run = partial(rewrite, handlers=handlers, parent_first=True)
            yield Case("handlers", shape, f"{name}, parent first", make, run)
        run = partial(parse, handlers={"body": watch(edit_descendants)})
        yield Case("handlers", shape, "edit each descendant", make, run)
        for name, use in METHODS.items():
            yield Case("nodes", shape, name, make, partial(with_document, use))
    for shape in ("deep_texts", "deep_tables", "deep_lists", "deep_then_links"):
        for name, new_set in SETS.items():
            run = partial(lambda new_set, page: streamx.scan(page, new_set()), new_set)
            yield Case("handlers", shape, f"the {name} set", partial(own_page, shape), run)
    for field in ("a", "p", "::attr(id)"):
        rules = {"each": "div", "fields": {"value": field}}
        run = partial(lambda rules, page: sum(1 for _ in streamx.extract_all(page, rules)), rules)
        yield Case(
            "handlers", "deep_blocks", f"each div, {field}", partial(own_page, "deep_blocks"), run
        )


# Small inputs that stand for huge ones.


def nested_entities(use: str, size: int) -> bytes:
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    return f'<!DOCTYPE r [<!ENTITY e0 "lol">{levels}]><r>{" " * size}{use}</r>'.encode()


def repeated_entity(use: str, size: int) -> bytes:
    declarations = f'<!ENTITY e "{"x" * (size // 2)}"><!ATTLIST d k CDATA "&e;">'
    return f"<!DOCTYPE r [{declarations}]><r>{use * (size // 2 // len(use))}</r>".encode()


def deep_xml(size: int) -> bytes:
    return b"<r xmlns:n='u'>" + b"<p n:k='v'>x" * (size // 16) + b"</p>" * (size // 16) + b"</r>"


def scan_xml(document: bytes) -> None:
    streamx.sax(cut(document), {".startElement": ignore, ".text": ignore}, parser="xml")


def compressed_run(compress: Callable[[bytes], bytes], opening: bytes, size: int) -> bytes:
    """A token that never ends, 100 times `size` long, in members that a reader joins."""
    return compress(opening) + compress(b"x" * size) * 100


def from_file(name: str, use: Callable[[Path], object], data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(data)
        use(path)


def yaml_aliases(level: str, size: int) -> bytes:
    """A rule file is a hundredth of a page."""
    levels = [f"a{n + 1}: &a{n + 1} {level.format(n)}\n" for n in range(size // 100 // 30 + 30)]
    return f"a0: &a0 {{css: p}}\n{''.join(levels)}".encode()


def bomb_cases() -> Iterator[Case]:
    refused = partial(Case, "bombs", may_raise=(LimitError,), must_raise=True)
    for use in ("&e12;", "<p k='&e12;'/>"):
        yield refused("nested entities", use, partial(nested_entities, use), scan_xml)
    for use in ("&e;", "<p k='&e;'/>", "<d/>"):
        yield refused("one long entity", use, partial(repeated_entity, use), scan_xml)
    for suffix, module in {"gz": gzip, "bz2": bz2, "xz": lzma}.items():
        for opening in (b"<p>", b"<!--"):
            limits = streamx.Limits(token=1 << 20)
            run = partial(from_file, f"page.{suffix}", partial(streamx.parse, limits=limits))
            make = partial(compressed_run, module.compress, opening)
            yield refused(f"{suffix} file", opening.decode(), make, run)
    for level in ("[*a{0}, *a{0}]", "{{<<: [*a{0}, *a{0}]}}"):
        run = partial(from_file, "rules.yaml", streamx.compile_rules)
        make = partial(yaml_aliases, level)
        yield refused("YAML aliases", level.format(""), make, run, may_raise=(streamx.RuleError,))


def xml_cases() -> Iterator[Case]:
    yield Case("XML", "deep", "sax", deep_xml, scan_xml)
    for name, handler in HANDLERS.items():
        run = partial(streamx.rewrite, handlers={"p p": handler}, parser="xml")
        # These search the subtree or the ancestors for prefixes: see docs/reliability.md.
        if name not in ("return a wrapper", "return a renamed copy", "append markup"):
            yield Case("XML", "deep", name, deep_xml, run)


def many_small_pages(call: Callable[[bytes], object], count: int) -> None:
    peaks = []
    for _ in range(2):
        for number in range(count // 2):
            call(b"<p id=%d><n-%d>text" % (number, number))
        peaks.append(peak_megabytes())
    expect(round(peaks[1] - peaks[0]), 0)


def small_page_cases() -> Iterator[Case]:
    handlers = streamx.HandlerSet({"p": lambda p: p.parent})
    for call in (streamx.parse, partial(streamx.scan, handlers=handlers)):
        name = "parse" if call is streamx.parse else "scan"
        run = partial(many_small_pages, call)
        yield Case("small pages", "2 for each 5 bytes", name, lambda size: size * 2 // 5, run)


def all_cases() -> Iterator[Case]:
    if SHARED_SHAPES.exists():
        shared = runpy.run_path(str(SHARED_SHAPES))
        for shape in shared["SHAPES"]:
            make = partial(lambda shape, size: list(shared["generate"](shape, size)), shape)
            yield from shape_cases("shared shapes", shape, make)
    for shape in OWN["SHAPES"]:
        yield from shape_cases("own shapes", shape, partial(own_page, shape))
    yield from selector_cases()
    yield from handler_cases()
    yield from xml_cases()
    yield from bomb_cases()
    yield from small_page_cases()
