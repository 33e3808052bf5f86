"""Which HTML elements are in each of the standard's sets."""

from streamx.core.syntax import names, tags
from streamx.core.tree import groups

_HEADINGS = "h1 h2 h3 h4 h5 h6"
_TABLE_PARTS = "caption col colgroup tbody td tfoot th thead tr"
_SCOPE = "applet caption html marquee object select table td template th"
_HEAD_CONTENT = "base basefont bgsound link meta noframes script style template title"
_SECTIONS = """article aside blockquote center details dir dl fieldset figcaption figure footer
    header hgroup main menu nav ol search section summary ul"""
_ITEM_STOPS = f"""{_HEADINGS} {_TABLE_PARTS} {_SCOPE} {_HEAD_CONTENT} {_SECTIONS} area body br
    button dd dt embed form frame frameset head hr iframe img input keygen li listing noembed
    noscript param plaintext pre source textarea track wbr xmp"""
_FORMATTING = "a b big code em font i nobr s small strike strong tt u"
_IMPLIED_END = "dd dt li optgroup option p rb rp rt rtc"

FORMATTING = frozenset(_FORMATTING.split())

_MEMBERS = {
    groups.SPECIAL: f"{_ITEM_STOPS} address div p",
    groups.SCOPE: _SCOPE,
    groups.ITEM_STOP: _ITEM_STOPS,
    groups.FORMATTING: _FORMATTING,
    groups.IMPLIED_END: _IMPLIED_END,
    groups.TABLE_PART: _TABLE_PARTS,
    groups.HEADING: _HEADINGS,
    groups.FOSTERS: "table tbody tfoot thead tr",
    groups.MAY_STAY_OPEN: f"{_IMPLIED_END} tbody td tfoot th thead tr body html",
    groups.HEAD_CONTENT: _HEAD_CONTENT,
    groups.CLOSES_P: f"{_SECTIONS} address dialog div p",
    groups.BLOCK_END: f"{_SECTIONS} address button dialog div listing pre select",
    groups.OWN_END: f"{_FORMATTING} {_TABLE_PARTS} {_SCOPE} body form",
    groups.LEAVES_FOREIGN: f"""{_HEADINGS} b big blockquote body br center code dd div dl dt em
        embed head hr i img li listing menu meta nobr ol p pre ruby s small span strong strike sub
        sup table tt u ul var""",
}

GROUPS_BY_NAME = [0] * tags.COUNT
for _group, _names in _MEMBERS.items():
    for _name in _names.split():
        GROUPS_BY_NAME[names.IDS[_name]] |= _group
