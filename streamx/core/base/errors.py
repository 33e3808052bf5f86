"""The errors that streamx raises. Each says what happened, where, and what to do."""


class StreamxError(Exception):
    """The base of streamx's own errors."""


class HandlerError(StreamxError):
    """The handlers are not valid, or one of them edited what it may not."""


class SelectorError(StreamxError):
    """A CSS selector is not valid. `position` is the offset of the fault in `selector`."""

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
    """Rules are not valid. The message names the file, the rule's path and the cause."""


class RuleWarning(UserWarning):
    """A part of a crawler configuration does nothing, or not what its author meant."""


class ExtractError(StreamxError):
    """A value is missing or does not convert. `record` holds what could be read."""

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
    """The input could not be read, or is not what the call takes."""


class LimitError(StreamxError):
    """The input passed one of the `Limits`."""


class NotKeptError(StreamxError):
    """A streamed node was asked for a part of the page that is not kept with it."""


class LateRepairError(StreamxError):
    """The standard moved a node after a handler had acted on where it stood."""


class MarkupError(StreamxError, ValueError):
    """A name or a text cannot be written as markup that reads back the same."""


class ParseError(StreamxError):
    """A fault in the markup. HTML recovers from each one, and hands it to `on_error`."""

    def __init__(self, code: str, line: int, column: int, detail: str = "") -> None:
        super().__init__(code, line, column, detail)
        self.code = code
        self.line = line
        self.column = column
        self.detail = detail

    def __str__(self) -> str:
        detail = f" ({self.detail})" if self.detail else ""
        return f"{self.code}{detail} at line {self.line}, column {self.column}"
