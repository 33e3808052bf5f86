"""Refuses flags that would have no effect, given the rest of the command line."""

from argparse import Namespace

from streamx.cli.messages import UsageError

_FORMATS_BY_FLAG = {
    "--table": ("sqlite",),
    "--keep-formulas": ("csv", "tsv"),
    "--bom": ("csv", "tsv"),
}
# argparse keeps only the last value, but a user who repeats one of these expects all to apply.
_ONLY_ONCE = {
    "--attr": "for several fields, use extract",
    "--select": "a selector can be a list, as in '#a, #b'",
    "--index": "for several tables, use --select",
    "--output": "for a second file, run the command again",
}


def check_command(command: str, arguments: Namespace) -> None:
    for flag, advice in _ONLY_ONCE.items():
        if arguments.flags.count(flag) > 1:
            raise UsageError(f"Only the last {flag} would apply. Pass it once: {advice}.")
    if command == "select":
        if arguments.count:
            _refuse(arguments, "--text", "--count prints no text")
        if arguments.count or arguments.text:
            _refuse_base_url(arguments, "--text and --count print no URL attribute")
    elif command == "table":
        if not arguments.links:
            _refuse_base_url(arguments, "table writes URLs only with --links")
        if not arguments.numbers:
            _refuse(arguments, "--decimal", "it is for --numbers")
        for flag in ("--header-rows", "--links", "--numbers") if arguments.list else ():
            _refuse(arguments, flag, "--list writes no rows")
    elif command in ("content", "records", "paths"):
        _refuse_base_url(arguments, f"{command} writes no URL attribute")
    elif command == "markdown" and arguments.no_links and arguments.no_images:
        _refuse_base_url(arguments, "--no-links and --no-images leave no URL")
    elif command == "rewrite":
        if arguments.xhtml:
            _refuse(arguments, "--normalize", "--xhtml already writes every page anew")
        if not arguments.handlers:
            _refuse(arguments, "--parent-first", "it orders the calls of --handlers")
            _refuse_base_url(arguments, "rewrite resolves URLs only through --handlers")
    elif command == "learn":
        if arguments.output in (None, "-"):
            _refuse(arguments, "--force", "there is no -o FILE to replace")
        if arguments.quiet and arguments.preview:
            _refuse(arguments, "--preview", "--quiet shows no records")


def check_format(arguments: Namespace, format: str) -> None:
    for flag, formats in _FORMATS_BY_FLAG.items():
        if format not in formats:
            reason = f"it is for {' and '.join(formats)} output, and this is {format}"
            if flag == "--table" and "select" in arguments:
                reason += " (to choose one of a page's tables, use --select or --index)"
            _refuse(arguments, flag, reason)
    if format != "lines":
        _refuse(arguments, "--null", f"it is for plain lines, and this is {format}")
    if format == "sqlite":
        _refuse(arguments, "--no-source", "sqlite output always keeps each record's source")


def check_wechat(arguments: Namespace, reason: str) -> None:
    for flag in ("--greeting", "--not-found"):
        _refuse(arguments, flag, reason)


def check_reading(arguments: Namespace, has_url: bool) -> None:
    if not has_url:
        _refuse(arguments, "--header", "no input is a URL")
        if arguments.scheduler is None:
            _refuse(arguments, "--timeout", "no input is a URL")
    if "--schema" in arguments.flags:
        _refuse(arguments, "--validate", "--schema takes the place of the document's DTD")


def _refuse_base_url(arguments: Namespace, reason: str) -> None:
    if not (arguments.xinclude or arguments.validate):  # These load files relative to it.
        _refuse(arguments, "--base-url", reason)


def _refuse(arguments: Namespace, flag: str, reason: str) -> None:
    if flag in arguments.flags:
        raise UsageError(f"{flag} does not apply: {reason}. Leave it out.")
