"""`Content`, the result of reading a page."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol, Self, get_args

Detail = Literal["markdown", "html", "author", "date", "language"]


class Details(Protocol):
    def work_out(self, name: Detail) -> str | None: ...


@dataclass(frozen=True)
class Content:
    """A page's `title` and main `text`, with that text's markup and metadata.

    `text` has a line for each paragraph, heading, list item and table row. The other attributes
    are worked out on first use, so a `Content` keeps its page in memory. A copy or a pickle has
    all the values and no page. Two contents are equal if their titles and texts are.

    >>> from streamx import content
    >>> content.read("<h1>Tea</h1><p>Steam the leaves.")
    Content(title='Tea', text='Steam the leaves.')
    """

    title: str
    text: str

    @classmethod
    def _with(cls, title: str, text: str, details: Details) -> Self:
        made = cls(title, text)
        vars(made)["_details"] = details
        return made

    @property
    def markdown(self) -> str:
        """The main text as Markdown, with its links and images but without the title.

        >>> from streamx import content
        >>> content.read("<h1>Tea</h1><p>Steam the <b>fresh</b> leaves.").markdown
        'Steam the **fresh** leaves.'
        """
        return self._detail("markdown") or ""

    @property
    def html(self) -> str:
        """The main text as HTML, without scripts, styles, event handlers or unsafe URLs.

        >>> from streamx import content
        >>> content.read("<h1>Tea</h1><p onclick=buy()>Steam the <b>fresh</b> leaves.").html
        '<p>Steam the <b>fresh</b> leaves.</p>'
        """
        return self._detail("html") or ""

    @property
    def author(self) -> str | None:
        """The author that the page names, or None. Several are separated by `; `.

        >>> from streamx import content
        >>> content.read("<h1>Tea</h1><p class=byline>By Lu Yu<p>Steam the leaves.").author
        'Lu Yu'
        """
        return self._detail("author")

    @property
    def date(self) -> str | None:
        """The day of publication, as `YYYY-MM-DD`, or None.

        >>> from streamx import content
        >>> content.read("<h1>Tea</h1><time>2 May 2024</time><p>Steam the leaves.").date
        '2024-05-02'
        """
        return self._detail("date")

    @property
    def language(self) -> str | None:
        """The language tag that the page declares, or None.

        >>> from streamx import content
        >>> content.read("<html lang=en-gb><p>Steam the leaves.").language
        'en-GB'
        """
        return self._detail("language")

    def _detail(self, name: Detail) -> str | None:
        known = vars(self)
        if name not in known and "_details" in known:
            known[name] = known["_details"].work_out(name)
        return known.get(name)

    def __getstate__(self) -> dict[str, Any]:
        details = {name: self._detail(name) for name in get_args(Detail)}
        return {"title": self.title, "text": self.text, **details}
