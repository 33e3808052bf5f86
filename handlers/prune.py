"""Dropping parts of a page as it is read."""

from streamx import DROP, HandlerSet


def prune(*keys: str) -> HandlerSet:
    """Drop whatever matches any of the handler `keys`, such as `"script"` or `".comment"`.

    Nothing inside a dropped element is kept or passed to other handlers.

    >>> streamx.rewrite("<nav>Home</nav><p>Tea</p>", streamx.handlers.prune("nav"), fragment="div")
    '<p>Tea</p>'
    """
    # With dot names, "text" is SVG's element and only ".text" is every text node.
    return HandlerSet(dict.fromkeys(keys, DROP), use_dot_names=True)
