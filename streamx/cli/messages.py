"""The command's messages on standard error: one line for each error."""

import re
import sys

from streamx.batch.outputs.sinks import printable
from streamx.core.base.errors import ParseError, SelectorError, StreamxError

# The library's errors suggest keyword arguments. These patterns turn them into flags.
_AS_FLAGS = (
    (r"(?<![\w'\"])parser='(\w+)' or '(\w+)'", r"--parser \1 or \2"),
    (r"limits=streamx\.Limits\((\w+)=\.\.\.\)", r"--max-\1"),
    (r"(?<![\w'\"])(parser|encoding|fragment)='([^']*)'", r"--\1 \2"),
    (r"(?<![\w'\"])(xinclude|validate|scripting|strict)=True", r"--\1"),
    (r"(?<![\w'\"])(window|timeout|fragment|scripting|xinclude|validate)=(?=[\s.\d])", r"--\1 "),
    (r"(?<![\w'\"])dtd=(?=[\s,])", "--dtd"),
    (r"pass the right encoding=", "name the right one with --encoding"),
    (r"; or decode the input and pass a str", ""),
    (r" +(?=\.(?: |$))", ""),
)


class UsageError(StreamxError):
    """The command line is wrong, so no input was read."""


def report(message: str) -> None:
    print("streamx:", printable(" ".join(message.split())), file=sys.stderr)


def describe(error: BaseException) -> str:
    if isinstance(error, SelectorError):
        return f"Bad selector {error.selector!r} at column {error.position + 1}: {error.problem}"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    text = str(error)
    if isinstance(error, ParseError):
        text = f"Parse error: {text}."
    elif not isinstance(error, StreamxError):
        text = f"{type(error).__name__}: {text}"
    text = " ".join([text, *getattr(error, "__notes__", ())])
    for pattern, flag in _AS_FLAGS:
        text = re.sub(pattern, flag, text)
    return text
