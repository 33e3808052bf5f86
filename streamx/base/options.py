"""The keyword options that every call takes."""

import os
from collections.abc import Callable
from typing import TypedDict

from streamx.base.errors import ParseError
from streamx.base.limits import DEFAULT_LIMITS, DEFAULT_WINDOW, Limits


class Keywords(TypedDict, total=False):
    """`Options`, as a type checker sees them in a call."""

    encoding: str | None
    base_url: str | None
    fragment: str | None
    parser: str | None
    trim: bool
    ignore_blanks: bool
    parent_first: bool
    use_dot_names: bool | None
    scripting: bool
    on_error: Callable[[ParseError], object] | None
    window: int
    limits: Limits
    xinclude: bool
    validate: bool | str | os.PathLike[str] | None


class Options:
    encoding: str | None = None
    base_url: str | None = None
    fragment: str | None = None
    parser: str | None = None
    trim: bool = False
    ignore_blanks: bool = False
    parent_first: bool = False
    use_dot_names: bool | None = None
    scripting: bool = False
    on_error: Callable[[ParseError], object] | None = None
    window: int = DEFAULT_WINDOW
    limits: Limits = DEFAULT_LIMITS
    xinclude: bool = False
    validate: bool | str | os.PathLike[str] | None = False
    source_path: str | None = None  # Not a keyword: the file that is being read, if one is.

    def __init__(self, **given: object) -> None:
        vars(self).update(given)

    def replace(self, **changes: object) -> "Options":
        return Options(**vars(self) | changes)


_DEFAULTS = Options()
_PARSERS = ("html", "xml", "lxml", "html5lib")
_ONLY_FOR = {
    "fragment": ("html", "html5lib"),
    "scripting": ("html", "html5lib"),
    "xinclude": ("xml",),
    "validate": ("xml",),
}


def read_options(keywords: Keywords) -> Options:
    if not keywords:
        return _DEFAULTS
    for name in keywords:
        if name not in Keywords.__optional_keys__:
            known = ", ".join(Keywords.__annotations__)
            raise TypeError(f"{name!r} is not an option of streamx. The options are: {known}.")
    options = Options(**keywords)
    for name in ("encoding", "base_url", "fragment"):
        if not isinstance(keywords.get(name), str | None):
            raise TypeError(f"{name} must be a str, not {keywords.get(name)!r}")
    _check_parser(options)
    if not isinstance(options.window, int) or options.window < 0:
        raise ValueError(f"window must be a number of bytes, 0 or more, not {options.window!r}")
    if not isinstance(options.limits, Limits):
        raise TypeError(f"limits must be a streamx.Limits, not {options.limits!r}")
    if options.on_error is not None and not callable(options.on_error):
        raise TypeError(f"on_error must be a function of one error, not {options.on_error!r}")
    return options


def _check_parser(options: Options) -> None:
    parser = "html" if options.parser is None else options.parser
    if parser not in _PARSERS:
        raise ValueError(f"parser must be one of {', '.join(map(repr, _PARSERS))}, not {parser!r}")
    if not isinstance(options.xinclude, bool):
        raise TypeError(f"xinclude must be True or False, not {options.xinclude!r}")
    if not isinstance(options.validate, bool | str | os.PathLike | None) or options.validate == "":
        raise TypeError(f"validate must be True or a DTD or XSD path, not {options.validate!r}")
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
