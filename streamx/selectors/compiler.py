"""The way in to selectors. A bare name needs no CSS parser, which takes long to import."""

import re
from functools import lru_cache

from streamx.selectors import model
from streamx.selectors.model import Test

_BARE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")


@lru_cache(maxsize=4096)
def compile_selector(selector: str) -> Test:
    if not isinstance(selector, str):
        raise TypeError(f"a selector must be a str, not {type(selector).__name__}")
    if _BARE_NAME.fullmatch(selector):
        return model.named(selector)
    from streamx.selectors.css import compile_css

    return compile_css(selector)
