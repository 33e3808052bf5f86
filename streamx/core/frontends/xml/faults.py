"""The code and the advice for each fault in an XML document."""

import re
from typing import NamedTuple


class Fault(NamedTuple):
    code: str
    advice: str


class Malformed(Exception):
    """A fault that ends the parse. The front end turns it into a `ParseError` with a place.

    `at` is an offset in the input. Without one, the fault is at the start of the current token.
    """

    def __init__(self, fault: Fault, at: int = -1) -> None:
        self.fault = fault
        self.at = at


# The faults that are repaired, unless the parse is strict.
BARE_AMPERSAND = Fault("invalid-token", "an '&' starts no reference: write it as &amp;")
CONTROL_CHARACTER = Fault("invalid-token", "XML does not allow this control character")
CONTROL_REFERENCE = Fault(
    "reference-to-invalid-character-number", "XML does not allow this control character"
)
SURROGATE_PAIR = Fault(
    "reference-to-invalid-character-number", "one character is written as a surrogate pair"
)
UNBOUND_PREFIX = Fault("unbound-prefix", "no xmlns attribute declares the prefix")
BROKEN_DECLARATION = Fault("syntax-error", "a declaration in the DTD is not well-formed")
ANOTHER_DOCUMENT = Fault("junk-after-document-element", "another document starts here")


def html_entity(reference: bytes) -> Fault:
    return Fault("undefined-entity", f"HTML's entity {reference.decode()} is not declared")


# The faults that always end the parse.
NO_END = Fault("no-element-found", "the input ends before a root element does: get a whole copy")
UNCLOSED_TOKEN = Fault("unclosed-token", "the input ends inside markup: get a whole copy")
UNCLOSED_CDATA = Fault("unclosed-cdata-section", "the input ends inside it: get a whole copy")
MISMATCHED_TAG = Fault("mismatched-tag", "it does not close the innermost open element")
BAD_TAG = Fault(
    "invalid-token",
    "a tag holds a name and attributes such as a=\"1\", and any other '<' is written as &lt;",
)
BAD_COMMENT = Fault("invalid-token", "'--' may only end a comment")
BAD_INSTRUCTION = Fault("invalid-token", "a processing instruction starts with a name and a space")
BAD_MARKUP = Fault("invalid-token", "here, '<!' may only start a comment or a CDATA section")
BAD_COLON = Fault("invalid-token", "a colon belongs only between the prefix and the name in a tag")
STRAY_CDATA_END = Fault("invalid-token", "write ']]>' as ]]&gt;")
BAD_CHARACTER_NUMBER = Fault(
    "reference-to-invalid-character-number", "no character has this number: correct it"
)
BEFORE_ROOT = Fault("syntax-error", "only comments and declarations may precede the root element")
AFTER_ROOT = Fault("junk-after-document-element", "it stands outside the root element")
MISPLACED_DECLARATION = Fault(
    "xml-or-text-declaration-not-at-start-of-entity",
    "an XML declaration belongs at the very start of a document",
)
DUPLICATE_ATTRIBUTE = Fault("duplicate-attribute", "the tag has this attribute twice: remove one")
SAME_ATTRIBUTE = Fault("duplicate-attribute", "two prefixes stand for one namespace: remove one")
EMPTY_NAMESPACE = Fault("must-not-undeclare-prefix", "give the prefix a namespace")
NUL_IN_NAMESPACE = Fault("invalid-token", "a namespace holds the character NUL: remove it")
RESERVED_PREFIX = Fault(
    "reserved-prefix", "the prefixes xml and xmlns and their namespaces are fixed: use another"
)
UNBALANCED_ENTITY = Fault(
    "asynchronous-entity", "markup that starts in an entity must end in that entity"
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
OTHER_ENCODING = Fault(
    "encoding-specified-in-xml-declaration-is-incorrect",
    "this document is not in the encoding of the first one in the file: split the file here",
)


def not_closing(element: str) -> Fault:
    return Fault(MISMATCHED_TAG.code, f"it does not close {element}, the innermost open element")


def cut_inside(element: str) -> Fault:
    return Fault(NO_END.code, f"the input ends inside {element}: get a whole copy")


def from_expat(message: str) -> Fault:
    code = "invalid-token" if "invalid token" in message else re.sub(r"\W+", "-", message.lower())
    return Fault(code.strip("-"), "correct the declaration")


def undecodable(encoding: str) -> Fault:
    return Fault("undecodable-byte", f"the input is not {encoding}: pass the right encoding=")


def undefined_entity(reference: bytes) -> Fault:
    return Fault(
        "undefined-entity",
        f"{reference[:80].decode('utf-8', 'replace')} is not declared in the document: name the "
        "file that declares it with dtd=, or pass validate=True to read the document's own DTD",
    )


def external_entity(system_id: str) -> Fault:
    return Fault(
        "external-entity",
        f"{system_id!r} is not read: if you trust the document, pass validate=True",
    )


def undefined_parameter(reference: bytes) -> Fault:
    return Fault(
        "undefined-entity",
        f"{reference[:80].decode('utf-8', 'replace')} is not declared, and the files that a DTD "
        "names are not read: join them into one file, or pass validate=True",
    )
