"""WeChat's XML: a root with one level of named values."""

import re
from collections.abc import Mapping
from typing import NoReturn

import streamx
from streamx.server.refusal import Refusal

# XML forbids them, and yet a user can paste one into a message.
_CONTROL = "[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"


def read(body: bytes) -> dict[str, str]:
    try:
        text = re.sub(_CONTROL, " ", body.decode())
        document = streamx.parse([text], {".doctype": _refuse_doctype}, parser="xml", strict=True)
    except (UnicodeDecodeError, streamx.StreamxError) as error:
        raise Refusal(400, "bad-xml", f"The body is not XML in UTF-8: {error}") from None
    return {element.name: element.text for element in document.select("xml:root > *")}


def required(message: Mapping[str, str], name: str) -> str:
    if not message.get(name):
        raise Refusal(400, "bad-message", f"The message has no <{name}> in its root <xml>.")
    return message[name]


def write(values: Mapping[str, str | int]) -> str:
    elements = (f"<{name}>{_content(value)}</{name}>" for name, value in values.items())
    return f"<xml>{''.join(elements)}</xml>"


def _content(value: str | int) -> str:
    if isinstance(value, int):
        return str(value)
    return "<![CDATA[" + re.sub(_CONTROL, " ", value).replace("]]>", "]]]]><![CDATA[>") + "]]>"


def _refuse_doctype(doctype: object) -> NoReturn:
    raise Refusal(400, "bad-xml", "The body has a DOCTYPE. WeChat sends none, and no entities.")
