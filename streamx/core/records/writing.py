"""Choosing a serialiser, and writing one node with it."""

from streamx.core.records import kinds
from streamx.core.records.arena import Arena
from streamx.core.records.html_serializer import HtmlSerializer
from streamx.core.records.serializer import Serializer
from streamx.core.records.xml_serializer import XmlSerializer


def serializer_for(arena: Arena, capacity: int) -> Serializer:
    """As in the DOM, the nodes of an XML document are written as XML."""
    if arena.info.is_xml:
        return XmlSerializer(arena, capacity)
    return HtmlSerializer(arena, capacity)


def html_of(arena: Arena, node: int, with_root: bool) -> str:
    return _written(serializer_for(arena, _capacity(arena, node)), node, with_root)


def bytes_of(arena: Arena, node: int) -> bytes:
    writer = serializer_for(arena, _capacity(arena, node))
    writer.declares_utf8 = True
    return _written(writer, node, True).encode()  # Going through `str` replaces invalid bytes.


def xml_of(arena: Arena, node: int, coerces_all: bool) -> str:
    writer = XmlSerializer(arena, _capacity(arena, node))
    writer.coerces_all = coerces_all
    return _written(writer, node, True)


def _capacity(arena: Arena, node: int) -> int:
    return arena.held if arena.nodes[node].kind == kinds.DOCUMENT else 256


def _written(writer: Serializer, node: int, with_root: bool) -> str:
    writer.write_tree(node, with_root)
    return writer.out.to_str()
