"""Lists the nodes of an XML document as expat reads them, and as streamx does."""

from xml.parsers import expat

import streamx


def by_expat(data):
    parser = expat.ParserCreate("utf-8", namespace_separator="\x01")
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.namespace_prefixes = True
    nodes, declarations, path = [], {}, []
    growing = None

    def add(kind, *details):
        nonlocal growing
        nodes.append([len(path), parser.CurrentLineNumber, kind, *details])
        growing = nodes[-1] if kind in ("#text", "#cdata-section") else None

    def split(name):
        namespace, local, prefix = (
            [*name.split("\x01"), ""][:3] if "\x01" in name else ("", name, "")
        )
        return f"{prefix}:{local}" if prefix else local, namespace

    def declare(prefix, namespace):
        declarations[f"xmlns:{prefix}" if prefix else "xmlns"] = namespace or ""

    def start(name, values):
        add(*split(name), [*declarations.items(), *((split(k)[0], v) for k, v in values.items())])
        declarations.clear()
        path.append(name)

    def end(name=None):
        nonlocal growing
        growing = None
        if name:
            path.pop()

    def characters(text):
        if growing is None:
            add("#text", "")
        growing[-1] += text

    def listen():
        parser.CommentHandler = lambda data: add("#comment", data)
        parser.ProcessingInstructionHandler = lambda target, data: add("?", target, data)

    def stop_listening(*doctype):
        parser.CommentHandler = parser.ProcessingInstructionHandler = None

    listen()
    parser.StartDoctypeDeclHandler = stop_listening
    parser.EndDoctypeDeclHandler = listen
    parser.StartNamespaceDeclHandler = declare
    parser.StartElementHandler = start
    parser.EndElementHandler = parser.EndCdataSectionHandler = end
    parser.StartCdataSectionHandler = lambda: add("#cdata-section", "")
    parser.CharacterDataHandler = characters
    parser.Parse(data, True)
    return nodes


def described(parent, depth=0):
    for child in parent.children:
        if isinstance(child, streamx.Element):
            yield [depth, child.line, child.name, child.namespace, list(child.attrs.items())]
            yield from described(child, depth + 1)
        elif isinstance(child, streamx.ProcessingInstruction):
            yield [depth, child.line, "?", child.target, child.data]
        elif not isinstance(child, streamx.Doctype):
            yield [depth, child.line, child.name, child.data]


def by_streamx(source):
    try:
        return list(described(streamx.parse(source, parser="xml", encoding="utf-8", strict=True)))
    except streamx.ParseError as error:
        return error.code, error.line, error.column
