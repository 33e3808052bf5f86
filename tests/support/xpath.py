"""Seeded documents and XPath expressions, and lxml's answers in a form that can be compared."""

import math

import streamx

NAMESPACES = {"n": "urn:n", "re": "http://exslt.org/regular-expressions"}
AXES = """ancestor ancestor-or-self child descendant descendant-or-self following following-sibling
    parent preceding preceding-sibling self""".split()  # noqa: SIM905
# What each function returns and takes: Nodes, Boolean, Float, String, or Any of them.
FUNCTIONS = {
    "N": ["id(S)", "id(N)"],
    "B": "boolean(A) not(A) true() false() lang('en') starts-with(A,S) contains(A,S)".split(),  # noqa: SIM905
    "F": """count(N) string-length() string-length(S) number() number(A) sum(N) floor(F) ceiling(F)
        round(F)""".split(),  # noqa: SIM905
    "S": """string() string(A) concat(A,S) concat(S,S,S) substring-before(S,S) substring-after(S,S)
        substring(S,F) substring(S,F,F) normalize-space() normalize-space(S) translate(S,S,S) name()
        name(N) local-name() local-name(N) namespace-uri() namespace-uri(N)""".split(),  # noqa: SIM905
}
_TEXTS = ["1", "2", " 3 ", "-1.5", "x", "x  y", "é1", "i2 i5"]
_TESTS = ["a", "b", "c", "*", "*", "*", "node()", "node()", "text()", "n:a", "n:*", "comment()"]
_POSITIONS = ["1", "1", "2", "last()", "last()-1", "position()<3", "position() mod 2=0", "0"]


def document(random, size):
    """Return XML with every kind of node, namespaces, IDs and languages."""
    parts, names = [], []
    for number in range(size):
        roll = random.random()
        if roll < 0.45:
            names.append(random.choice(["a", "a", "b", "b", "c", "p:a", "p:b"]))
            choices = [f"{name}='{random.choice(_TEXTS)}'" for name in ("x", "y", "p:x")]
            choices += [f"xml:id='i{number}'", f"xml:lang='{random.choice(['EN-gb', 'eng'])}'"]
            choices.append(random.choice(["xmlns='urn:n'", "xmlns:p='urn:other'"]))
            parts.append(f"<{names[-1]} {' '.join(random.sample(choices, random.randrange(3)))}>")
        elif roll < 0.72 and names:
            parts.append(f"</{names.pop()}>")
        else:
            form = random.choice(["{}"] * 4 + ["<![CDATA[{}]]>", "<!--{}-->", "<?t {}?>"])
            parts.append(form.format(random.choice(_TEXTS)))
    parts += [f"</{name}>" for name in reversed(names)]
    return f"<a xmlns:p='urn:n'>{''.join(parts)}</a>"


def expression(random, kind="A", depth=3):
    def fill(template):
        return "".join(
            expression(random, part, depth - 1) if part in "NBFSA" else part for part in template
        )

    kind = random.choice("NNBFS") if kind == "A" else kind
    if kind == "N":
        if depth > 0 and random.random() < 0.25:
            position = random.choice(_POSITIONS)
            return fill(random.choice([*FUNCTIONS["N"], "(N | N)", "(N | N)", f"(N)[{position}]"]))
        return _path(random, depth)
    if depth <= 0 or random.random() < 0.15:
        literals = {"B": ["true()", "false()"], "F": ["0", "1", "2", "2.5", ".5"]}
        return random.choice(literals.get(kind) or ["''", *(f"'{text}'" for text in _TEXTS)])
    operators = {
        "B": [f"(A {each} A)" for each in ("or", "and", "=", "=", "!=", "<", "<=", ">", ">=")],
        "F": ["(- F)", *(f"(A {each} F)" for each in ("+", "-", "*", "div", "mod"))],
        "S": ["string(N)"] * 4,
    }
    return fill(random.choice(FUNCTIONS[kind] + operators[kind]))


def _path(random, depth):
    path = random.choice(["", "", ".//", "//", "//", "/"])
    for at in range(random.choice([1, 1, 2, 2, 3])):
        test = random.choice([*_TESTS, "processing-instruction()", "processing-instruction('t')"])
        path += random.choice(["/", "/", "/", "//"]) if at else ""
        path += random.choice([test, *(f"{axis}::{test}" for axis in AXES)])
        while random.random() < 0.3:
            is_position = depth <= 0 or random.random() < 0.5
            inner = random.choice(_POSITIONS) if is_position else expression(random, "A", depth - 1)
            path += f"[{inner}]"
    # libxml2 departs from the standard after an attribute, except on the way up.
    endings = ["/@x", "/@*", "/attribute::n:x", "/@*[2]", "/@*/..", "/@y/ancestor::*[2]", "/.."]
    return path + random.choice(endings + [""] * 12)


class Pair:
    """The same tree in streamx and in lxml. In answers, a node is its number in document order."""

    def __init__(self, ours, theirs):
        self.theirs = list(theirs.iter())
        kinds = (streamx.Element, streamx.Comment, streamx.ProcessingInstruction)
        self.ours = [node for node in [ours, *ours.descendants] if isinstance(node, kinds)]
        assert len(self.ours) == len(self.theirs)
        sides = (self.ours, self.theirs)
        self._numbers = {id(node): number for side in sides for number, node in enumerate(side)}

    def answers(self, path, at=0):
        """Return streamx's answer and lxml's, from the node with this number."""
        return [
            self._comparable(side[at].xpath(path, namespaces=NAMESPACES))
            for side in (self.ours, self.theirs)
        ]

    def _comparable(self, answer):
        if isinstance(answer, list):  # lxml leaves the document out.
            kept = [each for each in answer if not isinstance(each, streamx.Document)]
            return [each if isinstance(each, str) else self._numbers.get(id(each)) for each in kept]
        return "NaN" if isinstance(answer, float) and math.isnan(answer) else answer
