"""The keyword options that every call takes."""

import os
from collections.abc import Callable
from typing import Any, Literal, TypeAlias, TypedDict, get_args

from streamx.core.base.errors import ParseError
from streamx.core.base.limits import DEFAULT_LIMITS, DEFAULT_WINDOW, FOR_EVER, LARGEST_TOKEN, Limits

ParserName: TypeAlias = Literal["html", "xhtml", "xml", "lxml", "html5lib"]


class Keywords(TypedDict, total=False):
    """`Options`, as a type checker sees them in a call."""

    encoding: str | None
    content_type: str | None
    base_url: str | None
    fragment: str | None
    parser: ParserName | None
    trim: bool
    ignore_blanks: bool
    parent_first: bool
    use_dot_names: bool | None
    scripting: bool
    on_error: Callable[[ParseError], object] | None
    window: int
    limits: Limits
    strict: bool
    dtd: str | os.PathLike[str] | None
    xinclude: bool
    validate: bool | str | os.PathLike[str] | None


class Options:
    """The checked options of one call. Calls share them, so nothing may change them."""

    def __init__(self) -> None:
        self.encoding: str | None = None
        self.encoding_name: str | None = None  # A cache of what `encoding` stands for.
        self.content_type: str | None = None
        self.base_url: str | None = None
        self.fragment: str | None = None
        self.parser: str | None = None
        self.trim = self.ignore_blanks = self.parent_first = self.scripting = False
        self.use_dot_names: bool | None = None
        self.on_error: Callable[[ParseError], object] | None = None
        # With `strict`, `on_error` also raises the error. This is the user's function alone.
        self.on_fatal_error: Callable[[ParseError], object] | None = None
        self.strict = False
        self.dtd: str | os.PathLike[str] | None = None
        self.window = _DEFAULT_WINDOW
        self.xinclude = False
        self.validate: bool | str | os.PathLike[str] | None = False
        self.source_path: str | None = None  # The file being read. It is not a keyword.
        self.source_name: str | None = None  # Its path or URL, for the suffix. Not a keyword.
        self._given: dict[str, Any] | None = None
        self.limits = _DEFAULT_LIMITS
        self.max_depth, self.max_token, self.max_held = _DEFAULT_BOUNDS

    def replace(self, **changes: object) -> "Options":
        return _options_from((self._given or {}) | changes)

    def _set(self, name: str, value: Any) -> None:
        if name == "encoding":
            self.encoding = _checked_text(name, value)
        elif name == "content_type":
            self.content_type = _checked_text(name, value)
        elif name == "base_url":
            self.base_url = _checked_text(name, value)
        elif name == "fragment":
            self.fragment = _checked_text(name, value)
        elif name == "window":
            if not isinstance(value, int) or value < 0:
                raise ValueError(f"window must be a number of bytes, 0 or more, not {value!r}")
            self.window = min(value, FOR_EVER)
        elif name == "limits":
            if not isinstance(value, Limits):
                raise TypeError(f"limits must be a streamx.Limits, not {value!r}")
            self.limits = value
            self.max_depth, self.max_token, self.max_held = _bounds(value)
        elif name == "on_error" and value is not None and not callable(value):
            raise TypeError(f"on_error must be a function of one error, not {value!r}")
        else:
            setattr(self, name, value)


class _Refusal:
    """The `on_error` of a strict parse: calls the user's own, and then raises the error."""

    def __init__(self, on_error: Callable[[ParseError], object] | None) -> None:
        self._on_error = on_error

    def __call__(self, error: ParseError) -> None:
        error.is_fatal = True
        if self._on_error is not None:
            self._on_error(error)
        error.add_note("Without strict=True it is repaired.")
        raise error


def _bounds(limits: Limits) -> tuple[int, int, int]:
    return (
        min(limits.depth, FOR_EVER),
        min(limits.token, LARGEST_TOKEN),
        min(limits.buffer, FOR_EVER),
    )


def _checked_text(name: str, value: object) -> str | None:
    if value is not None and not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {value!r}")
    return None if value is None else "".join((value,))  # Compiled code refuses a subclass.


_DEFAULT_WINDOW = DEFAULT_WINDOW
_DEFAULT_LIMITS = DEFAULT_LIMITS
_DEFAULT_BOUNDS = _bounds(DEFAULT_LIMITS)
_DEFAULTS = Options()
_last_with_encoding = _DEFAULTS
_KEYWORDS = frozenset(Keywords.__optional_keys__)
_PARSERS = get_args(ParserName)
_ONLY_FOR = {
    "fragment": ("html", "html5lib"),
    "scripting": ("html", "html5lib"),
    "dtd": ("xml", "xhtml"),
    "xinclude": ("xml",),
    "validate": ("xml",),
}


def read_options(keywords: Keywords) -> Options:
    global _last_with_encoding
    given: Any = keywords
    if not given:
        return _DEFAULTS
    if len(given) == 1 and type(label := given.get("encoding")) is str:
        # The commonest option is checked once, as that takes a tenth of a snippet's time.
        options = _last_with_encoding
        if options.encoding != label:
            options = _last_with_encoding = _options_from(given)
        return options
    for name in given:
        if name not in _KEYWORDS:
            known = ", ".join(Keywords.__annotations__)
            raise TypeError(f"{name!r} is not an option of streamx. The options are: {known}.")
    return _options_from(given)


def _options_from(given: dict[str, Any]) -> Options:
    options = Options()
    options._given = given
    for name, value in given.items():
        options._set(name, value)
    options.on_fatal_error = options.on_error
    if options.strict:
        options.on_error = _Refusal(options.on_error)
    if options.dtd is not None and options.parser is None:
        options.parser = "xml"
    is_for_any_parser = options.xinclude is False and options.validate is False
    if options.parser is not None or not is_for_any_parser:
        _check_parser(options)
    return options


def _check_parser(options: Options) -> None:
    parser = "html" if options.parser is None else options.parser
    if parser not in _PARSERS:
        raise ValueError(f"parser must be one of {', '.join(map(repr, _PARSERS))}, not {parser!r}")
    if not isinstance(options.xinclude, bool):
        raise TypeError(f"xinclude must be True or False, not {options.xinclude!r}")
    if not isinstance(options.validate, bool | str | os.PathLike | None) or options.validate == "":
        raise TypeError(f"validate must be True or a DTD or XSD path, not {options.validate!r}")
    if not isinstance(options.dtd, str | os.PathLike | None) or options.dtd == "":
        raise TypeError(f"dtd must be the path of a DTD, not {options.dtd!r}")
    if options.dtd is not None and (options.xinclude or options.validate):
        raise ValueError(
            "dtd= is for streaming, and cannot be combined with XInclude or validation. Leave it "
            "out, and pass validate=True to read the DTD that the document names."
        )
    for name, parsers in _ONLY_FOR.items():
        if getattr(options, name) not in (None, False) and parser not in parsers:
            raise ValueError(
                f"{name}= means nothing to parser={parser!r}. Leave it out, or pass "
                f"parser={' or '.join(map(repr, parsers))}."
            )
    if parser == "html5lib" and options.fragment is not None and not _is_name(options.fragment):
        raise ValueError(
            f"With parser='html5lib', fragment must name an HTML element, such as 'div', not "
            f"{options.fragment!r}. For an SVG or MathML one, pass parser='html'."
        )


def _is_name(context: str) -> bool:
    return context[:1].isalpha() and context.replace("-", "").isalnum()
