"""The argument parser, and the flags that the commands share."""

from __future__ import annotations

import os
import re
from argparse import (
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any, NoReturn, cast

from streamx.batch.outputs.formats import FORMATS
from streamx.cli.messages import UsageError, describe
from streamx.core.base.errors import SourceError
from streamx.core.base.limits import Limits
from streamx.core.base.options import Keywords, read_options
from streamx.core.dispatch.calls import parse
from streamx.core.source import encodings

_LIMITS = {
    "depth": "how many elements can be open at once",
    "token": "the bytes in one tag, text or comment",
    "buffer": "the bytes buffered for unfinished elements",
    "expansion": "how much entities, repairs and decompression may grow the input",
}
_PARSER_OPTIONS = (
    "parser", "encoding", "base_url", "fragment", "trim", "ignore_blanks", "scripting", "window",
    "strict", "dtd", "xinclude", "validate", "parent_first",
)  # fmt: skip
# A file's name may be any bytes, and `--table` has a stricter check. All else must be text.
_UNCHECKED_ARGUMENTS = (
    "inputs", "output", "rules", "dtd", "validate", "template", "save_template", "handlers",
    "store", "db", "table",
)  # fmt: skip


class _Formatter(RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # argparse makes a formatter for each flag, and its own width lookup imports shutil.
        try:
            width = os.get_terminal_size().columns or 100
        except OSError:
            width = 100
        super().__init__(prog, max_help_position=28, width=min(width, 100) - 2)

    # From Python 3.14, argparse loads its colour theme here, and that is slow to import.
    def _set_color(self, color: bool) -> None:
        self._wants_color = color

    def __getattr__(self, name: str) -> Any:
        """Load the theme when help is printed, which is the first time that it is needed."""
        if name in ("_theme", "_decolor"):
            super()._set_color(self._wants_color)  # type: ignore[misc]
        return super().__getattribute__(name)


class CommandParser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation in a script would break when a flag is added.
        super().__init__(formatter_class=_Formatter, allow_abbrev=False, **settings)

    def show_examples(self, examples: str) -> None:
        self.epilog = "examples:\n  " + examples.replace("\n", "\n  ")

    def parse_words(self, words: list[str]) -> Namespace:
        """Parse a command line in which flags and inputs may come in any order.

        `parse_intermixed_args` looks for flags even after `--`. The words there get a temporary
        prefix, so that they stay positional.
        """
        end = words.index("--") if "--" in words else len(words)
        plain = [_POSITIONAL_MARK + word for word in words[end + 1 :]]
        arguments = self.parse_intermixed_args(words[:end] + plain)
        for name, value in vars(arguments).items():
            setattr(arguments, name, _unmarked(value))
            if value and name not in _UNCHECKED_ARGUMENTS:
                _refuse_undecodable(getattr(arguments, name))
        arguments.flags = list(self._flags_in(words[:end]))
        return arguments

    def _flags_in(self, words: list[str]) -> Iterator[str]:
        """Yield the long name of each flag that was given, even with its default value."""
        actions = self._option_string_actions
        for word in words:
            if word.startswith("--"):
                spellings = [word.partition("=")[0]]
            else:  # Short flags can share a dash, as in `-t0`.
                spellings = [f"-{letter}" for letter in word[1:]] if word.startswith("-") else []
            for spelling in takewhile(actions.__contains__, spellings):
                yield actions[spelling].option_strings[-1]
                if actions[spelling].nargs != 0:
                    break

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message.replace(_POSITIONAL_MARK, '')}. See '{self.prog} --help'.")


_POSITIONAL_MARK = "\0"  # No real argument can contain NUL.


def _unmarked(value: object) -> object:
    if isinstance(value, list):
        return [_unmarked(item) for item in value]
    return value.removeprefix(_POSITIONAL_MARK) if isinstance(value, str) else value


def _refuse_undecodable(value: object) -> None:
    if isinstance(value, list):
        for item in value:
            _refuse_undecodable(item)
    elif isinstance(value, str) and any("\udc80" <= character <= "\udcff" for character in value):
        raise UsageError(
            f"The argument {os.fsencode(value)!r} is not in the locale's encoding. "
            "Type it in UTF-8, and set LC_ALL=C.UTF-8."
        )


def at_least(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        match = re.fullmatch(r"(?i)([0-9][0-9_]*)(?:([kmg])i?b?)?", text)
        number = int(match[1].replace("_", "")) if match else -1
        if match is None or number < least:
            raise ArgumentTypeError(f"{text!r} is not a whole number, {least} or more")
        return number << 10 * " kmg".index((match[2] or " ").lower())

    return read


def seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not float(text):
        raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return float(text)


def add_input_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        default=[],
        metavar="INPUT",
        help="a file, folder, URL or archive; standard input if it is - or left out",
    )
    add = parser.add_argument_group("reading").add_argument
    add("-j", "--jobs", type=at_least(0), metavar="N", help="use N processes; 0 uses every core")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")
    add(
        "-H",
        "--header",
        action="append",
        metavar="'NAME: VALUE'",
        help="send this HTTP header with each request",
    )
    add(
        "--timeout",
        type=seconds,
        metavar="SECONDS",
        help="how long to wait for a server (default: 30)",
    )
    add("-q", "--quiet", action="store_true", help="show no progress bar")
    add = parser.add_argument_group("parsing").add_argument
    add(
        "--parser",
        choices=("html", "xhtml", "xml", "lxml", "html5lib"),
        help="the parser to use (default: chosen by Content-Type, file suffix and content)",
    )
    add("--encoding", metavar="LABEL", help="override the encoding that a page declares")
    add("--base-url", metavar="URL", help="resolve relative links against this URL")
    add("--fragment", metavar="ELEMENT", help="parse the input as this element's content")
    add("--trim", action="store_true", help="strip the white space around each text node")
    add("--ignore-blanks", action="store_true", help="drop text nodes that are all white space")
    add("--scripting", action="store_true", help="parse <noscript> content as plain text")
    add("--strict", action="store_true", help="fail at the first error, and repair nothing")
    add("--dtd", metavar="FILE", help="XML: take entities and default attributes from this DTD")
    add("--xinclude", action="store_true", help="XML: process XInclude elements")
    add("--validate", action="store_true", help="XML: validate against the document's DTD")
    add("--schema", dest="validate", metavar="FILE", help="XML: validate against this DTD or XSD")
    add(
        "--window",
        type=at_least(0),
        metavar="BYTES",
        help="how much input to buffer in case misnested tags must be repaired (default: 4M)",
    )
    for name, meaning in _LIMITS.items():
        add(f"--max-{name}", type=at_least(1), metavar="N", help=f"the limit on {meaning}")


def add_output_arguments(parser: ArgumentParser, default: str) -> None:
    parser.set_defaults(default_format=default, sources=None)
    add = parser.add_argument_group("writing").add_argument
    add("-o", "--output", metavar="FILE", help="write to FILE; its suffix sets the format")
    add(
        "-f",
        "--format",
        choices=list(dict.fromkeys((default, *FORMATS))),
        metavar="FORMAT",
        help=f"one of {', '.join(FORMATS)} (default: {default})",
    )
    add(
        "--source",
        dest="sources",
        action="store_const",
        const=True,
        help="label each result with its input, even if there is only one input",
    )
    add(
        "--no-source",
        dest="sources",
        action="store_const",
        const=False,
        help="do not label results with their input",
    )
    add(
        "--table",
        default="records",
        metavar="NAME",
        help="SQLite: the table to write to (default: records)",
    )
    add("--keep-formulas", action="store_true", help="CSV: do not escape formulas with a leading '")
    add("--bom", action="store_true", help="CSV: start with the byte-order mark that Excel needs")


def parser_options(arguments: Namespace) -> Keywords:
    given = {name: getattr(arguments, name, None) for name in _PARSER_OPTIONS}
    options = cast(
        "Keywords", {name: v for name, v in given.items() if v is not None and v is not False}
    )
    if limits := {name: v for name in _LIMITS if (v := getattr(arguments, f"max_{name}"))}:
        options["limits"] = Limits(**limits)
    if arguments.dtd or arguments.xinclude or arguments.validate:
        options.setdefault("parser", "xml")
    try:
        read_options(options)
        if arguments.fragment is not None:
            parse(b"", fragment=arguments.fragment)
        if arguments.dtd is not None:
            parse(b"<a/>", dtd=arguments.dtd)
        if arguments.encoding is not None:
            encodings.name_for_option(arguments.encoding)
    except (TypeError, ValueError, SourceError) as error:
        raise UsageError(describe(SourceError(error))) from None
    return options
