# cython: binding=True, embedsignature=False
"""The public calls. They differ only in their handlers, and in what they keep."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, TypeVar, Unpack, overload

from streamx.core.base import options as option_reading
from streamx.core.base.options import Keywords, Options
from streamx.core.dispatch import handler_set
from streamx.core.dispatch import session as sessions
from streamx.core.dispatch.handler_set import Handlers
from streamx.core.dispatch.outputs import Destination, Target
from streamx.core.dispatch.program import Binding
from streamx.core.dispatch.rewriter import Output
from streamx.core.dispatch.session import Session
from streamx.core.nodes.node import Document, Element
from streamx.core.source.chunks import Chunk, Source, refuse_name
from streamx.core.source.opening import open_source, refuse_to_replace_archive

if TYPE_CHECKING:  # `typing` would compile the bound, which adds a millisecond to every start.
    _Handlers = TypeVar("_Handlers", bound=Handlers)
else:
    _Handlers = TypeVar("_Handlers")
_Item = TypeVar("_Item")
_TO_RESULT = Target(None).output


def parse(
    source: Source, handlers: Handlers | None = None, **options: Unpack[Keywords]
) -> Document:
    """Return the document that `handlers` leave: what each returns takes its node's place."""
    settings = option_reading.read_options(options)
    session = _run(source, _for_tree(handlers, settings), settings, True, None)
    document: Any = session.close()
    return document  # type: ignore[no-any-return]


def scan(source: Source, handlers: _Handlers, **options: Unpack[Keywords]) -> _Handlers:
    """Call `handlers`, holding only the elements that one is waiting for. Return `handlers`."""
    settings = option_reading.read_options(options)
    binding = handler_set.compile_for_nodes(handlers, settings.use_dot_names)
    _run(source, binding, settings, False, None)
    return handlers


def sax(
    source: Source,
    handlers: _Handlers,
    branches: Mapping[str, Any] | None = None,
    **options: Unpack[Keywords],
) -> _Handlers:
    """Call `handlers` with plain values for each event, and `branches` with whole elements."""
    settings = option_reading.read_options(options)
    binding = handler_set.compile_for_events(handlers or {}, branches, settings.use_dot_names)
    _run(source, binding, settings, False, None)
    return handlers


@overload
def rewrite(
    source: Source, handlers: Handlers | None, out: None = None, **options: Unpack[Keywords]
) -> str: ...
@overload
def rewrite(
    source: Source, handlers: Handlers | None, out: Destination, **options: Unpack[Keywords]
) -> None: ...
def rewrite(
    source: Source,
    handlers: Handlers | None,
    out: Destination | None = None,
    **options: Unpack[Keywords],
) -> str | None:
    """Return `parse(source, handlers).html`, or write it to `out` as the input is read.

    A `Path` is replaced only once the new file is whole, so it may be the source too.
    """
    settings = option_reading.read_options(options)
    binding = handler_set.compile_for_nodes(handlers or {}, settings.use_dot_names)
    if out is None:
        return _run(source, binding, settings, False, _TO_RESULT).take_text()
    refuse_to_replace_archive(source, out, settings.limits)
    target = Target(out)
    try:
        _run(source, binding, settings, False, target.output)
        target.commit()
    finally:
        target.discard()
    return None


def select(source: Source, selector: str, **options: Unpack[Keywords]) -> Matches[Element]:
    """Return the complete elements that match, in document order, reading as they are taken."""
    settings = option_reading.read_options(options)
    binding = handler_set.compile_for_select(selector)
    check_source(source, settings)
    if isinstance(source, (bytes, str)):
        session = sessions.new_session(source, binding, settings, False, None)
        return Matches.of(batches_from(session, (source,)))
    return Matches.of(_batches_of_matches(source, binding, settings))


class Matches(chain[_Item]):
    """What `select` and `extract_all` return. Closing or dropping it closes what it opened."""

    __slots__ = ("_batches",)
    _batches: Generator[list[_Item], None, None]

    @classmethod
    def of(cls, batches: Generator[list[_Item], None, None]) -> Self:
        matches: Self = cls.from_iterable(batches)  # type: ignore[assignment]
        matches._batches = batches
        return matches

    def batches(self) -> Iterator[list[_Item]]:
        """Take the matches a list at a time instead. No list waits for more input to fill it."""
        return self._batches

    def close(self) -> None:
        self._batches.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Parser:
    """The push form of `scan`, of `parse` (with `keep_tree=True`) and of `rewrite` (`out=`)."""

    def __init__(
        self,
        handlers: Handlers | None = None,
        *,
        keep_tree: bool = False,
        out: Destination | None = None,
        **options: Unpack[Keywords],
    ) -> None:
        settings = option_reading.read_options(options)
        if keep_tree and out is not None:
            raise ValueError("Pass keep_tree=True or out=, not both; a kept tree has `html`.")
        if handlers is None and not keep_tree and out is None:
            raise ValueError("This Parser would do nothing. Pass handlers, keep_tree=True or out=.")
        self._target = Target(out)
        binding = _for_tree(handlers if keep_tree else handlers or {}, settings)
        output = None if out is None else self._target.output
        self._session = sessions.new_session(None, binding, settings, keep_tree, output)

    def feed(self, chunk: Chunk) -> None:
        """Parse a chunk, and call the handlers of the nodes that it completes."""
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


def _for_tree(handlers: Handlers | None, options: Options) -> Binding | None:
    if handlers is None and not (options.trim or options.ignore_blanks):
        return None
    return handler_set.compile_for_nodes(
        {} if handlers is None else handlers, options.use_dot_names
    )


def check_source(source: Source, options: Options) -> None:
    if isinstance(source, str) and options.fragment is None:
        refuse_name(source)


def _run(
    source: Source, binding: Binding | None, options: Options, keep_tree: bool, out: Output | None
) -> Session:
    """Parse all of `source`. Return the closed session."""
    check_source(source, options)
    if isinstance(source, (str, bytes)):
        session = sessions.new_session(source, binding, options, keep_tree, out)
        session.feed(source)
    else:
        session = _feed_all(source, binding, options, keep_tree, out)
    session.close()
    return session


def _feed_all(
    source: Source, binding: Binding | None, options: Options, keep_tree: bool, out: Output | None
) -> Session:
    with open_source(source, options) as (chunks, options):
        session = sessions.new_session(chunks, binding, options, keep_tree, out)
        try:
            for chunk in chunks:
                session.feed(chunk)
                if session.stopped:
                    break
        except BaseException:
            session.abandon()
            raise
    return session


def _batches_of_matches(
    source: Source, binding: Binding, options: Options
) -> Generator[list[Element], None, None]:
    with open_source(source, options) as (chunks, options):
        session = sessions.new_session(chunks, binding, options, False, None)
        yield from batches_from(session, chunks)


def batches_from(
    session: Session, chunks: Iterable[Chunk], least: int = 1
) -> Generator[list[Any], None, None]:
    """Parse, pausing whenever the session has `least` matches to take, or any at a chunk's end."""
    batch: list[Any] = []
    try:
        for chunk in chain(chunks, _ONLY_END):
            if chunk is _END:
                session.push_end()
            else:
                session.push(chunk)
            has_more = True
            while has_more:
                has_more = session.advance()
                batch += session.take_matches()
                if len(batch) >= (least if has_more else 1):
                    yield batch
                    batch = []
            if session.stopped:
                break
    except Exception:
        batch += session.take_matches()
        yield batch  # These were whole before the fault.
        raise
    finally:
        batch.clear()
        session.abandon()


_END = object()
_ONLY_END = (_END,)
