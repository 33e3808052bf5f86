"""The RULES argument."""

import os
import warnings
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import streamx
from streamx.cli import loading
from streamx.cli.messages import UsageError, describe, report


def add_rules_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "rules", metavar="RULES", help="a YAML or JSON file, module:Class or file.py:Class"
    )


def load_rules(name: str) -> tuple["streamx.Rules[Any]", str]:
    """Return the rules, and the file that they are in."""
    if os.path.exists(name) or not loading.is_reference(name):
        rules, file = Path(name), name
    else:
        rules, file = loading.load(name), loading.file_of(name)
    try:
        with warnings.catch_warnings(record=True) as caught:
            compiled = streamx.compile_rules(rules)
    except (streamx.StreamxError, OSError) as error:
        raise UsageError(describe(error)) from None
    for warning in caught:
        report(str(warning.message))
    warnings.simplefilter("ignore", streamx.RuleWarning)  # Each worker compiles them again.
    return compiled, file
