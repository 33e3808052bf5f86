"""Dropping parts of a page as it is read."""

from streamx import DROP, HandlerSet


def prune(*keys: str) -> HandlerSet:
    """Drop what any of these handler keys match: `prune("script", "style", ".comment")`.

    Nothing inside a dropped element is kept or offered to other handlers.
    """
    # With dot names, "text" is SVG's element and only ".text" is every text node.
    return HandlerSet(dict.fromkeys(keys, DROP), use_dot_names=True)
