"""`streamx select --xpath`, which holds each page whole."""

from collections.abc import Iterator
from typing import Any

import streamx
from streamx.batch.inputs.page import Page
from streamx.cli.messages import UsageError
from streamx.core.base.options import Keywords
from streamx.core.nodes.xpath_matches import xpath_matches
from streamx.core.source.chunks import Source
from streamx.core.xpath import codes, scalars
from streamx.core.xpath.compiler import compile_as_written


def check(expression: str, needs_nodes: bool) -> bool:
    """Refuse a bad expression. Return whether it can select elements, which print as markup."""
    query = compile_as_written(expression)
    if needs_nodes and query.kind != codes.NODES:
        raise UsageError("This XPath gives one value, not nodes. Leave out --count and --attr.")
    return query.may_select_elements


def matches(
    expression: str,
    form: str,
    field: str,
    base_url: str | None,
    page: Page,
    source: Source,
    options: Keywords,
) -> Iterator[list[str]]:
    result = xpath_matches(streamx.parse(source, **options), expression)
    if not isinstance(result, list):
        yield [scalars.as_text(result)]
    elif form == "count":
        yield [""] * len(result)
    else:
        values = (_value(node, name, text, form, field, base_url) for node, name, text in result)
        yield [value for value in values if value is not None]


def _value(
    node: Any, attribute: str, text: str | None, form: str, field: str, base_url: str | None
) -> str | None:
    if form == "attribute":
        if text is not None or not isinstance(node, streamx.Element):
            return None
        attribute = field if field in node else field.lower()
        text = node.get(attribute)
    if base_url is not None and (attribute or (text is None and form == "html")):
        from streamx.cli.linking import resolved_values

        element = node.root if isinstance(node, streamx.Document) else node
        return next(iter(resolved_values([element], attribute or None, base_url)), None)
    if attribute:
        return text
    if text is not None:
        return " ".join(text.split()) if form == "text" else text
    printed: str = node.readable_text(collapse=True) if form == "text" else node.html
    return printed
