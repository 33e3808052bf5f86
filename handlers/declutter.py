"""Leaving a page's content, without its machinery."""

from streamx import DROP, UNWRAP, HandlerSet

from .metadata import JSON_LD


def declutter() -> HandlerSet:
    """Drop scripts, styles, comments and form controls, and unwrap forms.

    This is no sanitizer: attributes such as `onclick` stay.
    """
    return HandlerSet(
        {
            f"script:not({JSON_LD}), style, link[rel~=stylesheet i]": DROP,
            JSON_LD: lambda script: DROP,  # Once complete, so that an earlier set can read it.
            ".comment": DROP,
            "button, datalist, input, select, textarea": DROP,
            "form": UNWRAP,  # Some sites put the whole page in one.
        }
    )
