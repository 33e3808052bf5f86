"""Arguments that are text for people, unlike a file's name, which may be any bytes."""

from argparse import ArgumentTypeError


def readable(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ArgumentTypeError(
            "it is not UTF-8. Check the terminal's or script's encoding"
        ) from None
    return text
