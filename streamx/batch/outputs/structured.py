"""The text formats that can nest: JSON Lines, JSON, YAML and XML."""

import json
import re
from html import escape

from streamx.batch.outputs.sinks import Sink
from streamx.batch.outputs.values import SURROGATE, as_plain, as_text, each_as_json
from streamx.batch.outputs.writer import Record, Writer
from streamx.core.records import infoset

_XML_NAME = re.compile(r"(?!xml)[a-z_][-.\w]*", re.ASCII | re.IGNORECASE)


def json_lines(records: list[Record]) -> bytes:
    return b"\n".join([*each_as_json(records), b""])


class _Enclosing(Writer):
    """A format that has something before, between and after its records."""

    _opening = _separator = _closing = _empty = b""

    def __init__(self, sink: Sink) -> None:
        super().__init__(sink)
        self._has_records = False

    def _write(self, records: list[Record]) -> None:
        lead = self._separator if self._has_records else self._opening
        self._sink.write(lead + self._encode(records))
        self._has_records = True

    def _finish(self) -> None:
        self._sink.write(self._closing if self._has_records else self._empty)

    def _encode(self, records: list[Record]) -> bytes:
        raise NotImplementedError


class JsonWriter(_Enclosing):
    _opening, _separator, _closing, _empty = b"[\n", b",\n", b"\n]\n", b"[]\n"

    def _encode(self, records: list[Record]) -> bytes:
        return self._separator.join(each_as_json(records))


class YamlWriter(_Enclosing):
    _empty = b"[]\n"

    def _encode(self, records: list[Record]) -> bytes:
        from streamx.batch.outputs.yaml_text import as_yaml

        plain = as_plain(records)
        try:
            return as_yaml(plain)
        except UnicodeEncodeError:  # libyaml would refuse a whole file for the escape `\ud83d`.
            return as_yaml(self._escape_surrogates(plain))


class XmlWriter(_Enclosing):
    _opening = b'<?xml version="1.0" encoding="UTF-8"?>\n<records>\n'
    _closing = b"</records>\n"
    _empty = _opening + _closing

    def _encode(self, records: list[Record]) -> bytes:
        text = "".join(_element("record", record) + "\n" for record in as_plain(records))
        return text.replace("\r", "&#13;").encode()


def _element(name: str, value: object) -> str:
    start = name
    if not _XML_NAME.fullmatch(name):
        shown, exact = _held_by_xml(name, "name-json")
        quoted = escape(shown).replace("\n", "&#10;").replace("\t", "&#9;")
        name, start = "field", f'field name="{quoted}"{exact}'
    if value is None:
        return f'<{start} null="true"/>'
    if isinstance(value, dict):
        content = "".join(map(_element, value, value.values()))
    elif isinstance(value, list):
        content = "".join(_element("item", member) for member in value)
    else:
        shown, exact = _held_by_xml(as_text(value) or "", "json")
        start, content = start + exact, escape(shown, quote=False)
    return f"<{start}>{content}</{name}>"


def _held_by_xml(text: str, attribute: str) -> tuple[str, str]:
    """Return the text as XML can hold it and, if that differs, an attribute with the exact text."""
    if text.isprintable():
        return text, ""
    shown = SURROGATE.sub("\ufffd", infoset.characters(text))
    return shown, "" if shown == text else f' {attribute}="{escape(json.dumps(text))}"'
