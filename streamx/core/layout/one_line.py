"""A text node as one line, which is `" ".join(text.split())`, straight from its bytes."""

from streamx.core.base import buffer, long_searches, memory, utf8
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.records import content
from streamx.core.records.arena import Arena
from streamx.core.syntax import forms, text


def read_line(arena: Arena, node: int) -> str:
    data = arena.bytes_of(node)
    start = arena.nodes[node].start
    end = arena.end_of(node)
    while start < end and data[start] in b" \n":
        start += 1
    while start < end and data[end - 1] in b" \n":
        end -= 1
    if long_searches.find_untidy(data, start, end) == end:
        return memory.ascii_to_str(data, start, end)
    out = buffer.with_room(end - start)
    write_line(out, arena, node)
    return out.to_str()


def write_line(out: Buffer, arena: Arena, node: int) -> None:
    """Append the line, as valid UTF-8."""
    size = out.size
    start = arena.nodes[node].start
    if not _write(out, arena.bytes_of(node), start, arena.end_of(node), arena.nodes[node].form):
        out.size = size
        decoded = buffer.with_room(arena.nodes[node].length)
        content.write_data(decoded, arena, node)
        utf8.repair(decoded, 0)
        _write(out, decoded.data, 0, decoded.size, forms.LITERAL)


def _write(out: Buffer, data: Bytes, start: int, end: int, form: int) -> bool:
    """Return False at a broken character, or at what only `text.write_text` can decode."""
    first = out.size
    run = at = utf8.stripped_start(data, start, end)  # From `run` to `at` is yet to be copied.
    while at < end:
        if data[at] < 0x80:
            at = long_searches.find_untidy(data, at, end)
            if at == end:
                break
        if data[at] == ord("&") and form & forms.REFERENCES:
            character = text.predefined_at(data, at, end)
            if not character:
                return False
            out.write(data, run, at)
            out.write_byte(character)
            run = at = at + text.predefined_length(character)
            continue
        after = utf8.stripped_start(data, at, end)
        if after > at:
            out.write(data, run, at)
            if out.data[out.size - 1] != ord(" "):
                out.write_byte(ord(" "))
            run = at = after
            continue
        size = utf8.character_size(data, at, end)
        if not size or (data[at] == 0 and form != forms.LITERAL):
            return False
        at += size
    out.write(data, run, end)
    if out.size > first and out.data[out.size - 1] == ord(" "):
        out.size -= 1
    return True
