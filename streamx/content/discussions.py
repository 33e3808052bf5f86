"""Whether the replies on a page are a part of its text, as in a forum, or comments on it."""

from collections.abc import Mapping

from streamx.content.element_kinds import COMMENT, REPLY
from streamx.content.page_index import PageIndex
from streamx.content.titles import Titles

_FORUM_URLS = ("//forum", "/forums/", "/forum/", "//bbs.", "/thread", "showthread", "viewtopic")
_FORUM_NAMES = ("forum", "fórum", "foro ", "foros", "форум", "论坛", "論壇", "掲示板")
_FORUM_TYPES = ('"DiscussionForumPosting"', '"QAPage"')
# A site with one of these in its URL or title may also have articles, with comments under them.
_HINTS = ("forum", "community", "discuss", "message board", "thread", "/topic", "社区")


def words_for_posts(index: PageIndex, metas: Mapping[str, str], titles: Titles) -> int:
    """Return which of `REPLY` and `COMMENT` name the posts of a thread on this page."""
    url = f"{index.document.base_url} {metas.get('og:url')}".lower()
    site = titles.of_tab.replace(titles.alone.text, "").lower() + " "
    if (
        _has_any(url, _FORUM_URLS)
        or _has_any(site, _FORUM_NAMES)
        or _has_any("".join(index.json_ld(0)), _FORUM_TYPES)
    ):
        return REPLY | COMMENT
    return REPLY if _has_any(url + site, _HINTS) else 0


def _has_any(text: str, parts: tuple[str, ...]) -> bool:
    return any(map(text.__contains__, parts))
