"""Turn a huge XML file into a Parquet file, from a program's start to its exit."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

from pyarrow import parquet

from forms import Page
from generated import flat_xml
from jobs.model import Call, Document, Job
from jobs.programs import output_of
from process import STREAMX

_FIELDS = ("id", "name", "date", "price")
# `pyarrow.table(batch)` would import pandas, which takes longer than the parse.
_XML2ARROW = """
import sys, pyarrow, pyarrow.parquet, xml2arrow
path, out, config = sys.argv[1:]
batch = xml2arrow.XmlToArrowParser(config).parse(path)["rows"]
pyarrow.parquet.write_table(pyarrow.Table.from_batches([batch]), out)
"""
_PANDAS = f"""
import sys, pandas
path, out = sys.argv[1:]
pandas.read_xml(path, iterparse={{"row": {list(_FIELDS)}}}, dtype=str).to_parquet(out)
"""


def writing(name: str, command: Callable[[Path, Path], tuple], is_slow: bool = False) -> Call:
    def run(page: Page) -> Path:
        out = page.source.with_name(f"{name}.parquet")
        output_of(*command(page.source, out))
        return out

    return Call(run, same_columns, is_slow=is_slow)


def same_columns(theirs: Path, ours: Path) -> bool:
    return parquet.read_table(theirs).to_pydict() == parquet.read_table(ours).to_pydict()


def xml2arrow_command(path: Path, out: Path) -> tuple:
    fields = [
        {"name": name, "xml_path": f"/rows/row/{name}", "data_type": "Utf8"} for name in _FIELDS
    ]
    config = out.with_suffix(".yaml")
    tables = [{"name": "rows", "xml_path": "/rows", "levels": [], "fields": fields}]
    config.write_text(json.dumps({"tables": tables}))
    return sys.executable, "-c", _XML2ARROW, path, out, config


FROM_XML = Job(
    "XML to Parquet",
    ours={
        "streamx records": writing(
            "streamx", lambda path, out: (STREAMX, "records", "row", path, "-qo", out)
        )
    },
    exact={"xml2arrow": writing("xml2arrow", xml2arrow_command)},
    others={
        "pandas read_xml": writing(
            "pandas", lambda path, out: (sys.executable, "-c", _PANDAS, path, out), is_slow=True
        )
    },
    document=Document("rows.xml", flat_xml),
)
