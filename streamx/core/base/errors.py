"""The errors that streamx raises. Each says what happened, where, and what to do."""


class StreamxError(Exception):
    """The base class of all errors that streamx defines.

    >>> issubclass(streamx.SelectorError, streamx.StreamxError)
    True
    """


class HandlerError(StreamxError):
    """The handlers are not valid, or a handler edited a node outside its own subtree.

    >>> streamx.HandlerSet({"p": 5})
    Traceback (most recent call last):
    streamx.core.base.errors.HandlerError: ...
    """


class SelectorError(StreamxError):
    """CSS or XPath is not valid. `problem` says why, and `position` is an offset in `selector`.

    >>> try:
    ...     streamx.parse("<p>").select("a:hover")
    ... except streamx.SelectorError as error:
    ...     print(error.selector[error.position :])
    :hover
    """

    def __init__(self, selector: str, position: int, problem: str) -> None:
        super().__init__(selector, position, problem)
        self.selector = selector
        self.position = position
        self.problem = problem

    def __str__(self) -> str:
        start = max(self.position - 60, 0)
        shown = " ".join(self.selector[start : self.position + 40].replace("\t", " ").splitlines())
        return (
            f"Bad selector at column {self.position + 1}: {self.problem}\n"
            f"    {shown}\n    {' ' * (self.position - start)}^"
        )


class RuleError(StreamxError):
    """Rules are not valid. The message names the file, the rule's path and the cause.

    >>> streamx.compile_rules({"fields": 5})
    Traceback (most recent call last):
    streamx.core.base.errors.RuleError: ...
    """


class RuleWarning(UserWarning):
    """A part of a crawler configuration has no effect, or not the effect that it seems to have.

    To treat these warnings as errors:

    >>> import warnings
    >>> with warnings.catch_warnings(action="error", category=streamx.RuleWarning):
    ...     rules = streamx.compile_rules({"fields": {"title": "h1"}})
    """


class ExtractError(StreamxError):
    """A required value is missing, or a value cannot be converted to its type.

    `field` and `selector` name the rule, `text` is what was found, and `line` is where.
    `record` holds the fields that could be read.

    >>> rules = {"fields": {"price": {"css": "b", "format": "int"}}}
    >>> try:
    ...     streamx.extract("<b>free</b>", rules)
    ... except streamx.ExtractError as error:
    ...     print(error.field, error.text)
    price free
    """

    def __init__(
        self,
        message: str,
        field: str | None = None,
        selector: str | None = None,
        text: str | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(message)
        self.field = field
        self.selector = selector
        self.text = text
        self.line = line
        self.record: object = None


class SourceError(StreamxError):
    """The input could not be read, or is of a kind that the call does not take.

    >>> streamx.parse(b"<p>Tea", encoding="no-such-encoding")
    Traceback (most recent call last):
    streamx.core.base.errors.SourceError: ...
    """


class LimitError(StreamxError):
    """The input exceeded one of the `Limits`.

    >>> streamx.parse("<div>" * 20, limits=streamx.Limits(depth=10))
    Traceback (most recent call last):
    streamx.core.base.errors.LimitError: ...
    """


class NotKeptError(StreamxError):
    """A streamed node was asked for its siblings or an ancestor's content, which are not kept.

    >>> next(streamx.select("<li>Tea<li>Cake", "li")).next_sibling
    Traceback (most recent call last):
    streamx.core.base.errors.NotKeptError: ...
    """


class LateRepairError(StreamxError):
    """Later input changed a part of the tree that a handler or a selector had already used.

    To avoid this, pass a source that can be read twice, such as a `Path` or `bytes`.

    >>> pipe = iter(["<table><tr><td>1</td></tr><b>stray</b></table>"])
    >>> list(streamx.select(pipe, "td, b", window=0))
    Traceback (most recent call last):
    streamx.core.base.errors.LateRepairError: ...
    """


class MarkupError(StreamxError, ValueError):
    """A name or a text cannot be written as markup that reads back the same.

    >>> streamx.Element("two words")
    Traceback (most recent call last):
    streamx.core.base.errors.MarkupError: ...
    """


class ParseError(StreamxError):
    """A fault in the markup, with its `code`, `line`, `column` and sometimes a `detail`.

    A fault that the parser repairs goes to the `on_error` callback. A fault in XML that cannot be
    repaired, or any fault under `strict=True`, goes there with `is_fatal` set, and is then raised.

    >>> errors = []
    >>> page = streamx.parse("<!doctype html><p a=1 a=2>", on_error=errors.append)
    >>> errors[0].code, errors[0].line
    ('duplicate-attribute', 1)
    """

    def __init__(self, code: str, line: int, column: int, detail: str = "") -> None:
        super().__init__(code, line, column, detail)
        self.code = code
        self.line = line
        self.column = column
        self.detail = detail
        self.is_fatal = False

    def __str__(self) -> str:
        detail = f" ({self.detail})" if self.detail else ""
        return f"{self.code}{detail} at line {self.line}, column {self.column}"
