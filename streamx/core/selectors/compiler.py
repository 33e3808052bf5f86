"""Compiles a selector. A bare name skips the CSS parser, which is slow to import."""

import re
from functools import lru_cache

from streamx.core.base.errors import SelectorError
from streamx.core.selectors import model
from streamx.core.selectors.model import Test

_BARE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
# Only a name's first character may be a star, as in Angular's `*ngIf`.
_ATTRIBUTE_NAME = r"""(?:\*(?=\w))?[^\s*,=/>"']+"""
_SIGN_OF_XPATH = r"""(?x)
    ^\s*(?: /(?!\*.*\*/) | \.\.?/ | \.\.$ | \(+\.?/ | @\w | [\w*-]+(?:\[\d+\])?/ | [a-z-]+\( )
    | [\[/]@ | \[(?:\d+\]|[a-z-]+\()
    | (?<![\w.\#-])(?:ancestor|descendant|following|preceding|parent|child|self)[a-z-]*::
"""


def refuse_xpath(selector: str) -> None:
    """Raise a helpful error if a selector that is not valid CSS looks like XPath."""
    sign = re.search(_SIGN_OF_XPATH, selector)
    if sign is not None:
        problem = (
            "this looks like XPath, and a CSS selector is needed here. For XPath, use "
            "node.xpath(...), `xpath:` in a rule's field, or `streamx select --xpath`"
        )
        raise SelectorError(selector, sign.start(), problem) from None


def attribute_name(text: str) -> str | None:
    """Return the attribute that `text` names, or None if it is a wildcard, a list or empty."""
    return text.replace("|", ":") if re.fullmatch(_ATTRIBUTE_NAME, text) else None


@lru_cache(maxsize=4096)
def compile_selector(selector: str) -> Test:
    if not isinstance(selector, str):
        raise TypeError(f"a selector must be a str, not {type(selector).__name__}")
    if _BARE_NAME.fullmatch(selector):
        return model.named(selector)
    from streamx.core.selectors.css import compile_css

    try:
        return compile_css(selector)
    except SelectorError:
        refuse_xpath(selector)
        raise
