"""Text that is meant as markup."""

from streamx.core.base.frozen import Frozen


class Markup(Frozen):
    """HTML, or in an XML document XML, to be parsed where it is put.

    A plain `str` is always text.
    """

    __slots__ = __match_args__ = ("html",)
    html: str

    def __init__(self, html: str) -> None:
        if not isinstance(html, str):
            raise TypeError(f"Markup takes a str, not {type(html).__name__}")
        super().__init__(html)

    def __str__(self) -> str:
        return self.html
