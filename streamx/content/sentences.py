"""Telling a sentence from a label, in any script."""

from streamx.core.base import patterns

# A sentence's last mark, with any closing quotation marks or numbers of footnotes.
_END = patterns.lazy(r"[.!?…。\uff01\uff1f\uff1b।؟](?:\W{0,3}|(?:\[\d+\])+)$")


def is_sentence(text: str) -> bool:
    size = len(text)
    if not size or text[size - 1].isalnum():
        return False
    return text[size - 1] == "." or _END.search(text, max(size - 12, 0)) is not None
