"""Removing scripts, styles, comments and form controls from a page."""

from streamx import DROP, UNWRAP, HandlerSet

from .metadata import JSON_LD


def declutter() -> HandlerSet:
    """Drop scripts, styles, comments and form controls, and unwrap forms.

    This is not a sanitizer: attributes such as `onclick` stay.

    >>> page = "<p>Tea<script>track()</script></p>"
    >>> streamx.rewrite(page, streamx.handlers.declutter(), fragment="div")
    '<p>Tea</p>'
    """
    return HandlerSet(
        {
            f"script:not({JSON_LD}), style, link[rel~=stylesheet i]": DROP,
            JSON_LD: lambda script: DROP,  # Dropped at its end, so an earlier set can read it.
            ".comment": DROP,
            "button, datalist, input, select, textarea": DROP,
            "form": UNWRAP,  # Some sites put the whole page in one.
        }
    )
