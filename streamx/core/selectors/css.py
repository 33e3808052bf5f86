"""Translates CSS selectors, as parsed by cssselect2, into tests."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import tinycss2  # type: ignore[import-untyped]
from cssselect2 import parser  # type: ignore[import-untyped]
from tinycss2.nth import parse_nth  # type: ignore[import-untyped]

from streamx.core.base.errors import SelectorError
from streamx.core.selectors import model, ops
from streamx.core.selectors.model import Test

_DEEPEST = 200  # The evaluator recurses over a selector, though never over a document.
_COMPARISONS = {
    None: ops.EXISTS,
    "=": ops.EQUALS,
    "~=": ops.HAS_WORD,
    "|=": ops.DASH_PREFIX,
    "^=": ops.PREFIX,
    "$=": ops.SUFFIX,
    "*=": ops.SUBSTRING,
}
# https://html.spec.whatwg.org/multipage/semantics-other.html#case-sensitivity-of-selectors
_CASELESS_ATTRIBUTES = """accept accept-charset align alink axis bgcolor charset checked clear
    codetype color compact declare defer dir direction disabled enctype face frame hreflang
    http-equiv lang language link media method multiple nohref noresize noshade nowrap readonly rel
    rev rules scope scrolling selected shape target text type valign valuetype vlink"""
_CASELESS = frozenset(_CASELESS_ATTRIBUTES.split())

# https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes
_HTML = ":not(svg|*, math|*)"
_CONTROLS = ":is(button, input, select, textarea, fieldset)"
_FIELDS = f":is(input, select, textarea){_HTML}"
_NEVER_REQUIRED = """input:is([type=hidden], [type=range], [type=color], [type=submit],
    [type=image], [type=reset], [type=button])"""
_LINK = ":is(a, area):is([href]:not(math|*, svg|area), svg|a[xlink|href])"
_LIST_BOX = ", ".join(f"[size^='{size}']" for size in range(2, 20))
# `:owner(s)` is for these definitions alone: the nearest ancestor that is one of these matches `s`.
_OWNERS = f":is(select, optgroup, option, datalist){_HTML}"
_OPTION = f"option{_HTML}:owner(select, optgroup:owner(select))"
_SELECTED = f"{_OPTION}[selected]"
_CHOOSABLE = f"{_OPTION}:not([disabled], :owner(optgroup[disabled]))"
_BEFORE_SELECTED = f":has(~ {_SELECTED}, ~ * {_SELECTED})"
_HOLDS_CHOOSABLE = f":is({_CHOOSABLE}, :has({_CHOOSABLE}))"
_SINGLE = "select:not([multiple])"
_IN_SINGLE = f":owner({_SINGLE}, optgroup:owner({_SINGLE}))"
# A stream decides an ancestor's test at its start tag, so only a possible ancestor may look ahead.
_IN_OVERRULED = f"{_SINGLE} :has({_SELECTED}){_BEFORE_SELECTED} *"
_IN_DISABLED_SET = f"""{_CONTROLS}:is(fieldset[disabled]{_HTML} > *,
    fieldset[disabled]{_HTML} > :not(legend:first-of-type) *)"""
_DISABLED_SELECT = f"select:is([disabled], {_IN_DISABLED_SET})"
_DEFINED_IN_CSS = {
    "first-child": ":nth-child(1)",
    "last-child": ":nth-last-child(1)",
    "only-child": ":nth-child(1):nth-last-child(1)",
    "first-of-type": ":nth-of-type(1)",
    "last-of-type": ":nth-last-of-type(1)",
    "only-of-type": ":nth-of-type(1):nth-last-of-type(1)",
    "any-link": _LINK,
    "link": _LINK,
    # Without `multiple`, the last selected option counts, or else the first that can be chosen.
    "checked": f""":is(input, option){_HTML}:is(input:is([type=checkbox], [type=radio])[checked],
        option[selected]:not({_IN_SINGLE}:is({_BEFORE_SELECTED}, {_IN_OVERRULED})),
        select:not([multiple], {_LIST_BOX}, :has({_SELECTED})) {_CHOOSABLE}:not(
            {_SINGLE} {_HOLDS_CHOOSABLE} ~ *, {_SINGLE} {_HOLDS_CHOOSABLE} ~ * *))""",
    "disabled": f""":is({_CONTROLS}, optgroup, option){_HTML}:is([disabled], {_IN_DISABLED_SET},
        :is(optgroup, option):owner({_DISABLED_SELECT}),
        option:owner(optgroup:is([disabled], :owner({_DISABLED_SELECT}))))""",
    "enabled": f":is({_CONTROLS}, optgroup, option){_HTML}:not(:disabled)",
    "required": f"{_FIELDS}[required]:not({_NEVER_REQUIRED})",
    "optional": f"{_FIELDS}:not(:required)",
}
# https://html.spec.whatwg.org/multipage/dom.html#language
# `xml:lang` means nothing on an HTML element outside XML, and there `[*|lang]` misses it too.
_XML_LANG = r"[xml\:lang]:is(:not(html|*), [*|lang]:not([lang]))"
_LANGUAGE_CARRIERS = {"xml:lang": _XML_LANG, "lang": f"[lang]:not(math|*, {_XML_LANG})"}
_NTH = {
    "nth-child": (ops.BEFORE, False),
    "nth-last-child": (ops.AFTER, False),
    "nth-of-type": (ops.BEFORE, True),
    "nth-last-of-type": (ops.AFTER, True),
}
_PSEUDO_CLASSES = (*_DEFINED_IN_CSS, "root", "scope", "empty")
_LOGICAL = ("is", "where", "not", "has")
_FUNCTIONS = (*_NTH, *_LOGICAL, "contains", "lang")
_KNOWN_PREFIXES = ("html", "svg", "math")
_ANY_ELEMENT = model.all_of(())


class _Prefixes(dict[str, str]):
    """No prefix needs declaring: each stands for itself."""

    def get(self, prefix: Any, default: Any = None) -> Any:
        return prefix

    def __bool__(self) -> bool:
        return True


def compile_css(selector: str) -> Test:
    try:
        tokens = tinycss2.parse_component_value_list(selector + " ;", skip_comments=True)
        if tokens.pop() != ";":
            raise parser.SelectorError(None, "a bracket, quote or comment is not closed")
        _check(tokens)
        _refuse_siblings_of_scope(tokens)
        test = _selector_list(_parse(tokens), _Compound(None, False))
    except parser.SelectorError as error:
        raise _error(selector, *error.args) from None
    except RecursionError:
        raise _error(selector, None, "it is nested too deeply") from None
    if test.depth > _DEEPEST:
        raise _error(selector, None, f"it has more than {_DEEPEST // 2} steps")
    return test


def _error(selector: str, token: Any, problem: str) -> SelectorError:
    position = len(selector)
    if token is not None:
        lines = selector.split("\n")[: token.source_line - 1]
        position = min(sum(len(line) + 1 for line in lines) + token.source_column - 1, position)
    if position == 0 and selector[:1] in (">", "+", "~"):
        way = "write ':scope > ...'" if selector[0] == ">" else "use find_next_sibling()"
        problem += f" (to start from a node, {way})"
    if problem.startswith("expected attribute value"):
        problem += ' (put it in quotes, as in [width="100"])'
    return SelectorError(selector, position, problem.rstrip("."))


def _parse(tokens: Sequence[Any], relative: bool = False) -> list[Any]:
    try:
        return list(parser.parse(tokens, _Prefixes(), relative=relative))
    except AttributeError:  # cssselect2 reads past the end after a final `|`.
        raise parser.SelectorError(None, "expected a name after '|'") from None


def _check(tokens: Sequence[Any]) -> None:
    """Raise, with the position, for syntax that cssselect2 would ignore or not validate."""
    for before, token in zip([None, *tokens], tokens, strict=False):
        if before != ":":
            continue
        if token == ":":
            problem = "a pseudo-element selects no element. For ::text and ::attr(), use values()"
            raise parser.SelectorError(before, problem)
        if token.type == "ident" and token.lower_value not in _PSEUDO_CLASSES:
            raise parser.SelectorError(before, _unknown(token.lower_value))
        if token.type == "function":
            if token.lower_name not in _FUNCTIONS:
                raise parser.SelectorError(before, _unknown(token.lower_name + "()"))
            if token.lower_name != "contains":
                _check(token.arguments)
            if token.lower_name in _LOGICAL and (token.arguments or token.lower_name != "is"):
                _parse(token.arguments, token.lower_name == "has")


def _refuse_siblings_of_scope(tokens: Sequence[Any]) -> None:
    """A search stays inside its scope, so `:scope + dd` could never match."""
    is_at_scope = False
    for before, token in zip([None, *tokens], tokens, strict=False):
        if is_at_scope and token in ("+", "~"):
            raise parser.SelectorError(
                token,
                "a search finds nothing outside :scope (for a node's siblings, use "
                "find_next_sibling(), or select from its parent)",
            )
        if token.type == "whitespace":
            continue
        if token in (",", ">") or (before is not None and before.type == "whitespace"):
            is_at_scope = False
        is_at_scope |= before == ":" and token.type == "ident" and token.lower_value == "scope"


def _unknown(name: str) -> str:
    import difflib

    known = [*_PSEUDO_CLASSES, *(function + "()" for function in _FUNCTIONS)]
    close = difflib.get_close_matches(name, known, 1)
    hint = f"; did you mean ':{close[0]}'?" if close else f"; write a prefix as 'prefix|{name}'"
    return f"':{name}' is no pseudo-class that a page can answer without a browser{hint}"


class _Compound:
    """The state that the tests of one compound selector share."""

    def __init__(self, name: Test | None, is_awaited: bool) -> None:
        self.name = name
        self.is_awaited = is_awaited


def _selector_list(selectors: Sequence[Any], outer: _Compound) -> Test:
    return model.any_of(_complex(selector.parsed_tree, outer) for selector in selectors)


def _complex(tree: Any, outer: _Compound) -> Test:
    if not isinstance(tree, parser.CombinedSelector):
        return _compound(tree, outer)
    left = _complex(tree.left, _Compound(None, False))
    if tree.combinator == "~":
        relation = model.position(ops.BEFORE, left, 1, 2)
    else:
        op = {" ": ops.ANCESTOR, ">": ops.PARENT, "+": ops.PREVIOUS}[tree.combinator]
        relation = model.relation(op, left)
    return model.all_of([_compound(tree.right, outer), relation])


def _relative(combinator: str, tree: Any) -> Test:
    """`:has(a > b)` reads forwards: a descendant `a` that has a child `b`."""
    rest: list[Test] = []
    while isinstance(tree, parser.CombinedSelector):
        step = model.all_of([_compound(tree.right, _Compound(None, False)), *rest])
        rest = [_forward(tree.combinator, step)]
        tree = tree.left
    return _forward(combinator, model.all_of([_compound(tree, _Compound(None, False)), *rest]))


def _forward(combinator: str, inner: Test) -> Test:
    if combinator == "~":
        return model.position(ops.AFTER, inner, 1, 2)
    return model.relation({" ": ops.DESCENDANT, ">": ops.CHILD, "+": ops.NEXT}[combinator], inner)


def _compound(tree: Any, outer: _Compound) -> Test:
    prefix = name = None
    others = []
    for simple in tree.simple_selectors:
        if isinstance(simple, parser.NamespaceSelector):
            prefix = simple.namespace
        elif isinstance(simple, parser.LocalNameSelector):
            name = simple.local_name
        else:
            others.append(simple)
    alternatives = []
    for name_test in _name_tests(prefix, name):
        compound = outer
        if name is not None:
            compound = _Compound(name_test, name.lower() in ("html", "body"))
        alternatives.append(model.all_of([name_test, *(_simple(s, compound) for s in others)]))
    return model.any_of(alternatives)


def _name_tests(prefix: str | None, name: str | None) -> list[Test]:
    """HTML has no prefixes, so there `o|p` has to find the element whose whole name is `o:p`."""
    local = [] if name is None else [model.named(name)]
    namespace = [] if prefix is None else [model.named(prefix, ops.NAMESPACE)]
    in_namespace = model.all_of([*namespace, *local])
    if not prefix or name is None:
        return [in_namespace]
    as_written = model.named(f"{prefix}:{name}")
    return [in_namespace, as_written] if prefix in _KNOWN_PREFIXES else [as_written]


def _simple(simple: Any, compound: _Compound) -> Test:
    awaited = compound.is_awaited
    match simple:
        case parser.IDSelector():
            return model.attribute("id", ops.EQUALS, simple.ident, ops.IN_QUIRKS, False, awaited)
        case parser.ClassSelector():
            word = simple.class_name
            return model.attribute("class", ops.HAS_WORD, word, ops.IN_QUIRKS, False, awaited)
        case parser.AttributeSelector():
            return _attribute(simple, awaited)
        case parser.NegationSelector():
            return model.relation(ops.NOT, _selector_list(simple.selector_list, compound))
        case parser.RelationalSelector():
            return model.any_of(
                _relative(member.combinator, member.selector.parsed_tree)
                for member in simple.selector_list
            )
        case parser.PseudoClassSelector():
            return _pseudo_class(simple.name, compound)
        case parser.FunctionalPseudoClassSelector():
            return _function(simple.name, simple.arguments, compound)
    return _selector_list(simple.selector_list, compound)


def _attribute(simple: Any, is_awaited: bool) -> Test:
    name = f"{simple.namespace}:{simple.name}" if simple.namespace else simple.name
    folding = {False: ops.ALWAYS, True: ops.NEVER}.get(simple.case_sensitive)
    if folding is None:
        folding = ops.IN_HTML if simple.lower_name in _CASELESS else ops.NEVER
    comparison = _COMPARISONS[simple.operator]
    any_prefix = simple.namespace is None
    return model.attribute(name, comparison, simple.value or "", folding, any_prefix, is_awaited)


_compiled = cache(compile_css)


@cache
def _definition(name: str) -> list[Any]:
    return _parse(tinycss2.parse_component_value_list(_DEFINED_IN_CSS[name]))


def _pseudo_class(name: str, compound: _Compound) -> Test:
    if name == "empty":
        return model.relation(ops.NOT, model.holding_text(ops.CHILD, "", _ANY_ELEMENT))
    if name in ("root", "scope"):
        return model.relation(ops.ROOT if name == "root" else ops.SCOPE)
    return _selector_list(_definition(name), compound)


def _function(name: str, arguments: list[Any], compound: _Compound) -> Test:
    if name == "contains":
        words = [token for token in arguments if token.type != "whitespace"]
        if not words:
            raise parser.SelectorError(None, "expected a text in :contains()")
        if words[0].type == "string" and len(words) > 1:
            raise parser.SelectorError(
                words[1],
                ":contains() takes one text, and keeps its case (for several texts or spellings, "
                'write :is(:contains("tea"), :contains("Tea")))',
            )
        is_one = len(words) == 1 and words[0].type in ("string", "ident")
        text = words[0].value if is_one else tinycss2.serialize(arguments).strip()
        in_one_node = model.holding_text(ops.DESCENDANT, text, None)
        return model.holding_text(ops.CONTAINS, text, in_one_node)
    if name == "lang":
        return _language(list(_languages(arguments)))
    if name == "owner":
        wanted = _selector_list(_parse(arguments), _Compound(None, False))
        return model.relation(ops.NEAREST, _compiled(_OWNERS), (wanted,))
    return _nth(name, arguments, compound)


def _languages(arguments: list[Any]) -> Iterator[str]:
    for token in [token for token in arguments if token.type != "whitespace"] or [None]:
        if token is not None and token.type in ("string", "ident") and "*" not in token.value:
            yield token.value
        elif token != ",":
            raise parser.SelectorError(token, "expected a language, such as :lang(en)")


def _language(wanted: list[str]) -> Test:
    carriers = {name: _compiled(css) for name, css in _LANGUAGE_CARRIERS.items()}
    is_wanted = model.any_of(
        model.all_of(
            [model.attribute(name, ops.DASH_PREFIX, language, ops.ALWAYS, False, False), carrier]
        )
        for name, carrier in carriers.items()
        for language in wanted
    )
    declares = model.any_of(carriers.values())
    inherits = [
        model.relation(ops.NOT, declares),
        model.relation(ops.NEAREST, declares, (is_wanted,)),
    ]
    return model.any_of([is_wanted, model.all_of(inherits)])


def _nth(name: str, arguments: list[Any], compound: _Compound) -> Test:
    op, of_type = _NTH[name]
    formula, among = arguments, None
    for at, token in enumerate(arguments):
        if token.type == "ident" and token.lower_value == "of" and not of_type:
            formula = arguments[:at]
            among = _selector_list(_parse(arguments[at + 1 :]), _Compound(None, False))
            break
    try:
        a, b = parse_nth(formula)
    except (TypeError, StopIteration, AttributeError):
        place = arguments[0] if arguments else None
        raise parser.SelectorError(place, f"expected a formula such as 2n+1 in :{name}()") from None
    if of_type and compound.name is not None:
        return model.position(op, compound.name, a, b)
    position = model.position(op, among, a, b, of_type)
    return position if among is None else model.all_of([among, position])
