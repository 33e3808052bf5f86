"""Pages of Markdown, one after another."""

from collections.abc import Iterable

from streamx.batch.outputs.sinks import Sink
from streamx.batch.outputs.writer import Writer
from streamx.core.nodes.node import Element


class MarkdownWriter(Writer):
    """A rule separates pages. If they are labelled, each starts with a line that has its source."""

    def __init__(self, sink: Sink) -> None:
        super().__init__(sink)
        self._has_pages = False

    def write_text(self, name: str, pieces: Iterable[str]) -> None:
        before = "\n---\n\n" if self._has_pages else ""
        if self._source is not None:
            label = Element("p", None, ["Source: ", Element("code", None, [self._source])])
            before += label.to_markdown() + "\n"
        for piece in filter(None, pieces):
            self._sink.write((before + piece).encode())
            before = ""
            self._has_pages = True
