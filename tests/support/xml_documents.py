"""Generates XML documents with namespaces and entities. Two in five are damaged."""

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
