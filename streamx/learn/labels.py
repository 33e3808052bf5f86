"""Labels: the words, such as `Price:`, with which a page names a value."""

import re

from streamx.learn.boxes import Box

COLONS = ":\N{FULLWIDTH COLON}"
LABEL = re.compile(rf"[^\W\d][^{COLONS}\d|,;!?]{{0,29}}[{COLONS}](?!//)")

_LABEL_TAGS = ("dt", "th", "label")
_LABEL_WORDS = {"label", "key", "term", "lbl"}


def is_label(box: Box) -> bool:
    """Whether the box looks like a label. Callers check that other records have the same one."""
    if not 0 < box.size <= 40 or not box.text.isprintable():
        return False
    return box.tag in _LABEL_TAGS or box.text[-1] in COLONS or bool(box.words & _LABEL_WORDS)


def label_before(box: Box) -> str:
    before = box.previous
    return before.text if before and is_label(before) and not is_label(box) else ""


def label_within(box: Box) -> str:
    """Return what may be a label at the start of its text."""
    if not box.texts or not (first := box.texts[0]).isprintable():
        return ""
    if match := LABEL.match(first):
        return match[0] if len(box.text) > len(match[0]) else ""
    is_worded = len(first) <= 40 and any(map(str.isalpha, first))
    return first if is_worded and len(box.texts) > 1 else ""
