"""What an element's tag, role, classes and id say about it, on any site."""

from streamx.content import element_kinds, vocabulary
from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.base.words import WordTable
from streamx.core.layout import boxes, display
from streamx.core.records import content
from streamx.core.records.arena import Arena
from streamx.core.syntax import attributes, names, tags
from streamx.core.syntax.attributes import AttributeScanner

_HASH_MASK = (1 << 44) - 1
_LOWER_CASE = 0x2020202020202020  # The bits that make 8 packed letters small.


def _by_word(groups: list[tuple[int, frozenset[str] | str]]) -> dict[str, int]:
    table: dict[str, int] = {}
    for bits, words in groups:
        for word in words.split() if isinstance(words, str) else words:
            table[word] = table.get(word, 0) | bits
    return table


def _by_tag(groups: list[tuple[int, frozenset[str] | str]], default: int) -> bytes:
    table = _by_word(groups)
    return bytes([table.get(name, default) for name in names.NAMES])


_TAG_KINDS = _by_tag(
    [
        (element_kinds.DOUBTFUL, "form header"),
        (element_kinds.INSET, "figure"),
        (element_kinds.CLUTTER, "aside button figcaption footer label nav"),
        (element_kinds.HIDDEN, "dialog head noscript title"),
    ],
    element_kinds.PLAIN,
)
_TAG_ROLES = _by_tag(
    [
        (element_kinds.TEXT_PART, vocabulary.TEXT_PARTS),
        (element_kinds.HOLDER, vocabulary.HOLDERS),
        (element_kinds.VERBATIM, "blockquote listing plaintext pre table xmp"),
        (element_kinds.MACHINERY, display.tags_shown_as("nothing") - {"head", "title"}),
        (element_kinds.MACHINERY, "rt select svg textarea"),
    ],
    0,
)
_MEANINGS = _by_word(
    [
        (element_kinds.DOUBTFUL, vocabulary.SIDE_WORDS),
        (element_kinds.DOUBTFUL, "callout more widget"),
        (element_kinds.INSET, "btn button date image img media meta metadata photo player video"),
        (element_kinds.TEASER, "teaser teasers"),
        (element_kinds.CLUTTER, vocabulary.ADVERT_WORDS),
        (element_kinds.CLUTTER, vocabulary.NAVIGATION_WORDS),
        (element_kinds.CLUTTER, vocabulary.ACCESSORY_WORDS),
        (element_kinds.CLUTTER, "poll quicklinks vote voting"),
        (element_kinds.COMMENTS, vocabulary.COMMENT_WORDS),
        (element_kinds.REPLY, "replies reply"),
        (element_kinds.COMMENT, "comment commentlist comments"),
        (element_kinds.INGREDIENTS, "ingredient ingredientes ingredienti ingredients zutaten"),
        (element_kinds.SUBJECT, "article blog entry news post story"),
        (element_kinds.TEXT, "body content copy text"),
        (element_kinds.STATE, vocabulary.STATE_WORDS),
        (element_kinds.EMBED, "embed"),
        (element_kinds.LEAD, vocabulary.LEAD_WORDS),
        (element_kinds.MAY_HIDE, "headerlink hidden hide screen sr visuallyhidden"),
    ]
)
# It knows a word by its first 8 letters, so a longer one is then looked up in `_MEANINGS`.
_WORDS = WordTable({word[:8]: bits | element_kinds.KNOWN for word, bits in _MEANINGS.items()})
_HIDING_CLASSES = frozenset({"headerlink", "hidden", "hide"})
_CLUTTER_ROLES = vocabulary.word_set(
    "alertdialog banner complementary contentinfo dialog menu navigation search toolbar tooltip"
)


def roles_of(tag: int) -> int:
    return memory.pointer(_TAG_ROLES)[tag]


def is_machinery(tag: int) -> bool:
    return roles_of(tag) & element_kinds.MACHINERY != 0


def mixed(digest: int, value: int) -> int:
    """Return a hash of an earlier hash and one more value."""
    return (digest * 65599 + value + 1) & _HASH_MASK


class Classifier:
    """`kind_of` leaves more about the element in `look`, `is_lead` and `is_ingredient`."""

    def __init__(self, words_for_posts: int) -> None:
        self._words_for_posts = words_for_posts
        self._scanner = AttributeScanner()
        self.look = 0  # A hash of its first class, in which `row1` and `row2` are equal.
        self.is_lead = False
        self.is_ingredient = False  # It is named as the ingredients of a recipe.

    def kind_of(self, arena: Arena, element: int, tag: int) -> int:
        self.look = 0
        self.is_lead = self.is_ingredient = False
        if tag in (tags.BODY, tags.HTML):
            return element_kinds.PLAIN
        kind = _kind_of_tag(arena, element, tag)
        declared = element_kinds.PLAIN  # By an attribute that is meant for programs.
        data = arena.bytes_of(element)
        end = arena.end_of(element)
        scanner = self._scanner
        scanner.position = content.attributes_start(arena, element)
        while scanner.position < end and scanner.next(data, end):
            if self._is_called(data, b"class"):
                self._note_look(data, scanner.value_start, scanner.value_end)
                kind = _combined(kind, self._kind_of_names(data))
            elif self._is_called(data, b"id"):
                named = self._kind_of_names(data)
                if named != element_kinds.PLAIN and not _is_topic(arena, element, tag):
                    kind = _combined(kind, named)
            elif self._is_called(data, b"role"):
                if scanner.value(data, arena.nodes[element].form) in _CLUTTER_ROLES:
                    declared = element_kinds.CLUTTER
            elif self._is_called(data, b"itemprop"):
                properties = scanner.value(data, arena.nodes[element].form)
                if "articleBody" in properties:
                    declared = element_kinds.BODY
                self.is_lead = self.is_lead or properties == "description"
                self.is_ingredient = self.is_ingredient or properties == "recipeIngredient"
            elif self._may_hide(data) and display.is_hidden(arena, element):
                return element_kinds.HIDDEN
        if self.is_ingredient and tag == tags.ASIDE:
            return element_kinds.PLAIN
        return kind if declared == element_kinds.PLAIN else declared

    def _is_called(self, data: Bytes, name: bytes) -> bool:
        start = self._scanner.name_start
        end = self._scanner.name_end
        return end - start == len(name) and attributes.starts_with(data, start, end, name, True)

    def _may_hide(self, data: Bytes) -> bool:
        return (
            self._is_called(data, b"style")
            or self._is_called(data, b"hidden")
            or self._is_called(data, b"popover")
        )

    def _note_look(self, data: Bytes, at: int, end: int) -> None:
        while at < end and data[at] <= ord(" "):
            at += 1
        digits = 0
        while at < end and data[at] > ord(" "):
            is_digit = ord("0") <= data[at] <= ord("9")
            digits += is_digit
            if not is_digit or digits > 1:
                self.look = mixed(self.look, data[at])
            at += 1

    def _kind_of_names(self, data: Bytes) -> int:
        """Judge the names in the value of the attribute that the scanner is at."""
        at = self._scanner.value_start
        end = self._scanner.value_end
        worst = element_kinds.PLAIN
        has_body = False
        while at < end:
            start = at
            while at < end and data[at] > ord(" "):
                at += 1
            kind = self._kind_of_name(data, start, at)
            worst = max(worst, kind)
            has_body = has_body or kind == element_kinds.BODY
            at += 1
        return element_kinds.BODY if has_body and worst < element_kinds.CLUTTER else worst

    def _kind_of_name(self, data: Bytes, start: int, end: int) -> int:
        kind = element_kinds.PLAIN
        found = 0
        at = start
        while at < end:
            first = at
            at = _word_end(data, at, end)
            if at == first:
                at += 1
                continue
            meaning = _meaning_of(data, first, at)
            is_prefix = at < end and (first == start or data[first - 1] == ord("-"))
            if meaning & element_kinds.STATE and is_prefix:
                return element_kinds.PLAIN
            if not meaning & self._words_for_posts:
                kind = max(kind, meaning & element_kinds.KIND)
            found |= meaning
        if found & element_kinds.MAY_HIDE and _is_hiding(memory.to_str(data, start, end)):
            return element_kinds.HIDDEN
        self.is_lead = self.is_lead or found & element_kinds.LEAD != 0
        self.is_ingredient = self.is_ingredient or found & element_kinds.INGREDIENTS != 0
        if found & element_kinds.SUBJECT and found & element_kinds.TEXT:
            if kind == element_kinds.PLAIN:
                return element_kinds.BODY
            if kind == element_kinds.INSET:
                return element_kinds.DOUBTFUL  # As in `article-text-with-image`.
        if kind == element_kinds.CLUTTER and found & element_kinds.EMBED:
            return element_kinds.INSET  # It may quote a post.
        return kind


def _kind_of_tag(arena: Arena, element: int, tag: int) -> int:
    """A checklist has its items in labels, and a heading that folds its section is a button."""
    outer = arena.nodes[arena.nodes[element].parent].name
    if (tag == tags.LABEL and outer == tags.LI) or (
        tag == tags.BUTTON and tags.H1 <= outer <= tags.H6
    ):
        return element_kinds.PLAIN
    return memory.pointer(_TAG_KINDS)[tag]


def _word_end(data: Bytes, at: int, end: int) -> int:
    """Skip a word of ASCII letters. A capital after a small letter starts the next word."""
    while at < end and ord("A") <= data[at] <= ord("Z"):
        at += 1
    while at < end and ord("a") <= data[at] <= ord("z"):
        at += 1
    return at


def _meaning_of(data: Bytes, start: int, end: int) -> int:
    size = min(end - start, 8)
    word = memory.first_bytes(memory.packed(data, start, start + size) | _LOWER_CASE, size)
    meaning = _WORDS.number_of(word)
    if meaning and size == 8:
        return _MEANINGS.get(memory.ascii_to_str(data, start, end).lower(), 0)
    return meaning


def _is_hiding(name: str) -> bool:
    return name in _HIDING_CLASSES or vocabulary.SCREEN_READER_CLASS.search(name) is not None


def _combined(kind: int, named: int) -> int:
    if named == element_kinds.PLAIN:
        return kind
    return named if kind == element_kinds.PLAIN else max(kind, named)


def _is_topic(arena: Arena, element: int, tag: int) -> bool:
    """Whether the id is a topic. A manual makes ids from headings, which may well be "Cookies"."""
    if tag == tags.DT or display.box_of(tag) == boxes.HEADING:
        return True
    return _is_section(arena, element) and _is_section(arena, arena.nodes[element].parent)


def _is_section(arena: Arena, node: int) -> bool:
    if arena.nodes[node].name != tags.DIV:
        return arena.nodes[node].name == tags.SECTION
    return content.attribute_of(arena, node, "class") == "section"
