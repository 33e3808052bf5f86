"""`streamx completion`."""

import argparse
from argparse import ArgumentParser, Namespace

USAGE = "SHELL"
EXAMPLES = """\
eval "$(streamx completion bash)"
streamx completion zsh > ~/.zfunc/_streamx
streamx completion fish > ~/.config/fish/completions/streamx.fish"""

_PATHS = ("INPUT", "RULES", "FILE", "PATH")


def add_arguments(parser: ArgumentParser) -> None:
    shells = ("bash", "zsh", "fish", "tcsh", "powershell")
    parser.add_argument("shell", choices=shells, metavar="SHELL", help=", ".join(shells))


def run(arguments: Namespace) -> bool:
    import shtab

    from streamx.cli.main import whole_parser

    parser = whole_parser()
    _complete_paths(parser, shtab.FILE)
    print(shtab.complete(parser, arguments.shell), flush=True)
    return True


def _complete_paths(parser: ArgumentParser, files: object) -> None:
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                _complete_paths(command, files)
        elif action.metavar in _PATHS:
            vars(action)["complete"] = files
