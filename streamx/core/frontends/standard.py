"""The HTML standard's parser: runs the decoder and the tree builder over a short buffer."""

from streamx.core.base.options import Options
from streamx.core.base.spares import Spares
from streamx.core.frontends import window_skim
from streamx.core.frontends.front_end import FrontEnd
from streamx.core.frontends.window_skim import WindowSkim
from streamx.core.records.arena import NO_ARENA, Arena
from streamx.core.records.follower import Follower
from streamx.core.source.decoder import Decoder
from streamx.core.tree import waiting
from streamx.core.tree.builder import TreeBuilder

_BATCH = 1 << 14  # Bytes built between runs of the cursor: few enough to stay in the CPU's cache.
_STEP = 1 << 17  # Bytes of a chunk taken at once, and of old input kept.
_NO_ARENA = NO_ARENA
_NO_FOLLOWER = Follower()
_NO_OPTIONS = Options()
_spares = Spares()


class StandardFrontEnd(FrontEnd):
    def make_parts(self) -> None:
        self._builder = TreeBuilder()
        self._decoder = Decoder(self._builder.tree.token)

    def set_up(self, arena: Arena, document: int, follower: Follower, options: Options) -> None:
        self.attach(arena, document, follower)
        self._builder.set_up(arena, document, follower, options)
        self._builder.tree.decoder = self._decoder
        self._decoder.set_up(arena.info, options)
        if arena.origins is not None:
            self._decoder.original = arena.origins.original
        self._longest_batch = min(_STEP, options.max_held // 64 + 1)  # It is checked between.
        self._batch = min(_BATCH if arena.origins is None else _STEP, self._longest_batch)
        self._is_last_chunk = self._is_at_end = self._has_tokens = False
        self._skim: WindowSkim | None = None
        self._may_skim = follower.active and options.window <= options.max_held
        self._skimmed_to = 0

    def push(self, chunk: bytes, is_text: bool, final: bool) -> None:
        if is_text:
            self._decoder.take_text()
        self._decoder.push(chunk, final)
        self._is_last_chunk = final

    def push_ascii(self, text: str, final: bool) -> bool:
        self._decoder.push_ascii(text, final)
        self._is_last_chunk = final
        return True

    def build(self) -> bool:
        if self._skim is not None:
            if self._skim.needs_more():
                if self._take_input():
                    return True
                if not self._is_last_chunk:
                    return False
            self._skimmed_to = self._skim.position
            self._skim = None
            self._has_tokens = True
        if not self._has_tokens and not self._take_input():
            if self._is_at_end or not self._is_last_chunk:
                return False
            self._is_at_end = True
        self._is_at_end |= self._decoder.has_given_all()  # That spares a small page a round.
        held = self.arena.held
        self._has_tokens = self._builder.run(self._batch, self._is_at_end)
        # The fast path stops at each batch's end, so batches grow while they make few records.
        is_light = self.arena.held - held < self._batch * (1 if self.arena.origins is None else 2)
        self._batch = min(2 * self._batch if is_light else _BATCH, self._longest_batch)
        is_due = self._builder.tree.now > self._skimmed_to + window_skim.WORTHWHILE
        if is_due and self._may_skim and not self._is_at_end:
            self._skim = window_skim.skim_for(self._builder.tree)
        return True

    def _take_input(self) -> bool:
        decoder = self._decoder
        if decoder.start == decoder.end and not decoder.next():
            return False
        source = self.arena.input
        token = self._builder.tree.token
        is_long = self.follower.active and token.position >= _STEP
        if is_long and not source.continues_in(decoder.data, decoder.start):
            self.arena.release_input()
            source.discard(token.position)
            token.position = token.begin = 0
        end = min(decoder.start + _STEP, decoder.end)
        source.append(decoder.data, decoder.start, end)
        if self.arena.origins is not None:
            self.arena.origins.source.append(decoder.data, decoder.start, end)
        decoder.start = end
        return True

    def line(self) -> int:
        return self._builder.tree.line()

    def position(self) -> int:
        return self._builder.tree.now

    def give_up_waiting(self) -> bool:
        return waiting.give_up(self._builder.tree)

    def may_repair_late(self, counts_tables: bool) -> bool:
        return waiting.may_repair_late(self._builder.tree, counts_tables)

    def let_go(self) -> None:
        self._builder.tree.diagnostics = None

    def retire(self) -> None:
        if self._builder.tree.is_as_new():
            self.set_up(_NO_ARENA, 0, _NO_FOLLOWER, _NO_OPTIONS)  # So that it holds on to nothing.
            _spares.keep(self)


def for_parse(arena: Arena, document: int, follower: Follower, options: Options) -> FrontEnd:
    front_end: StandardFrontEnd | None = _spares.take()
    if front_end is None:
        front_end = StandardFrontEnd.__new__(StandardFrontEnd)
        front_end.make_parts()
    arena.attach_input()
    front_end.set_up(arena, document, follower, options)
    return front_end
