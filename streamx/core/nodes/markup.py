"""A string that is to be parsed as markup."""

from streamx.core.base.frozen import Frozen


class Markup(Frozen):
    """Marks the string `html` as markup, to be parsed at the place where it is inserted.

    In an XML document it is parsed as XML. A plain `str` is always inserted as text.

    >>> streamx.Element("p", children=["<br>", streamx.Markup("<br>")]).html
    '<p>&lt;br&gt;<br></p>'
    """

    __slots__ = __match_args__ = ("html",)
    html: str

    def __init__(self, html: str) -> None:
        if not isinstance(html, str):
            raise TypeError(f"Markup takes a str, not {type(html).__name__}")
        super().__init__(html)

    def __str__(self) -> str:
        return self.html
