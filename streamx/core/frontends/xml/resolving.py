"""XML with `xinclude=` or `validate=`, the only parse that reads files which a document names.

lxml gets the whole document and writes out the result, which the scanner then reads like any
other input. Passing it on as text keeps CDATA sections, which lxml's tree does not show.
"""

import os
from typing import Any

from lxml import etree  # type: ignore[import-untyped]

from streamx.core.base.errors import LimitError, ParseError, SourceError, StreamxError
from streamx.core.base.options import Options
from streamx.core.frontends.xml import faults
from streamx.core.frontends.xml.xml_front_end import XmlFrontEnd
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower

_LAST_LINE = 65535  # From here on libxml2 guesses, so lines are counted in its output.
_NOT_READ = "Only local files are read, relative to the source's Path or else to base_url"


class ResolvingXmlFrontEnd(XmlFrontEnd):
    def __init__(self, arena: Arena, document: int, follower: Follower, options: Options) -> None:
        super().__init__(arena, document, follower, options)
        schema = options.validate
        self._schema = None if isinstance(schema, bool | None) else _load_schema(os.fspath(schema))
        self._input = bytearray()
        self._is_resolved = False
        self._skipped_lines = 0

    def read(self) -> bytes:
        """Collect all of the input. At its end, return lxml's result."""
        for data in iter(super().read, b""):
            self._input += data
            self.writer.hold_input(len(self._input))
        if self._is_resolved or not self.reader.is_at_end:
            return b""
        self._is_resolved = True
        data = bytes(self._input)
        self._input.clear()
        self.writer.hold_input(0)
        # lxml allows no white space in front of the XML declaration.
        body = data if self.options.strict else data.lstrip(b" \n\t\r")
        self._skipped_lines = len((data[: len(data) - len(body)] + b".").splitlines()) - 1
        return self._resolve(body)

    def _resolve(self, data: bytes) -> bytes:
        uses_own_dtd = self.options.validate is True
        tree = self._read_tree(data, uses_own_dtd)
        if tree.docinfo.doctype:
            size = len(etree.tostring(tree.getroot(), encoding="utf-8"))
            if not self.writer.allows_expansion(size - len(data), len(data)):
                raise self.writer.limit_error("expansion", "Expanding entities")
        if self.options.xinclude:
            tree = self._include(tree)
        if self._schema is not None and not self._schema.validate(tree):
            raise self._first_error(self._schema.error_log)
        lines = (element.sourceline or _LAST_LINE for element in tree.iter(etree.Element))
        shifted = [line + self._skipped_lines if line < _LAST_LINE else 0 for line in lines]
        self.use_tag_lines(iter(shifted))
        # A DTD that was read has been applied, so the scanner need not see its declarations.
        doctype = tree.docinfo.doctype if uses_own_dtd else None
        return bytes(etree.tostring(tree, encoding="utf-8", doctype=doctype))

    def _read_tree(self, data: bytes, uses_own_dtd: bool) -> Any:
        parser = etree.XMLParser(
            encoding="utf-8",
            dtd_validation=uses_own_dtd,
            attribute_defaults=uses_own_dtd,
            resolve_entities=True if uses_own_dtd else "internal",
            no_network=True,
            strip_cdata=False,
            huge_tree=True,
        )
        base = self.options.source_path or self.options.base_url
        try:
            root = etree.fromstring(data, parser, base_url=base)
        except (etree.XMLSyntaxError, OSError):
            raise self._first_error(parser.error_log) from None
        if _faults(parser.error_log):
            raise self._first_error(parser.error_log)
        return root.getroottree()

    def _include(self, tree: Any) -> Any:
        including = etree.XInclude()
        try:
            including(tree.getroot())
        except etree.XIncludeError:
            raise self._first_error(including.error_log.filter_from_errors()) from None
        if undefined := including.error_log.filter_types(etree.ErrorTypes.WAR_UNDECLARED_ENTITY):
            raise self._first_error(undefined)
        return tree.getroot().getroottree()  # The root itself may have been replaced.

    def _first_error(self, log: Any) -> StreamxError:
        if not _faults(log):
            return ParseError("no-element-found", 1, 1, "the input is empty: get a whole copy")
        entry = _faults(log)[0]
        line = max(entry.line, 1) + self._skipped_lines
        message = entry.message.strip().rstrip(".")
        if entry.type_name == "ERR_RESOURCE_LIMIT":
            return LimitError(
                f"The XML at line {line} passes libxml2's own limit on depth or expansion: "
                f"{message}. If the input is sound, parse it without xinclude= and validate=."
            )
        code = entry.type_name.removeprefix("ERR_").lower().replace("_", "-")
        if code == "invalid-encoding":
            code, message = faults.undecodable(self.info.encoding)
        elif code.endswith("undeclared-entity"):
            code = "undefined-entity"
            message += ". Declare it; only validate=True reads a DTD or an external entity"
        elif entry.domain_name in ("IO", "XINCLUDE"):
            message += f". {_NOT_READ}"
        return ParseError(code, line, max(entry.column, 1), message)


def _faults(log: Any) -> list[Any]:
    """For a file that it cannot read, or an entity that it lacks, libxml2 may only warn."""
    return [
        entry
        for entry in log
        if entry.level >= etree.ErrorLevels.ERROR
        or entry.domain_name == "IO"
        or entry.type_name == "WAR_UNDECLARED_ENTITY"
    ]


def _load_schema(path: str) -> Any:
    try:
        return etree.DTD(path) if path.lower().endswith(".dtd") else etree.XMLSchema(file=path)
    except (etree.LxmlError, OSError) as error:
        raise SourceError(
            f"Cannot use validate={path!r}: {error}. Pass the path of an XML Schema, or of a DTD "
            "whose name ends in .dtd."
        ) from error
