"""The keyword options that every call takes."""

from collections.abc import Callable
from dataclasses import dataclass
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


@dataclass(slots=True)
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


_DEFAULTS = Options()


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
    if options.parser not in (None, "html"):
        raise ValueError(f"parser must be 'html', not {options.parser!r}")
    if not isinstance(options.window, int) or options.window < 0:
        raise ValueError(f"window must be a number of bytes, 0 or more, not {options.window!r}")
    if not isinstance(options.limits, Limits):
        raise TypeError(f"limits must be a streamx.Limits, not {options.limits!r}")
    if options.on_error is not None and not callable(options.on_error):
        raise TypeError(f"on_error must be a function of one error, not {options.on_error!r}")
    return options
