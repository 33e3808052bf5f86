"""Where a start tag does nothing but add an element, and its end tag nothing but close it.

These tables are a cautious summary of the tree rules: a hazard too many only costs time. Names are
those of the stack of open elements, so a foreign one has `tags.FOREIGN` added.
"""

from streamx.core.base import memory
from streamx.core.syntax import names, tags
from streamx.core.tree import groups, hazards, members

_NAME_COUNT = 2 * tags.COUNT
_block = memory.new_block()
_TABLE = memory.resize_ints(_block, 4 * _NAME_COUNT)  # Four numbers for each name.

_TABLE_PARTS = hazards.TABLE_SECTION | hazards.TABLE_ROW | hazards.TABLE_CELL
IN_BODY = hazards.ALWAYS | _TABLE_PARTS
_IN_TABLE = hazards.FLOW | hazards.METADATA
_IN_SCOPE = hazards.CLOSES_P | hazards.CLOSES_BUTTON
_ITEMS = hazards.CLOSES_LIST_ITEM | hazards.CLOSES_DEFINITION


def hazards_of(name: int) -> int:
    return _TABLE[4 * name]


def syntax_of(name: int) -> int:
    """Return what follows the start tag: `hazards.HAS_CONTENT`, or one of the values after it."""
    return _TABLE[4 * name + 1]


def inside(name: int, around: int) -> int:
    """Return the hazards that hold inside an element, given those that hold `around` it."""
    return around & _TABLE[4 * name + 2] | _TABLE[4 * name + 3]


def implies_end_of(current: int, name: int, around: int) -> bool:
    """Whether a start tag begins by closing the current element, inside which `around` holds."""
    met = hazards_of(name) & around
    if current == tags.P:
        return met & hazards.CLOSES_P != 0 and name != tags.TABLE  # That depends on the doctype.
    if current == tags.LI:
        return met & hazards.CLOSES_LIST_ITEM != 0
    if current in (tags.DD, tags.DT):
        return met & hazards.CLOSES_DEFINITION != 0
    if current in (tags.TD, tags.TH):
        return met & (hazards.TABLE_CELL | hazards.TABLE_ROW) != 0
    return current == tags.TR and met & hazards.TABLE_ROW != 0


def shields_nothing(name: int, parent: int) -> bool:
    """Whether markup that meets no hazard in an element would meet none directly in its parent."""
    lifted = ~inside(name, -1) & (inside(parent, 0) | ~hazards.CLOSES_HEADING)
    return not lifted and syntax_of(name) == hazards.HAS_CONTENT


def _each(spellings: str) -> list[int]:
    return [names.IDS[name] for name in spellings.split()]


def _change_inside(name: int, ended: int, begun: int) -> None:
    _TABLE[4 * name + 2] &= ~ended
    _TABLE[4 * name + 3] = _TABLE[4 * name + 3] & ~ended | begun


def _fill_by_group(name: int, bits: int) -> None:
    _TABLE[4 * name] = hazards.FLOW
    _TABLE[4 * name + 2] = -1
    _change_inside(name, hazards.CLOSES_HEADING, IN_BODY)
    if bits & groups.SPECIAL:
        _TABLE[4 * name] |= hazards.MAY_MOVE
    if bits & (groups.CLOSES_P | groups.HEADING):
        _TABLE[4 * name] |= hazards.CLOSES_P
    if bits & groups.ITEM_STOP:
        _change_inside(name, _ITEMS, 0)
    if bits & groups.SCOPE:
        _change_inside(name, _IN_SCOPE, 0)
    if bits & groups.HEADING:
        _add_own_hazard(name, hazards.CLOSES_HEADING)

    foreign = name + tags.FOREIGN
    _TABLE[4 * foreign] = hazards.ALWAYS if bits & groups.LEAVES_FOREIGN else hazards.FLOW
    _TABLE[4 * foreign + 1] = hazards.MAY_CLOSE_ITSELF
    _TABLE[4 * foreign + 2] = -1
    _change_inside(foreign, 0, IN_BODY | hazards.IN_FOREIGN)


def _add_own_hazard(name: int, hazard: int) -> None:
    """The element must not stand inside another that has this hazard."""
    _TABLE[4 * name] |= hazard
    _change_inside(name, 0, hazard)


def _fill_ordinary() -> None:
    for index, name in enumerate(_each("a b big code em font i s small strike strong tt u")):
        _add_own_hazard(name, hazards.FIRST_FORMATTING << index)
    _add_own_hazard(tags.P, hazards.CLOSES_P)
    _add_own_hazard(tags.LI, hazards.CLOSES_LIST_ITEM)
    _add_own_hazard(tags.DD, hazards.CLOSES_DEFINITION)
    _add_own_hazard(tags.DT, hazards.CLOSES_DEFINITION)
    _add_own_hazard(tags.BUTTON, hazards.CLOSES_BUTTON)
    _change_inside(tags.BUTTON, hazards.CLOSES_P, 0)
    _TABLE[4 * tags.NOSCRIPT] |= hazards.HOLDS_SCRIPT_TEXT
    for name in _each("script style title link meta"):
        _TABLE[4 * name] = hazards.METADATA
    _TABLE[4 * tags.META] |= hazards.DECLARES_ENCODING
    for name in _each("script style title iframe"):
        _TABLE[4 * name + 1] = hazards.HAS_RAW_TEXT
    for name in _each("area br embed hr img input keygen link meta param source track wbr"):
        _TABLE[4 * name] &= ~hazards.MAY_MOVE
        _TABLE[4 * name + 1] = hazards.IS_VOID
    for name in _each("dd dt hr li table"):
        _TABLE[4 * name] |= hazards.CLOSES_P


def _fill_structure() -> None:
    _change_inside(tags.HTML, 0, _IN_TABLE)
    _change_inside(tags.HEAD, hazards.METADATA, 0)
    _change_inside(tags.BODY, _IN_TABLE, 0)
    _TABLE[4 * tags.TABLE] |= hazards.TAKES_STRAY_TEXT
    _change_inside(tags.TABLE, hazards.TABLE_SECTION, _IN_TABLE)
    for name in _each("tbody tfoot thead"):
        _TABLE[4 * name] = hazards.TABLE_SECTION
        _change_inside(name, hazards.TABLE_ROW, _IN_TABLE)
    _TABLE[4 * tags.TR] = hazards.TABLE_ROW
    _change_inside(tags.TR, hazards.TABLE_CELL, _IN_TABLE)
    for name in _each("td th"):
        _TABLE[4 * name] = hazards.TABLE_CELL
        _change_inside(name, _IN_TABLE | hazards.FORMATTING, 0)
    for name in _each("svg math"):
        _TABLE[4 * name + 1] = hazards.MAY_CLOSE_ITSELF
        _change_inside(name, 0, hazards.IN_FOREIGN)


def _fill_exceptions() -> None:
    for name in _each("""applet base basefont bgsound body caption col colgroup form frame frameset
        head html image listing marquee nobr noembed noframes object optgroup option plaintext pre
        rb rp rt rtc select selectedcontent template textarea xmp"""):
        _TABLE[4 * name] = hazards.ALWAYS
    for name in _each("frameset select template"):
        _change_inside(name, 0, hazards.ANYTHING)
    _TABLE[4 * (tags.FONT + tags.FOREIGN)] = hazards.ALWAYS
    for name in _each("annotation-xml desc foreignobject mi mn mo ms mtext title"):
        _TABLE[4 * (name + tags.FOREIGN)] = hazards.ALWAYS
        _change_inside(name + tags.FOREIGN, 0, hazards.ANYTHING)


for _name, _bits in enumerate(members.GROUPS_BY_NAME):
    _fill_by_group(_name, _bits)
_fill_ordinary()
_fill_structure()
_fill_exceptions()
