"""An argument type for text, which must be valid UTF-8 (a file's name need not be)."""

from argparse import ArgumentTypeError


def readable(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ArgumentTypeError(
            "it is not UTF-8. Check the terminal's or script's encoding"
        ) from None
    return text
