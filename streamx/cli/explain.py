"""`streamx explain`."""

from argparse import ArgumentParser, Namespace

from streamx.batch.outputs.sinks import printable
from streamx.cli.rules import add_rules_argument, load_rules

USAGE = "RULES"
EXAMPLES = """\
streamx explain rules.yaml
streamx explain shop.records:Product"""


def add_arguments(parser: ArgumentParser) -> None:
    add_rules_argument(parser)


def run(arguments: Namespace) -> bool:
    rules, _ = load_rules(arguments.rules)
    print(printable(rules.explain().rstrip("\n")), flush=True)
    return True
