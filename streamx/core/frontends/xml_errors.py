"""The code and the advice for each fault in an XML document."""

import re
from typing import NamedTuple
from xml.parsers.expat import errors


class Fault(NamedTuple):
    code: str
    advice: str


class Malformed(Exception):
    """A fault whose place is yet to be added."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


_LENIENT = "for markup that is not well-formed, pass parser='html'"
_ADVICE = {
    errors.XML_ERROR_NO_ELEMENTS: "the input ends before a root element does: get a whole copy",
    errors.XML_ERROR_UNCLOSED_TOKEN: "the input ends inside markup: get a whole copy",
    errors.XML_ERROR_UNCLOSED_CDATA_SECTION: "the input ends inside it: get a whole copy",
    errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: "XML has one root: put an element around the rest",
    errors.XML_ERROR_TAG_MISMATCH: f"it does not close the innermost open element; {_LENIENT}",
}

BAD_TOKEN = Fault(
    "invalid-token",
    f"write '&' as &amp; and '<' as &lt;, quote values, and remove control characters; {_LENIENT}",
)
NESTED_ENTITIES = Fault(
    "recursive-entity-reference", "entities refer to themselves, or nest too deeply: flatten them"
)
NESTED_PARAMETERS = Fault(
    "nested-parameter-entity", "it refers to other entities: if you trust it, pass validate=True"
)
LONG_ENTITY_NAME = Fault("entity-name-too-long", "shorten it")
MANY_DECLARATIONS = Fault(
    "too-many-attribute-declarations", "the DTD declares too many for one element: remove some"
)
UNBOUND_PREFIX = Fault("unbound-prefix", "declare the prefix with an xmlns attribute")
UNDECLARED_PREFIX = Fault("must-not-undeclare-prefix", "give the prefix a namespace")
RESERVED_PREFIX = Fault(
    "reserved-prefix", "the prefixes xml and xmlns and their namespaces are fixed: use another"
)
SAME_ATTRIBUTE = Fault("duplicate-attribute", "two prefixes stand for one namespace: remove one")
BAD_COLON = Fault(
    "invalid-token", f"a colon belongs only between the prefix and the name in a tag; {_LENIENT}"
)


def from_expat(message: str) -> Fault:
    if message == errors.XML_ERROR_INVALID_TOKEN:
        return BAD_TOKEN
    code = re.sub(r"\W+", "-", message.lower()).strip("-")
    return Fault(code, _ADVICE.get(message, f"correct it; {_LENIENT}"))


def undecodable(encoding: str) -> Fault:
    return Fault("undecodable-byte", f"the input is not {encoding}: pass the right encoding=")


def undefined_entity(reference: bytes) -> Fault:
    return Fault(
        "undefined-entity",
        f"{reference[:80].decode('utf-8', 'replace') or 'it'} is not declared in the document: "
        "write the character or its number, or pass validate=True to read the document's DTD",
    )


def external_entity(system_id: str | None) -> Fault:
    return Fault(
        "external-entity",
        f"{system_id!r} is not read: if you trust the document, pass validate=True",
    )
