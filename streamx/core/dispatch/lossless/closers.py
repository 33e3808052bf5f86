"""The end tags of `head`, `body` and `html`, which later content overrules.

The `Rebuilder` leaves such a closer where it stands, unless content would have to precede it. Then
the closer moves to the end of its element.
"""

from streamx.core.dispatch.lossless import patches
from streamx.core.dispatch.lossless.patches import Patch, Piece
from streamx.core.dispatch.lossless.path import Path
from streamx.core.records import origin_bits
from streamx.core.records.origins import Gap, Origins


class Closers:
    def __init__(self, origins: Origins, path: Path) -> None:
        self._origins = origins
        self._path = path
        self._passed: set[Gap] = set()  # Those that have been written or moved.
        # Those that are written and can still be taken back, each with what would then stand there.
        self.movable: list[tuple[Piece, bytes]] = []
        self._moved: list[bytes] = []
        self._moves_all = False  # The ones that are yet to come move too.
        # A parser of the output has read `</body>`, and no content since.
        self.is_after_body = False

    def are_pending(self) -> bool:
        return bool(self.movable or self._moved or self._moves_all)

    def begin_body(self) -> None:
        """Nothing more goes into the head, so `</head>` stays, and no other closer need move."""
        if not self._moved:
            self.movable.clear()
            self._moves_all = False

    def forget_passed(self) -> None:
        self._passed.clear()

    def before_flush(self, position: int) -> None:
        self.movable.clear()
        self._passed.intersection_update(self._origins.gaps_in(position, self._origins.covered))

    def write(self, patch: Patch, gap: Gap) -> None:
        """Take a closer, or the source of a node that stood behind one."""
        if gap in self._passed:
            return
        self._passed.add(gap)
        markup = self._origins.bytes_at(gap.begin, gap.end)
        if gap.kind == origin_bits.DISPLACED_NODE or markup[2:6].lower() == b"head":
            self.move(gap.begin)
        if gap.kind == origin_bits.DISPLACED_NODE:
            return
        separates = patch.could_be_joined() or self._path.drops_newline(patch)
        stand_in = patches.SEPARATOR if separates else b""
        if self._moves_all:
            self._moved.append(markup)
            patch.write(stand_in, False)
        else:
            patch.write(markup, False)
            self.movable.append((patch.pieces[len(patch.pieces) - 1], stand_in))
            self.is_after_body = True

    def write_up_to(self, patch: Patch, position: int, end: int) -> None:
        """Write those in front of an implied end of `head`, `body` or `html`."""
        gaps = self._path.without_orphans(self._origins.gaps_in(position, end))
        for gap in gaps:
            if gap.kind == origin_bits.DISPLACED_NODE:
                self.move(gap.begin)
        for gap in gaps:
            if gap.kind in (origin_bits.CLOSER, origin_bits.DISPLACED_NODE):
                self.write(patch, gap)

    def move(self, offset: int) -> None:
        """Take back those that are written. If one begins by `offset`, later ones move too."""
        for piece, stand_in in self.movable:
            self._moved.append(piece.markup or b"")
            piece.markup = stand_in
            self.is_after_body = False
            self._moves_all = True
        self._moves_all |= 0 <= self._origins.first_closer <= offset and self._path.depth > 0
        self.movable.clear()

    def take(self, name: bytes) -> bytes | None:
        """Return the source's end tag for `head`, `body` or `html`, if it has been moved here."""
        found = None
        for markup in self._moved.copy():
            if markup[2:6].lower() == name:
                self._moved.remove(markup)
                found = markup
        self._moves_all &= name == b"body"
        return found

    def return_to_body(self, patch: Patch, probe: bytes) -> None:
        """After `</body>`, a comment would go outside the body."""
        if self._path.is_in_foreign_element():  # Not so in SVG, which a `<body>` would end.
            return
        if self.is_after_body and probe != b" " and self._path.depth >= 2:
            if probe.startswith(b"<!"):
                self.move(self._origins.first_closer)
                patch.write(b"<body>" if self.is_after_body else b"", False)
            self.is_after_body = False
