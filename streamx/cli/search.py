"""`streamx search`."""

from argparse import ArgumentParser, Namespace

from streamx.batch.outputs import formats
from streamx.cli.arguments import at_least
from streamx.cli.messages import UsageError, report
from streamx.cli.texts import readable
from streamx.search import QueryError, find
from streamx.search.finding import DEFAULT_LIMIT

USAGE = "STORE WORDS... [--limit N] [--table NAME] [options]"
EXAMPLES = """\
streamx search site.sqlite green tea
streamx search site.sqlite 绿茶 -n 1 -f yaml"""

_FORMATS = [name for name in formats.FORMATS if name not in formats.FILE_FORMATS]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("store", metavar="STORE", help="a SQLite file that streamx wrote")
    add(
        "words",
        nargs="+",
        type=readable,
        metavar="WORDS",
        help="words that a record must all contain",
    )
    add(
        "-n",
        "--limit",
        type=at_least(1),
        default=DEFAULT_LIMIT,
        metavar="N",
        help=f"print the best N records (default: {DEFAULT_LIMIT})",
    )
    add("--table", type=readable, metavar="NAME", help="search only this table")
    add("--exhaustive", action="store_true", help="search even if the words are very common")
    add(
        "-f",
        "--format",
        choices=_FORMATS,
        default="jsonl",
        metavar="FORMAT",
        help=f"one of {', '.join(_FORMATS)} (default: jsonl)",
    )


def run(arguments: Namespace) -> bool:
    words = " ".join(arguments.words)
    try:
        hits = find(
            arguments.store,
            words,
            limit=arguments.limit,
            table=arguments.table,
            exhaustive=arguments.exhaustive,
        )
    except QueryError as error:
        raise UsageError(str(error)) from None
    sink = formats.open_sink(None, lambda: None)
    writer = formats.text_writer(arguments.format, sink, keeps_formulas=False, has_mark=False)
    writer.on_notice = report
    for hit in hits:
        writer.start_page(hit.source, None)
        writer.write_records([hit.record])
    writer.commit()
    if not hits:
        report(f"No record holds {words!r}.")
    return True
