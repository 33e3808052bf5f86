"""Teasers: short boxes that each introduce another page, and that stand next to one another."""

from streamx.content import classifying, element_kinds, phrases
from streamx.content.page_index import PageIndex
from streamx.core.base import lock
from streamx.core.nodes.node import Node
from streamx.core.records import content, kinds
from streamx.core.syntax import tags

_LONGEST_TEASER = 1200
_MOST_TEXTS = 40
_MOST_LABELS = 4  # The short texts before a teaser's headline, such as its topic and its date.
_LONGEST_LABEL = 30
_SHORTEST_HEADLINE = 20  # Outside a heading, a shorter link is often a person's name.
_LONGEST_READ_ON = 100  # It may repeat the headline.
_FEWEST_IN_RUN = 3
_LONGEST_IN_RUN = 400
_MOST_STEPS = 4


def is_teaser(index: PageIndex, element: Node, headline: Node | None) -> bool:
    """`headline` is the page's own."""
    with lock.HELD:
        return is_teaser_at(index, index.record_of(element), index.record_of(headline))


def is_teaser_at(index: PageIndex, element: int, headline: int) -> bool:
    tag = index.tag_of(element)
    is_box = classifying.roles_of(tag) & element_kinds.HOLDER or tag in (tags.LI, tags.DL)
    if not is_box or tag in (tags.TR, tags.TD) or _has_headline(index, element, headline):
        return False
    if _is_run_of_teasers(index, element):
        return True
    if not _looks_like_teaser(index, element, headline):
        return False
    if _looks_like_teaser(index, _neighbour(index, element, True), headline):
        return True
    return _looks_like_teaser(index, _neighbour(index, element, False), headline)


def ends_in_link_to_rest(index: PageIndex, element: int) -> bool:
    """Whether its last text is a link such as "Read more"."""
    last = index.ends[element] - 1
    if not index.links.items[last] or index.sizes.items[last] > _LONGEST_READ_ON:
        return False
    return phrases.READ_ON.match(index.text_at(last)) is not None


def _looks_like_teaser(index: PageIndex, element: int, headline: int) -> bool:
    start = index.starts[element]
    end = index.ends[element]
    if not element or not 1 < end - start <= _MOST_TEXTS:
        return False
    if _has_headline(index, element, headline):
        return False
    size = 0
    for position in range(start, end):
        size += index.sizes.items[position]
    if size > _LONGEST_TEASER:
        return False
    for position in range(start, min(start + _MOST_LABELS + 1, end - 1)):
        if index.links.items[position] and _is_linked_headline(index, position):
            return True
        if index.sizes.items[position] > _LONGEST_LABEL:
            break
    return ends_in_link_to_rest(index, element)


def _is_run_of_teasers(index: PageIndex, element: int) -> bool:
    """Whether it starts with teasers that have no box each: a linked heading, a line, and so on."""
    start = index.starts[element]
    count = size = 0
    for position in range(start, min(index.ends[element], start + _MOST_TEXTS)):
        heading = _upper_heading_of(index, position) if index.links.items[position] else 0
        if heading and index.arena.nodes[heading].parent == element:
            count += _is_linked_headline(index, position)
            size = 0
        else:
            size += index.sizes.items[position]
        if count == _FEWEST_IN_RUN or size > (_LONGEST_IN_RUN if count else _LONGEST_LABEL):
            break
    return count == _FEWEST_IN_RUN


def _has_headline(index: PageIndex, element: int, headline: int) -> bool:
    return headline != 0 and index.contains(element, headline)


def _is_linked_headline(index: PageIndex, position: int) -> bool:
    """Whether the text is in a link to another page, which is not the start of a sentence."""
    link = index.links.items[position]
    if index.has_words(index.arena.nodes[link].next):
        return False
    is_long = index.sizes.items[position] >= _SHORTEST_HEADLINE
    if not (is_long or _upper_heading_of(index, position)):
        return False
    # The posts of a thread and the sections of a manual link to themselves.
    return "#" not in (content.attribute_of(index.arena, link, "href") or "#")


def _upper_heading_of(index: PageIndex, position: int) -> int:
    """Return the `h1`, `h2` or `h3` around a text, or 0."""
    node = index.text_nodes.items[position]
    for _ in range(_MOST_STEPS):
        node = index.arena.nodes[node].parent
        if tags.H1 <= index.tag_of(node) <= tags.H3:
            return node
    return 0


def _neighbour(index: PageIndex, element: int, is_forwards: bool) -> int:
    """Return the nearest sibling with the same tag and some text, or 0."""
    parent = index.arena.nodes[element].parent
    node = element
    for _ in range(2 * _MOST_STEPS):
        node = (
            index.arena.nodes[node].next if is_forwards else index.arena.child_before(parent, node)
        )
        if not node:
            break
        is_element = index.arena.nodes[node].kind == kinds.ELEMENT
        if is_element and index.starts[node] < index.ends[node]:
            return node if index.tag_of(node) == index.tag_of(element) else 0
    return 0
