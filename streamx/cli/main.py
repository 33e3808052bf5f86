"""The entry point: runs the chosen command and turns its outcome into an exit status."""

import argparse
import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

import streamx
from streamx.cli.applicability import check_command
from streamx.cli.arguments import CommandParser
from streamx.cli.messages import UsageError, describe, report

# Each is a module here, with `USAGE`, `EXAMPLES`, `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "select": "Print what a CSS selector matches, one match per line",
    "extract": "Extract records from pages, using a rule file or a class",
    "records": "Write the matches of a selector as records, with no rule file",
    "paths": "List the paths of a document's elements and attributes, with counts and samples",
    "table": "Turn HTML tables into CSV or another format",
    "metadata": "Print each page's title, meta properties, JSON-LD and microdata",
    "markdown": "Turn pages into Markdown",
    "content": "Print each page's title and main text, without the site's boilerplate",
    "rewrite": "Rewrite pages: drop or unwrap elements, or apply your own handlers",
    "learn": "Learn a rule file from sample pages",
    "explain": "Describe what a rule file or a class extracts",
    "search": "Search the records in a SQLite file that streamx wrote",
    "serve": "Answer crawler requests, searches and WeChat messages over HTTP",
    "completion": "Print the completion script for a shell",
}

_EXAMPLES = """\
streamx select a --attr href page.html
streamx table https://example.com/prices -o prices.csv
streamx extract rules.yaml crawl/ -j 4 -o products.parquet
streamx rewrite --drop 'script, .ad' page.html -o clean.html
streamx select --help"""

WORKED, FAILED, WRONG_CALL = 0, 1, 2
_SIGINT = 2


def main() -> NoReturn:
    gc.freeze()  # Imported objects live until exit, so the garbage collector can skip them.
    # Turn off argparse's gettext, which imports `locale` to look for translations we do not have.
    vars(argparse)["_"] = lambda message: message
    if sys.stderr is None:  # It is closed, and `print` would fall back on standard output.
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    signal_number = 0
    try:
        status = _run(sys.argv[1:])
    except BrokenPipeError:
        status = WORKED
        _forget_unwritten_output()
    except KeyboardInterrupt as interrupt:
        signal_number = interrupt.args[0] if interrupt.args else _SIGINT
        status = 128 + signal_number
    except (UsageError, streamx.SelectorError) as error:
        status = WRONG_CALL
        report(describe(error))
    except (streamx.StreamxError, OSError) as error:
        status = FAILED
        report(describe(error))
        _forget_unwritten_output()
    if signal_number:
        _exit_by_signal(signal_number)
    if sys.argv[1:2] == ["select"] and "threading" not in sys.modules:
        # No user code or worker needs cleaning up, and Python's shutdown is a tenth of a short run.
        os._exit(status)
    sys.exit(status)


def _run(words: list[str]) -> int:
    if not words or words[0] not in COMMANDS:
        parser = whole_parser()
        parser.parse_args(words[:1])
        parser.print_help(sys.stderr)
        return WRONG_CALL
    # The command gets a parser of its own. That avoids importing the other commands, and argparse
    # accepts inputs after flags only in a parser without subcommands.
    name = words[0]
    parser = CommandParser(prog=f"streamx {name}")
    _add_command(parser, name)
    arguments = parser.parse_words(words[1:])
    check_command(name, arguments)
    has_worked = import_module(f"streamx.cli.{name}").run(arguments)
    return WORKED if has_worked else FAILED


def whole_parser() -> CommandParser:
    parser = CommandParser(
        prog="streamx",
        usage="streamx COMMAND ...",
        description="Select, extract and rewrite HTML and XML of any size, as a browser reads it.",
    )
    parser.show_examples(_EXAMPLES)
    parser.add_argument("--version", action="version", version=f"streamx {streamx.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="streamx")
    for name, summary in COMMANDS.items():
        _add_command(commands.add_parser(name, help=summary), name)
    return parser


def _add_command(parser: CommandParser, name: str) -> None:
    command = import_module(f"streamx.cli.{name}")
    parser.description = COMMANDS[name] + "."
    parser.usage = f"streamx {name} {command.USAGE}"
    parser.show_examples(command.EXAMPLES)
    command.add_arguments(parser)


def _forget_unwritten_output() -> None:
    # https://docs.python.org/3/library/signal.html#note-on-sigpipe
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _exit_by_signal(number: int) -> None:
    """Exit by raising the signal again. Otherwise a shell would carry on with its loop."""
    import signal

    gc.collect()  # Lets a half-opened output remove its temporary file.
    if os.name == "posix":
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
