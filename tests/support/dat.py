"""Tree cases in the html5lib-tests `.dat` format."""

import re
from dataclasses import dataclass

_HEADING = re.compile(
    r"^#(errors|new-errors|document-fragment|script-on|script-off|document)\n", re.MULTILINE
)


@dataclass(frozen=True)
class Case:
    name: str  # The file's stem and the case's number in it, from 1: `tests1:40`.
    text: str
    tree: str
    context: str | None
    scripting: bool

    @property
    def options(self):
        return {
            "encoding": "utf-8",
            "parser": "html",
            "fragment": self.context,
            "scripting": self.scripting,
        }


def read(path):
    blocks = re.split(r"(?:\A|\n\n)#data\n", path.read_bytes().decode())[1:]
    cases = []
    for number, block in enumerate(blocks, 1):
        text, *rest = _HEADING.split(block)
        parts = dict(zip(rest[::2], rest[1::2], strict=True))
        cases.append(
            Case(
                name=f"{path.stem}:{number}",
                text=text.removesuffix("\n"),
                tree=parts.get("document", "").rstrip("\n"),
                context=parts.get("document-fragment", "").strip() or None,
                scripting="script-on" in parts,
            )
        )
    return cases
