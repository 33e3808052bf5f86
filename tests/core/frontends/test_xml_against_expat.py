"""streamx reads content by itself. Its nodes and errors must be those of expat's own events."""

import random
from xml.parsers import expat

import pytest

import streamx
from support import chunks, sized

NAMES = ["a", "b", "é", "p:a", "q:b", "xml:a"]
KEYS = ["k", "t", "d", "p:k", "q:k", "xml:lang", "xmlns", "xmlns:p", "xmlns:q", "xmlnsx"]
SPACES = [" ", "  ", "\n", "\r\n", "\r", "\t"]
WORDS = [*SPACES, "x", "流", ">", "/", "]", "-", "?", "&amp;", "&lt;", "&#13;", "&#x0020;", "&v;"]
DOCTYPE = """<!DOCTYPE a [<!-- c --><?p?>
<!ENTITY v " 1&#13;&#10;\t&#38;#9;&amp;"><!ENTITY v "second"><!ENTITY none "">
<!ENTITY m "t<b k='&v;' xmlns='urn:m'>\n&v;<![CDATA[&v;&#13;]]></b><!--c&#13;--><?p d&#13;?>&none;">
<!ATTLIST a t NMTOKENS #IMPLIED d CDATA " &v; "><!ATTLIST a t CDATA "late" d CDATA "late">
<!ATTLIST b xmlns:q CDATA "urn:default" t (x|y) " x " q:z CDATA "z">
]>"""
DAMAGE = [*"<>&:;'\"=/!?-]\0 1", "&nope;", "<![CDATA[", "]]>", "xmlns:", "xml"]


def words(rng, choices=WORDS):
    return "".join(rng.choices(choices, k=rng.randrange(5)))


def node(rng, depth):
    kind = rng.randrange(9 if depth < 4 else 5)
    if kind > 4:
        return element(rng, depth + 1)
    text = words(rng)
    return [text, "&m;", f"<![CDATA[{text}]]>", f"<!--{text} -->", f"<?p {text}?>"][kind]


def element(rng, depth, start=""):
    name = rng.choice(NAMES)
    for key in rng.sample(KEYS[:7] if start else KEYS, rng.randrange(4)):
        quote, other = rng.sample("'\"", 2)
        value = rng.choice(["urn:1", "urn:2", words(rng, [*WORDS, other])])
        start += f"{rng.choice(SPACES)}{key}{rng.choice(['=', ' = '])}{quote}{value}{quote}"
    content = "".join(node(rng, depth) for _ in range(rng.randrange(5)))
    start += words(rng, SPACES)
    return (
        f"<{name}{start}>{content}</{name}{words(rng, SPACES)}>" if content else f"<{name}{start}/>"
    )


def document(rng):
    around = [*SPACES, "<!--\r\n-->", "<?p?>", "<?p\r\n d ?>"]
    root = element(rng, 0, " xmlns:p='urn:p' xmlns:q='urn:q'")
    if rng.random() < 0.5:
        root = DOCTYPE + root
    else:
        root = root.replace("&v;", "&quot;").replace("&m;", "&apos;")
    markup = "<?p?>" + words(rng, around) + root + words(rng, around)
    if rng.random() < 0.4:
        at = rng.randrange(len(markup))
        markup = markup[:at] + rng.choice(DAMAGE) + markup[at + rng.randrange(3) :]
    return markup.encode()


def by_expat(data):
    parser = expat.ParserCreate(namespace_separator="\x01")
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
        return list(described(streamx.parse(source, parser="xml")))
    except streamx.ParseError as error:
        return error.code, error.line, error.column


@pytest.mark.parametrize("seed", range(4))
def test_generated_documents_are_read_or_refused_as_by_expat(seed):
    rng = random.Random(seed)
    outcomes = set()
    for _ in range(sized(300, 60)):
        data = document(rng)
        found = by_streamx(data)
        assert by_streamx(chunks.of_size(data, rng.randint(1, 20))) == found, data
        try:
            assert found == by_expat(data), data
        except expat.ExpatError:
            assert isinstance(found, tuple), data
        outcomes.add(type(found))
    assert outcomes == {list, tuple}
