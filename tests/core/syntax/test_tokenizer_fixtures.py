"""The html5lib tokenizer fixtures, through the tokenizer itself and through `parse`."""

import json
import re

import pytest

import streamx
from streamx.core.syntax import forms, text, tokens
from streamx.core.syntax.diagnostics import Diagnostics
from streamx.core.syntax.doctype import DoctypeToken
from streamx.core.syntax.tokenizer import Tokenizer
from support import chunks, shared

each_file = pytest.mark.parametrize("path", shared.files("conformance/tokenizer/*.test"))
each_cut = pytest.mark.parametrize("cut", [chunks.whole, chunks.bytewise])

# Each initial state, and a context in which a fragment starts in it.
STATES = {
    "Data state": (tokens.DATA_STATE, "div"),
    "RCDATA state": (tokens.RCDATA_STATE, "title"),
    "RAWTEXT state": (tokens.RAWTEXT_STATE, "style"),
    "Script data state": (tokens.SCRIPT_STATE, "script"),
    "PLAINTEXT state": (tokens.PLAINTEXT_STATE, "plaintext"),
    "CDATA section state": (tokens.CDATA_STATE, "svg g"),
}
# No markup leads to the fixtures' other pairs of a state and a last start tag.
SET_BY_START_TAG = {
    ("RCDATA state", "textarea"),
    ("RAWTEXT state", "xmp"),
    ("Script data state", "script"),
    ("PLAINTEXT state", "plaintext"),
}
TREE_ERRORS = {
    "content-after-body",
    "misnested-formatting",
    "misplaced-in-table",
    "missing-doctype",
    "non-conforming-doctype",
    "non-void-html-element-start-tag-with-trailing-solidus",
    "null-character-in-content",
    "unclosed-elements",
    "unexpected-content-in-noscript",
    "unexpected-doctype",
    "unexpected-end-of-file",
    "unexpected-end-tag",
    "unexpected-start-tag",
    "unexpected-text",
}

# The fixtures that processing instructions outdate, by description, with today's answers.
BAD_START = ("invalid-first-character-of-processing-instruction-target", 1, 3)
UNFINISHED = "eof-in-processing-instruction"
OUTDATED = {
    "Simili processing instruction": ([["Instruction", "namespace", ""]], []),
    "A bogus comment stops at >, even if preceded by two dashes": (
        [["Instruction", "foo--", ""]],
        [],
    ),
    "CR in bogus comment state": ([["Comment", "?\n"]], [BAD_START]),
    "CRLF in bogus comment state": ([["Comment", "?\n"]], [BAD_START]),
    "CRLFLF in bogus comment state": ([["Comment", "?\n\n"]], [BAD_START]),
    "<?": ([], [(UNFINISHED, 1, 3)]),
    **{f"<?{letter}": ([], [(UNFINISHED, 1, 4)]) for letter in "ABYZabyz"},
    **{f"<?{mark}": ([["Comment", f"?{mark}"]], [BAD_START]) for mark in " !\"&'-/019<=?@`{"},
    "<?>": ([["Comment", "?"]], [BAD_START]),
    "<?\\u0000": ([["Comment", "?\ufffd"]], [BAD_START, ("unexpected-null-character", 1, 3)]),
    "<? \\u0000": ([["Comment", "? \ufffd"]], [BAD_START, ("unexpected-null-character", 1, 4)]),
    "<?\\u0009": ([["Comment", "?\t"]], [BAD_START]),
    "<?\\u000A": ([["Comment", "?\n"]], [BAD_START]),
    "<?\\u000B": ([["Comment", "?\v"]], [("control-character-in-input-stream", 1, 3), BAD_START]),
    "<?\\u000C": ([["Comment", "?\f"]], [BAD_START]),
    "<?\\uDBC0\\uDC00": ([["Comment", "?\U00100000"]], [BAD_START]),
}


def unescape(value):
    if isinstance(value, str):
        return re.sub(r"\\u([0-9A-Fa-f]{4})", lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, dict):
        return {unescape(key): unescape(item) for key, item in value.items()}
    return [unescape(item) for item in value] if isinstance(value, list) else value


def fixtures(path):
    """Yield each fixture in each of its initial states, but for those with lone surrogates."""
    for test in json.loads(path.read_bytes())["tests"]:
        markup, output = test["input"], test["output"]
        if test.get("doubleEscaped"):
            markup, output = unescape([markup, output])
        if re.search("[\ud800-\udfff]", markup):
            continue
        errors = [(error["code"], error["line"], error["col"]) for error in test.get("errors", [])]
        output, errors = OUTDATED.get(test["description"], (output, errors))
        for state in test.get("initialStates", ["Data state"]):
            yield markup.encode(), state, test.get("lastStartTag", ""), output, errors


def read_token(tokenizer, kind, data):
    if kind == tokens.START_TAG:
        solidus = [True] if tokenizer.is_self_closing() else []
        return ["StartTag", tokenizer.tag_name(), tokenizer.attributes(), *solidus]
    if kind == tokens.END_TAG:
        return ["EndTag", tokenizer.tag_name()]
    # In the standard it is the tree rules that drop U+0000.
    value = text.read_text(data, tokenizer.start, tokenizer.end, tokenizer.form & ~forms.DROP_NUL)
    if kind == tokens.DOCTYPE:
        doctype = DoctypeToken(value, tokenizer.end < tokenizer.position)
        identifiers = [doctype.identifiers.get(key) for key in ("public", "system")]
        return ["DOCTYPE", doctype.name, *identifiers, not doctype.force_quirks]
    if kind == tokens.PROCESSING_INSTRUCTION:
        return ["Instruction", *value.partition(" ")[::2]]
    return ["Character" if kind == tokens.TEXT else "Comment", value]


def tokenize(pieces, state, last_start_tag):
    output, errors = [], []
    tokenizer = Tokenizer()
    tokenizer.switch_to(state, last_start_tag.encode())
    diagnostics = Diagnostics(tokenizer, errors.append)
    data = b""  # The tokenizer borrows it.
    for piece in [*pieces, None]:
        data += piece or b""
        tokenizer.set_input(data, len(data), piece is None)
        while True:
            state = tokenizer.state
            kind = tokenizer.next()
            if kind == tokens.NEED_MORE:
                break
            diagnostics.check(kind, state)
            if kind == tokens.END_OF_FILE:
                break
            if kind == tokens.CDATA_AHEAD:
                tokenizer.open_cdata(False)
            elif kind != tokens.IGNORED:
                token = read_token(tokenizer, kind, data)
                if output and output[-1][0] == token[0] == "Character":
                    output[-1][1] += token[1]
                else:
                    output.append(token)
    return output, [(error.code, error.line, error.column) for error in errors]


@each_file
@each_cut
def test_tokens_and_errors_are_the_standards(path, cut):
    for data, state, last_start_tag, output, errors in fixtures(path):
        found = tokenize(cut(data), STATES[state][0], last_start_tag)
        assert found == (output, errors), (data, state)


def shown_by_tree(document):
    """Return the text, the comments and the first element."""
    nodes = document.descendants
    return (
        "".join(node.data for node in nodes if isinstance(node, streamx.Text)),
        [node.data for node in nodes if isinstance(node, streamx.Comment)],
        [(node.name, node.attrs) for node in nodes if isinstance(node, streamx.Element)][:1],
    )


@each_file
@each_cut
def test_parse_shows_the_same_tokens_and_errors(path, cut):
    for data, state, last_start_tag, output, errors in fixtures(path):
        opening, context = "", STATES[state][1]
        if state == "CDATA section state":
            opening = "<![CDATA["
        elif last_start_tag:
            if (state, last_start_tag) not in SET_BY_START_TAG:
                continue
            opening, context = f"<{last_start_tag}>", "div"
        reported = []
        document = streamx.parse(
            cut(b"\xef\xbb\xbf" + opening.encode() + data),  # The input may start with U+FEFF.
            fragment=context,
            on_error=reported.append,
        )
        assert [
            (error.code, error.line, error.column - (len(opening) if error.line == 1 else 0))
            for error in reported
            if error.code not in TREE_ERRORS
        ] == errors, (data, state)

        characters = "".join(token[1] for token in output if token[0] == "Character")
        tags = [(last_start_tag, {})] if last_start_tag else []
        tags += [(token[1], token[2]) for token in output if token[0] == "StartTag"]
        tags += [("br", {})] * (["EndTag", "br"] in output)  # The tree rules make it a start tag.
        assert shown_by_tree(document) == (
            characters.replace("\0", "\ufffd" if context == "svg g" else ""),
            [token[1] for token in output if token[0] == "Comment"],
            tags[:1],
        ), (data, state)


def test_the_outdated_fixtures_are_those_that_open_an_instruction():
    opening = {
        test["description"]
        for path in shared.path("conformance/tokenizer").glob("*.test")
        for test in json.loads(path.read_bytes())["tests"]
        if test["input"].startswith("<?")
    }
    assert opening == set(OUTDATED)
