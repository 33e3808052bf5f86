"""What class names and ids mean on any site. `content` and `learn` both judge elements by this."""

import re
from functools import lru_cache

from streamx import BLOCK_TAGS

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
# The blocks that a text is made of. Any other block or cell is a holder: it may hold a whole text.
TEXT_PARTS = HEADINGS | {"p", "pre", "blockquote", "ul", "ol", "li", "dl", "dt", "dd"}
HOLDERS = (BLOCK_TAGS | {"td", "th", "body"}) - TEXT_PARTS
SOFT_HYPHEN = "\xad"  # It is left out, as it is invisible and would hide words from a search.
# The attributes that may hold an image's URL. Where one is loaded lazily, `src` is a placeholder.
IMAGE_SOURCES = ("data-src", "data-original", "data-lazy-src", "src")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# The words that mark an element as boilerplate, by the kind of boilerplate.
ADVERT_WORDS = word_set("""
    ad ads adsbygoogle adv advert advertisement advertising adverts guanggao promo promoted
    publicidad sponsor sponsored werbung
""")
NAVIGATION_WORDS = word_set("""
    breadcrumb breadcrumbs complementary contentinfo cookie crumb crumbs dropdown fenxiang foot
    footer masthead menu menuitem modal nav navbar navbox navigation pager pagination recirc
    recommend recommendations recommended related relatedposts share sharing sidebar similar social
    toc tuijian xiangguan
""")
SIDE_WORDS = word_set("aside side")
COMMENT_WORDS = word_set("""
    comentarios comment commentaires commentlist comments kommentar kommentare pinglun replies reply
    respond
""")
# These are not part of an article's text, but a record may well have them as fields.
ACCESSORY_WORDS = word_set("""
    author authorbox autor avatar banner bio byline caption carousel consent cookies copyright
    credit credits cta disclaimer disclosure editsection gallery gdpr login newsletter nocontent
    noprint optin overlay popular popup postprofile pullquote rail rating signature signup slideshow
    subscribe subscription tagcloud tags timestamp toolbar tools trending userinfo
""")
# The words for the summary between a headline and its article, in several languages.
LEAD_WORDS = word_set("""
    abstract anleser bajada chapeau chapo deck dek description einleitung entradilla excerpt intro
    introduction introtext lead leader leadtext lede perex sottotitolo standfirst strapline subhead
    subheading subheadline subline subtitle summary teaser teasertext vorspann
""")
# After one of these, a name tells a page's state or topic: `has-sidebar`, `category-social`.
STATE_WORDS = word_set("category format has is no tag with without")
# The classes that hide text from everyone but the users of screen readers.
SCREEN_READER_CLASS = re.compile(r"sr-only|screen-(?:reader|only)|visually-?hidden")

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\da-zA-Z_]+")
_GENERATED = re.compile(
    r"(?:css|sc|jsx|jss|svelte|emotion|astro|ng-tns|tw)-[\w-]+|_[\w-]*\d[\w-]*|.*\d{3}.*"
    r"|(?:post|page|node|entry|article|comment|id)[-_]\d+"
)
_SYLLABLE = re.compile(r"[A-Z]?[a-z]+|[A-Z]|\d")
_UNPRONOUNCEABLE = re.compile(r"[b-df-hj-np-tv-xz]{5}|.*q[^ulrt]|[b-df-hj-np-tv-xz]{4}[aeiou]")


@lru_cache(maxsize=4096)
def words_in(name: str) -> tuple[str, ...]:
    """Split a name into lower-case words: `productCard__title` gives product, card and title."""
    return tuple(word.lower() for word in _WORD.findall(name))


@lru_cache(maxsize=4096)
def is_generated(name: str) -> bool:
    """Whether a program made the class or id up, as with `css-1x7k2q` or `post-7908`.

    Such a name may differ on the next page, or after the site's next build.
    """
    return bool(_GENERATED.fullmatch(name)) or any(map(is_hash, re.split("[-_]", name)))


def is_hash(word: str) -> bool:
    """Whether the word is unpronounceable, or mixes case and digits more than real words do."""
    if len(word) < 5 or (word.isalpha() and word.isupper()):
        return False
    if len(word) < 8 and _UNPRONOUNCEABLE.match(word):
        return True
    count = len(_SYLLABLE.findall(word))
    return count > 2 and len(word) < 2.7 * count
