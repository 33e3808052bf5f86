"""The classes that the build hides from the garbage collector must be in no reference cycle.

A cycle through one of them would never be freed. Their declarations show what the typed attributes
can refer to; what lists, dicts and untyped attributes hold is checked on live objects.
"""

import ast
import copy
import gc
import graphlib
import pickle
import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

import streamx

ROOT = Path(__file__).parents[1]
_TRANSLATING = (ROOT / "compiling" / "translating.py").read_text("utf-8")
PREFIXES = ast.literal_eval(re.search(r"(?ms)^_ACYCLIC = (.*?^\))", _TRANSLATING)[1])
DECLARATIONS = {
    path.relative_to(ROOT).with_suffix("").as_posix(): path.read_text("utf-8")
    for path in (ROOT / "streamx").rglob("*.pxd")
}
HIDDEN = {path.replace("/", ".") for path in DECLARATIONS if path.startswith(PREFIXES)}
CLASS = re.compile(r"^cdef class (\w+)(?:\((\w+)\))?:\n((?:(?: .*)?\n)*)", re.M)
ATTRIBUTE = re.compile(r"^ +cdef (?:public |readonly )?(?:\w+\.)?(\w+) [^(\n]*$", re.M)
# A selector's test refers to the tests inside it, which were made before it.
TREES = {"Test"}


@pytest.mark.parametrize("prefix", PREFIXES)
def test_each_prefix_names_a_compiled_module(prefix):
    assert any(path.startswith(prefix) for path in DECLARATIONS)
    assert prefix.endswith("/") or prefix in DECLARATIONS


def test_typed_attributes_never_lead_back_to_a_hidden_class():
    bases, attributes, hidden = {}, {}, set()
    for path, text in DECLARATIONS.items():
        for name, base, body in CLASS.findall(text):
            if name not in hidden:  # Another layer may have a class of the same name.
                bases[name], attributes[name] = base, ATTRIBUTE.findall(body)
            if path.startswith(PREFIXES):
                hidden.add(name)

    def lineage(name):
        return [name, *lineage(bases[name])] if name in bases else []

    refers_to, pending = {}, set(hidden)
    while pending:
        name = pending.pop()
        types = {each for owner in lineage(name) for each in attributes[owner]}
        refers_to[name] = {other for other in bases if types.intersection(lineage(other))}
        pending |= refers_to[name] - refers_to.keys()
    assert "Arena" in refers_to["Element"]
    for name in TREES:
        refers_to[name].remove(name)
    graphlib.TopologicalSorter(refers_to).prepare()  # Raises CycleError, which names the classes.


def in_cycles():
    """Return the class of each live hidden object that can be reached from itself."""
    # Classes, modules and their globals live until exit, so a cycle through them loses nothing.
    lasting = {id(vars(each)) for each in sys.modules.values() if isinstance(each, ModuleType)}
    lasting.add(id(globals()))

    def reaches_itself(start):
        seen, pending = set(), gc.get_referents(start)
        while pending:
            each = pending.pop()
            if each is start:
                return True
            if not (id(each) in seen or id(each) in lasting or isinstance(each, type)):
                seen.add(id(each))
                pending += gc.get_referents(each)
        return False

    hidden = (each for each in gc.get_objects() if type(each).__module__ in HIDDEN)
    return {type(each).__name__ for each in hidden if reaches_itself(each)}


@pytest.fixture
def uncollected():
    """Keep this test's garbage, and leave earlier objects out of `gc.get_objects`."""
    if streamx.COMPILED:
        pytest.skip("only in plain Python can the collector see these objects")
    gc.freeze()
    gc.disable()
    yield
    gc.enable()
    gc.unfreeze()


def test_a_cycle_would_be_found(uncollected):
    element = streamx.parse("<p>").select("p")[0]
    element._cache = {"itself": element}
    assert in_cycles() == {"Element"}


PAGE = """<!doctype html><title>t</title><!-- c --><ul class=a><li id=x><a href=/1>one &amp;</a>
<li><b>two<p>three</b></ul><table>stray<tr><td>4</table><svg><![CDATA[5]]></svg><body late=1>"""
XML = "<?xml version='1.0'?><?pi x?><ul xmlns:n='urn:n'><li n:a='1'><a><![CDATA[x]]></a></li></ul>"
SELECTORS = ("ul > li a", "li:has(a):not(.b) + li", "li:nth-last-child(2)", "[href^='/'], #x")
RULES = {"each": "li", "context": {"page": "title"}, "fields": {"url": "a::attr(href)"}}


@pytest.mark.parametrize(("page", "parser"), [(PAGE, "html"), (XML, "xml")], ids=["html", "xml"])
def test_no_live_object_is_in_a_cycle_during_or_after_a_call(page, parser, uncollected):
    found, kept = set(), []

    def look(node):
        kept.extend([node, node.parent, node.attrs, node.html, node.text])
        found.update(in_cycles())
        return node

    chunks = [page[at : at + 40].encode() for at in range(0, len(page), 40)]
    document = streamx.parse(chunks, dict.fromkeys(SELECTORS, look), parser=parser)
    streamx.scan(chunks, {"li": look, "a": streamx.UNWRAP}, parser=parser)
    streamx.rewrite(chunks, {"li": look}, parser=parser)
    for selector in SELECTORS:
        kept += map(look, streamx.select(chunks, selector, parser=parser))
        kept += map(look, document.select(selector))
    for _ in streamx.extract_all(chunks, RULES, parser=parser):
        found.update(in_cycles())
    kept += document.find_all(lambda element: element.name == "li" and look(element))
    kept += document.find_all("a", href=re.compile("1"), string=re.compile("one"))
    item = document.find("li")
    item["class"] = "edited"
    kept += [copy.copy(item), pickle.loads(pickle.dumps(item)), *document.descendants]
    assert found | in_cycles() == set()
