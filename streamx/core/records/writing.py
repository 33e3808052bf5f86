"""Choosing a serialiser, and writing one node with it."""

from streamx.core.records import kinds
from streamx.core.records.html_serializer import HtmlSerializer
from streamx.core.records.serializer import Serializer
from streamx.core.records.store import Store
from streamx.core.records.xml_serializer import XmlSerializer


def serializer_for(store: Store, capacity: int) -> Serializer:
    """As in the DOM, the nodes of an XML document are written as XML."""
    if store.info.is_xml:
        return XmlSerializer(store, capacity)
    return HtmlSerializer(store, capacity)


def html_of(store: Store, node: int, with_root: bool) -> str:
    return _written(serializer_for(store, _capacity(store, node)), node, with_root)


def bytes_of(store: Store, node: int) -> bytes:
    writer = serializer_for(store, _capacity(store, node))
    writer.declares_utf8 = True
    return _written(writer, node, True).encode()  # By way of `str`, which mends invalid bytes.


def xml_of(store: Store, node: int, coerces_all: bool) -> str:
    writer = XmlSerializer(store, _capacity(store, node))
    writer.coerces_all = coerces_all
    return _written(writer, node, True)


def _capacity(store: Store, node: int) -> int:
    return store.held if store.nodes[node].kind == kinds.DOCUMENT else 256


def _written(writer: Serializer, node: int, with_root: bool) -> str:
    writer.write_tree(node, with_root)
    return writer.out.to_str()
