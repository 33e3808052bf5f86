"""Finding the end of an element whose content is not markup: script, style, title and the like."""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.syntax import attributes, names, tags, tokens

_NAMES = [name.encode() for name in names.NAMES]


def end_tag_name(name: int) -> bytes:
    return _NAMES[name]


def content_state(name: int, scripting: bool) -> int:
    """Return the tokenizer state for the content of an HTML element."""
    if name in (tags.TITLE, tags.TEXTAREA):
        return tokens.RCDATA_STATE
    if name in (tags.STYLE, tags.XMP, tags.IFRAME, tags.NOEMBED, tags.NOFRAMES):
        return tokens.RAWTEXT_STATE
    if name == tags.SCRIPT:
        return tokens.SCRIPT_STATE
    if name == tags.PLAINTEXT:
        return tokens.PLAINTEXT_STATE
    if name == tags.NOSCRIPT and scripting:
        return tokens.RAWTEXT_STATE
    return tokens.DATA_STATE


class RawScanner:
    """Looks for one element's end tag, across chunks.

    https://html.spec.whatwg.org/multipage/parsing.html#script-data-state
    """

    def __init__(self) -> None:
        self.start(b"", False)

    def start(self, name: bytes, is_script: bool) -> None:
        """With no `name`, as in a fragment, no end tag ends the text."""
        self.name = name
        self._is_script = is_script
        self.escape = tokens.UNESCAPED
        self.found = False

    def scan(self, data: Bytes, start: int, end: int, final: bool) -> int:
        """Return where the text ends: at the end tag if `found`, or else where to scan on from."""
        at = start
        while True:
            angle = memory.find_byte(data, ord("<"), at, end)
            if self.escape != tokens.UNESCAPED and _has_comment_end(data, at, angle):
                self.escape = tokens.UNESCAPED
            if angle == end:
                break
            if self._is_end_tag(data, angle, end) and self.escape != tokens.DOUBLE_ESCAPED:
                self.found = True
                return angle
            if not final and angle + max(len(self.name), len(b"script")) + 3 > end:
                return angle
            if self._is_script:
                self._follow_escapes(data, angle, end)
            at = angle + 1
        if self.escape != tokens.UNESCAPED and not final:
            while angle > max(at, end - 2) and data[angle - 1] == ord("-"):
                angle -= 1
        return angle

    def _is_end_tag(self, data: Bytes, angle: int, end: int) -> bool:
        return len(self.name) > 0 and _is_end_tag(data, angle, end, self.name)

    def _follow_escapes(self, data: Bytes, angle: int, end: int) -> None:
        if self.escape == tokens.UNESCAPED:
            if attributes.starts_with(data, angle, end, b"<!--", False):
                self.escape = tokens.ESCAPED
        elif self.escape == tokens.ESCAPED:
            if _is_name(data, angle + 1, end, b"script"):
                self.escape = tokens.DOUBLE_ESCAPED
        elif _is_end_tag(data, angle, end, b"script"):
            self.escape = tokens.ESCAPED


def _is_end_tag(data: Bytes, angle: int, end: int, name: bytes) -> bool:
    return angle + 1 < end and data[angle + 1] == ord("/") and _is_name(data, angle + 2, end, name)


def _is_name(data: Bytes, start: int, end: int, name: bytes) -> bool:
    after = start + len(name)
    return (
        after < end
        and data[after] in b" \n\t\r\f/>"
        and attributes.starts_with(data, start, end, name, True)
    )


def _has_comment_end(data: Bytes, start: int, end: int) -> bool:
    at = start + 2
    while at < end:
        at = memory.find_byte(data, ord(">"), at, end)
        if at < end and data[at - 1] == ord("-") and data[at - 2] == ord("-"):
            return True
        at += 1
    return False
