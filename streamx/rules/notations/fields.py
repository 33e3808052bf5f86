"""Translating one field to the rule model. Native rules and record classes share this."""

from collections.abc import Sequence

from streamx.core.selectors.endings import Ending
from streamx.rules.formats import native_formats as known_formats
from streamx.rules.model import readers
from streamx.rules.model.extraction import Label
from streamx.rules.model.readers import Value
from streamx.rules.model.shortcuts import Shortcut
from streamx.rules.model.subtrees import Reparsed
from streamx.rules.model.values import (
    CarryScope,
    Converted,
    First,
    FirstOf,
    Format,
    Matches,
    OrDefault,
    is_empty,
)
from streamx.rules.notations import queries

RECORDS = "each record"


def text_field(
    label: Label,
    formats: Sequence[Format],
    many: bool,
    is_raw: bool,
    is_number: bool = False,
    plain_number: str = "",
) -> Value:
    """`plain_number` names the `Shortcut` number that `formats` amount to, if the caller knows."""
    is_raw = is_raw or (bool(formats) and known_formats.needs_raw_text(formats[0]))
    is_number = is_number or (bool(formats) and known_formats.reads_number(formats[0]))
    return _field(label, formats, many, is_raw, is_number, plain_number, False)


def _field(
    label: Label,
    formats: Sequence[Format],
    many: bool,
    is_raw: bool,
    is_number: bool,
    plain_number: str,
    is_markup: bool,
) -> Value:
    text = readers.EmbeddedMarkup() if is_markup else _reader(Ending(), many, is_raw, is_number)
    if label.is_xpath:
        return _xpath_field(label, text, formats, many, is_raw)
    query = queries.read_query(label.selector)
    item = reader = _reader(query.ending, many, is_raw, is_number) if query.ending.name else text
    flattens = many and query.ending.name == "text"
    if formats:
        item = Converted(item, formats, label, flattens)
    find = query.find()
    matches = Matches(label, [find], item, not many, None, flattens)
    number = plain_number or known_formats.plain_number(formats)
    if (number or not formats) and not flattens and query.ending.name in ("", "text", "attr"):
        matches.shortcut = Shortcut(find, reader, number, many, query.is_own_attribute())
    if many:
        return matches
    if query.ending.name == "exists":
        return OrDefault(First(matches), label, False, False)
    return First(matches)


def record_field(label: Label, record: Value, many: bool, until: str | None) -> Value:
    if label.is_xpath:
        if until is not None:
            raise ValueError("`until` needs a CSS selector for the start of the run, not XPath.")
        value = _xpath_field(label, record, (), many, False)
        return CarryScope(value) if many else value
    matches = records(label, record, until, not many)
    return CarryScope(matches) if many else First(matches)


def parsed_field(label: Label, formats: Sequence[Format], record: Value, many: bool) -> Value:
    """Return a field whose text, after its formats, is the markup that `record` is read from."""
    markup = _field(label, formats, many, True, False, "", is_markup=not formats)
    value = Reparsed(markup, record, label)
    return CarryScope(value) if many else value


def _xpath_field(
    label: Label, item: Value, formats: Sequence[Format], many: bool, is_raw: bool
) -> Value:
    from streamx.rules.model.xpath_values import XPathValue

    value: Value = XPathValue(label, item, many, is_raw, bool(formats))
    if formats:
        value = Converted(value, formats, label, many)
    # Without `each`, `:scope` is the root element, so the whole page is held for the expression.
    matches = Matches(label, [queries.read_query(":scope").find()], value, not many, None, many)
    return matches if many else First(matches)


def records(label: Label, record: Value, until: str | None, only_first: bool = False) -> Matches:
    query = queries.read_elements(label.selector)
    return Matches(label, [query.find()], record, only_first, queries.run_end(query, until))


def first_of(options: Sequence[Value]) -> Value:
    # Only the last `::exists` may say False, or those after it would never be tried.
    earlier = [each.parts()[0] if isinstance(each, OrDefault) else each for each in options[:-1]]
    return FirstOf([*earlier, options[-1]], is_empty) if earlier else options[0]


def context_selector(selector: str) -> str:
    """Return the selector for a context field, in which `title` must not match an SVG's title."""
    return "title:not(svg|*)" if selector.strip() in ("title", "title::text") else selector


def _reader(ending: Ending, many: bool, is_raw: bool, is_number: bool) -> Value:
    match ending.name:
        case "" | "text" if is_number and not (many and ending.name):
            return readers.NumberText(ending.is_deep or not ending.name)
        case "attr":
            return readers.Attribute(ending.attribute)
        case "text" if many:
            return readers.TextNodes(is_raw, ending.is_deep)
        case "text":
            return readers.Text(is_raw, ending.is_deep)
        case "html" | "outer-html":
            return readers.Html(ending.name == "outer-html")
        case "exists":
            return readers.Constant(True)
    return readers.Text(is_raw, True)
