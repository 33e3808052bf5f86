# cython: binding=True, embedsignature=False
"""The public calls. They differ only in their handlers, and in their sink."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, overload

from streamx.core.base import options as option_reading
from streamx.core.base.options import Keywords, Options
from streamx.core.dispatch import batches, handler_set, running
from streamx.core.dispatch import session as sessions
from streamx.core.dispatch.handler_set import Handlers
from streamx.core.dispatch.matches import Matches
from streamx.core.dispatch.outputs import Destination, Output, Target
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.sinks.event_sink import EventSink
from streamx.core.dispatch.sinks.handler_sink import EditingSink, HandlerSink
from streamx.core.dispatch.sinks.match_sink import MatchSink
from streamx.core.dispatch.sinks.scan_sink import ScanSink
from streamx.core.dispatch.sinks.sink import Sink
from streamx.core.dispatch.sinks.value_sink import ValueSink
from streamx.core.dispatch.sinks.writing_sink import WritingSink
from streamx.core.nodes import value_reading
from streamx.core.nodes.node import Document, Element
from streamx.core.source.chunks import Chunk, Source
from streamx.core.source.opening import is_same_file, refuse_to_replace_archive

if TYPE_CHECKING:  # `typing` would compile the bound, which adds a millisecond to every start.
    _Handlers = TypeVar("_Handlers", bound=Handlers)
else:
    _Handlers = TypeVar("_Handlers")
_TO_RESULT = Target(None).output


def parse(
    source: Source, handlers: Handlers | None = None, **options: Unpack[Keywords]
) -> Document:
    """Parse `source` and return its `Document`.

    source: markup as a `str` or `bytes`, a `Path`, a file object, an iterable of chunks, or
        `fetch(url)`.
    handlers: a dict from selectors, or keys such as ".text", to functions, `DROP` or `UNWRAP`.
        What a function returns takes its node's place, and None drops the node.

    Every call takes these options:

    parser: "html", "xhtml", "xml", "lxml" or "html5lib". By default it is chosen by the input.
    encoding: the label that came with the input, such as a response's charset.
    content_type: the media type that came with the input, which helps to choose the parser.
    base_url: the page's URL, against which its links are resolved.
    fragment: parse the input as the content of an element of this name.
    scripting: read `<noscript>` as text, as a browser that runs scripts does.
    trim: strip white space from both ends of each text.
    ignore_blanks: drop texts that are all white space.
    parent_first: call an element's handler before those of its children.
    use_dot_names: whether general keys such as ".text" need their dot.
    on_error: a function that gets each `ParseError` that the parser recovers from.
    strict: raise the first such error instead.
    window: how many bytes of input to wait for a repair of misnested markup.
    limits: a `Limits` on depth, size and memory.
    dtd: for XML, a local file with the DTD that the document names.
    xinclude, validate: for XML, follow XIncludes, and check against a DTD or a schema.

    >>> handlers = {"script": streamx.DROP, "b": lambda b: b.text.upper()}
    >>> streamx.parse("<p>Green <b>tea</b><script>ad()</script>", handlers).select_one("p").html
    '<p>Green TEA</p>'
    """
    settings = option_reading.read_options(options)
    binding = _binding_for_tree(handlers, settings)
    sink = None if binding is None else HandlerSink.__new__(HandlerSink)
    document: Any = running.run(source, binding, settings, sink).close()
    return document  # type: ignore[no-any-return]


def scan(source: Source, handlers: _Handlers, **options: Unpack[Keywords]) -> _Handlers:
    """Call `handlers` for the nodes of `source`, without building a document. Return `handlers`.

    Only the elements that a handler is waiting for are held, so the input may be of any size.
    The arguments and options are those of `parse`.

    >>> _ = streamx.scan("<li>Tea<li>Cake", {"li": lambda item: print(item.text)})
    Tea
    Cake
    """
    settings = option_reading.read_options(options)
    binding = handler_set.compile_for_nodes(handlers, settings.use_dot_names)
    running.run(source, binding, settings, ScanSink.__new__(ScanSink))
    return handlers


def sax(
    source: Source,
    handlers: _Handlers,
    branches: Mapping[str, Any] | None = None,
    **options: Unpack[Keywords],
) -> _Handlers:
    """Call `handlers` with plain values for each start tag, end tag and text. Return `handlers`.

    handlers: a selector or ".startElement" gets `name, attrs`; a selector after a "/", or
        ".endElement", gets `name`; ".text" and ".comment" get the data.
    branches: a dict from selectors to functions that get the complete element instead.

    `source` and the options are those of `parse`.

    >>> _ = streamx.sax("<p id=a>Tea", {"p": print, ".text": print})
    p {'id': 'a'}
    Tea
    """
    settings = option_reading.read_options(options)
    binding = handler_set.compile_for_events(handlers or {}, branches, settings.use_dot_names)
    running.run(source, binding, settings, EventSink.__new__(EventSink))
    return handlers


@overload
def rewrite(
    source: Source,
    handlers: Handlers | None,
    out: None = None,
    *,
    normalize: bool = False,
    **options: Unpack[Keywords],
) -> str: ...
@overload
def rewrite(
    source: Source,
    handlers: Handlers | None,
    out: Destination,
    *,
    normalize: bool = False,
    **options: Unpack[Keywords],
) -> None: ...
def rewrite(
    source: Source,
    handlers: Handlers | None,
    out: Destination | None = None,
    *,
    normalize: bool = False,
    **options: Unpack[Keywords],
) -> str | None:
    """Return the page as `handlers` leave it, or write it to `out` while the input is read.

    out: a `Path` or a file object. A `Path` is replaced only once the new file is complete, so it
        may be the source too; it is then not written at all if no handler changed it. Bytes are
        written in the source's encoding.
    normalize: write the standard's serialisation of the tree, as UTF-8, instead of copying the
        source wherever no handler has changed it.

    `source`, `handlers` and the options are those of `parse`, except that a function which returns
    None raises `TypeError`: return the node, or `DROP`.

    >>> streamx.rewrite("<b>Tea</b><script>ad()</script>", {"script": streamx.DROP}, fragment="p")
    '<b>Tea</b>'
    """
    settings = option_reading.read_options(options)
    binding = handler_set.compile_for_nodes(handlers or {}, settings.use_dot_names)
    if out is None:
        sink = _writer(_TO_RESULT, settings, normalize)
        running.run(source, binding, settings, sink)
        return sink.take_text()
    is_source = is_same_file(source, out)
    if is_source and isinstance(out, os.PathLike):
        refuse_to_replace_archive(out, settings.limits)
    _write(source, binding, settings, Target(out, is_source), normalize)
    return None


def rewrite_in_place(
    source: Source, handlers: Handlers, path: Destination, normalize: bool, options: Keywords
) -> None:
    """As `rewrite`, for chunks that are being read from `path`."""
    settings = option_reading.read_options(options)
    binding = handler_set.compile_for_nodes(handlers, settings.use_dot_names)
    _write(source, binding, settings, Target(path, True), normalize)


def _write(
    source: Source, binding: Binding, options: Options, target: Target, normalize: bool
) -> None:
    try:
        running.run(source, binding, options, _writer(target.output, options, normalize))
        target.commit()
    finally:
        target.discard()


def rewrite_as_xml(source: Source, handlers: Handlers, **options: Unpack[Keywords]) -> str:
    """As `rewrite`, but return well-formed XML, for which the whole tree is built."""
    settings = option_reading.read_options(options)
    binding = handler_set.compile_for_nodes(handlers, settings.use_dot_names)
    document: Any = running.run(source, binding, settings, EditingSink()).close()
    return str(document.xml)


def _writer(output: Output, options: Options, normalize: bool) -> Sink:
    """The front ends that wrap a library do not tell where a node stood in the source."""
    is_wrapped = options.parser in ("lxml", "html5lib") or options.xinclude or options.validate
    return WritingSink(output) if normalize or is_wrapped else _lossless_sink()(output)


@cache
def _lossless_sink() -> Callable[[Output], Sink]:
    """Its modules would be an eighth of `import streamx`."""
    from streamx.core.dispatch.sinks.lossless_sink import LosslessSink

    return LosslessSink


def select(source: Source, selector: str, **options: Unpack[Keywords]) -> Matches[Element]:
    """Return an iterator of the complete elements that match a CSS `selector`, in document order.

    The input is read as the matches are taken. `source` and the options are those of `parse`.

    >>> [cell.text for cell in streamx.select("<table><tr><td>1<td>2", "tbody td")]
    ['1', '2']
    """
    settings = option_reading.read_options(options)
    binding = handler_set.compile_for_select(selector)
    running.check_source(source, settings)
    return Matches.of(batches.batches_of(source, binding, settings, MatchSink.__new__(MatchSink)))


def values(source: Source, selector: str, **options: Unpack[Keywords]) -> Matches[str]:
    """Return an iterator of the strings that `selector` reads, without making any node object.

    The selector is that of a rule's field. It may end in `::attr(name)`, `::text`, `::html` or
    `::outer-html`, and otherwise gives the match's text with its white space collapsed. The input
    is read as the values are taken. `source` and the options are those of `parse`.

    >>> list(streamx.values("<a href=/tea>Tea</a><a>Cake</a>", "a::attr(href)"))
    ['/tea']
    """
    settings = option_reading.read_options(options)
    query = value_reading.compile_values(selector)
    if query.binding is not None:
        pass
    elif query.attribute is None:
        query.binding = handler_set.compile_for_select(query.css)
    else:
        query.binding = handler_set.compile_for_start_tags(query.css)
    running.check_source(source, settings)
    return Matches.of(batches.batches_of(source, query.binding, settings, ValueSink(query)))


class Parser:
    """A parse that you feed with chunks, for sockets and asyncio.

    It acts as `scan`; as `parse` with `keep_tree=True`; and as `rewrite` with `out` and
    `normalize`. The handlers run inside `feed` and `close`. The options are those of `parse`.

    >>> parser = streamx.Parser({"li": lambda item: print(item.text)})
    >>> parser.feed("<ul><li>Tea<li>Ca")
    Tea
    >>> parser.feed("ke")
    >>> parser.close()
    Cake
    """

    def __init__(
        self,
        handlers: Handlers | None = None,
        *,
        keep_tree: bool = False,
        out: Destination | None = None,
        normalize: bool = False,
        **options: Unpack[Keywords],
    ) -> None:
        settings = option_reading.read_options(options)
        if keep_tree and out is not None:
            raise ValueError("Pass keep_tree=True or out=, not both; a kept tree has `html`.")
        if normalize and out is None:
            raise ValueError("normalize=True applies only to what is written. Pass out= too.")
        if handlers is None and not keep_tree and out is None:
            raise ValueError("This Parser would do nothing. Pass handlers, keep_tree=True or out=.")
        self._target = Target(out)
        binding = _binding_for_tree(handlers if keep_tree else handlers or {}, settings)
        sink: Sink | None = None
        if out is not None:
            sink = _writer(self._target.output, settings, normalize)
        elif binding is not None:
            sink = HandlerSink() if keep_tree else ScanSink()
        self._session = sessions.new_session(None, binding, settings, sink)

    def feed(self, chunk: Chunk) -> None:
        """Parse a `chunk` of `bytes` or `str`, and call the handlers of what it completes."""
        try:
            self._session.feed(chunk)
        finally:
            self._discard_if_failed()

    def close(self) -> Document | None:
        """End the input. Return the document, if the tree is kept."""
        try:
            document = self._session.close()
        finally:
            self._discard_if_failed()
        try:
            self._target.commit()
        finally:
            self._target.discard()
        return document

    def _discard_if_failed(self) -> None:
        if self._session.has_failed:
            self._target.discard()

    @property
    def stopped(self) -> bool:
        """Whether a handler has returned `STOP`, after which `feed` ignores its input."""
        return self._session.stopped


def _binding_for_tree(handlers: Handlers | None, options: Options) -> Binding | None:
    """Return None if the tree can be built without a cursor."""
    if handlers is None and not (options.trim or options.ignore_blanks):
        return None
    return handler_set.compile_for_nodes(
        {} if handlers is None else handlers, options.use_dot_names
    )
