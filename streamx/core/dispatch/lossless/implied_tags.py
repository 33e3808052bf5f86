"""The tags that the source left out, and which of them the output needs."""

from streamx.core.base import patterns
from streamx.core.dispatch.lossless import probing
from streamx.core.dispatch.lossless.path import Path
from streamx.core.records import flags
from streamx.core.records.arena import Arena
from streamx.core.tree import groups, members, modes, table

_DEEPEST_PROBE = 64  # Below this depth every implied tag is written, which is always right.
_MOST_PROBED = 12
_MOST_ALIKE = 3  # Of more formatting elements with the same attributes, a parser forgets the first.
# Only the end tag of the first three removes their marker. A `noscript` may hold raw text.
_NEVER_IMPLIED = frozenset(["object", "applet", "marquee", "noscript"])
# More than their names decides how their content is parsed.
_UNPROBED = frozenset([b"template", b"annotation-xml"])
_FORMATTING = frozenset([name.encode() for name in members.FORMATTING])
_ROOTS = frozenset([b"<html>", b"<head>", b"<body>"])
_SUPPLIED = _ROOTS | frozenset([b"<tbody>", b"<tr>", b"<colgroup>", b"<p>"])
_ROW_PARTS = frozenset(["tr", "tbody", "thead", "tfoot"])
_MODE_CHOOSERS = {
    modes.IN_TABLE: b"<caption></caption>",
    modes.IN_COLUMN_GROUP: b"<col>",
    modes.IN_TABLE_BODY: b"<tr></tr>",
    modes.IN_ROW: b"<td></td>",
    modes.IN_BODY: b"<br>",
}
_MAY_END_ROW = patterns.lazy(rb"\Z|</(table|template)>|</?(tr|tbody|thead|tfoot)>|<t[dh]>")


class ImpliedTags:
    """The implied tags since the last token. A trial parse tells which a parser would supply."""

    def __init__(self, arena: Arena, path: Path) -> None:
        self._arena = arena
        self._path = path
        self.tags: list[bytes | str] = []  # A start tag's bytes, or an ended element's name.
        self.is_quirky = False  # The output may be read in quirks mode.
        self.is_crowding_changed = False  # See the module `crowding`.
        self.mode = -1  # The insertion mode that the output of a partial has chosen, if any.

    def note_start_tag(self, node: int) -> None:
        """Take a start tag that is written. In a partial, the first one chooses the mode."""
        if self.mode < 0 and (self._arena.info.context or "").lower() == "template":
            name = self._arena.nodes[self._path.at(1).node if self._path.depth else node].name
            if not members.GROUPS_BY_NAME[name] & groups.HEAD_CONTENT:
                self.mode = table.template_mode_for(name)

    def count_last_starts(self) -> int:
        at = len(self.tags)
        while at and isinstance(self.tags[at - 1], bytes):
            at -= 1
        return len(self.tags) - at

    def take(self, count: int) -> bytes:
        """Return the first tags as markup, and forget them."""
        markup = b"".join(self._spelt_out()[:count])
        del self.tags[:count]
        return markup

    def is_ignored_after(self, markup: bytes) -> bool:
        """Whether a parser that has read all these tags is sure to ignore `markup`."""
        if not self._can_probe():
            return False
        start = self._opening() + b"".join(self._spelt_out())
        return probing.read_alike(start + markup, start, self._arena.info.context, False)

    def needed_before(self, probe: bytes, is_last: bool) -> list[bytes]:
        """Return the tags that must be written in front of the markup that `probe` stands for."""
        tags = self._spelt_out()
        if not probe:  # The end of the input supplies these.
            while tags and (tags[len(tags) - 1].startswith(b"</") or tags[len(tags) - 1] in _ROOTS):
                tags.pop()
        if not (tags and self._can_probe()) or not _NEVER_IMPLIED.isdisjoint(self.tags):
            return tags
        is_in_row = self._arena.info.context is not None and not _ROW_PARTS.isdisjoint(self.tags)
        if is_in_row and not _MAY_END_ROW.match(probe):
            return tags  # The tree would be right, but the row would stay open.
        start = self._opening()
        context = self._arena.info.context
        explicit = start + b"".join(tags) + probe
        if all(map(_may_be_supplied, tags)) and probing.read_alike(
            start + probe, explicit, context, is_last
        ):
            return []
        at = 0
        while at < len(tags) <= _MOST_PROBED:
            fewer = tags[:at] + tags[at + 1 :]
            markup = start + b"".join(fewer) + probe
            if _may_be_supplied(tags[at]) and probing.read_alike(
                markup, explicit, context, is_last
            ):
                tags = fewer
            else:
                at += 1
        return tags

    def _spelt_out(self) -> list[bytes]:
        tags = [tag if isinstance(tag, bytes) else f"</{tag}>".encode() for tag in self.tags]
        return [self._path.noted(tag) for tag in tags]

    def _open_names(self) -> list[bytes]:
        """Return the names of the elements that were open at the last token."""
        names = [self._path.name_at(depth) for depth in range(1, self._path.depth + 1)]
        for tag in reversed(self.tags):
            if isinstance(tag, bytes):
                names.pop()
            else:
                names.append(tag.encode())
        return names

    def _can_probe(self) -> bool:
        if self.is_crowding_changed:
            return False  # A probe would not show which formatting elements are forgotten.
        if self._path.depth > _DEEPEST_PROBE or len(self.tags) > _DEEPEST_PROBE:
            return False
        if self._arena.nodes[self._path.at(0).node].flags & flags.FOREIGN:
            return False  # Attributes would decide whether a `font` is HTML's.
        names = self._open_names()
        for name in _FORMATTING.intersection(names):
            if names.count(name) > _MOST_ALIKE:
                return False  # Attributes would decide which of them a parser forgets.
        return _UNPROBED.isdisjoint(names)

    def _opening(self) -> bytes:
        doctype = b"" if self.is_quirky or self._arena.info.quirks else b"<!doctype html>"
        start = doctype + _MODE_CHOOSERS.get(self.mode, b"")
        return start + b"".join([b"<" + name + b">" for name in self._open_names()])


def _may_be_supplied(tag: bytes) -> bool:
    """A clone that a parser makes could have the attributes of another element."""
    return tag.startswith(b"</") or tag in _SUPPLIED
