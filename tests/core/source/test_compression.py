"""A damaged compressed file is an error that names the cause, never a shorter page."""

import io
import itertools
import tarfile
import zipfile

import pytest

import streamx
from streamx import LimitError, Limits, SourceError
from support.packing import PACKERS, bomb, zstd

HALVES = [b"".join(b"<p>%d" % n for n in numbers) for numbers in (range(9), range(9, 18))]
TEXT = "".join(map(str, range(18)))
each_packer = pytest.mark.parametrize("suffix", PACKERS)


class File(io.BytesIO):
    """Gives at most `step` bytes at once."""

    def __init__(self, name, data, step=1 << 20):
        super().__init__(data)
        self.name, self.step = name, step

    def read1(self, size):
        return super().read1(min(size, self.step))


def outcome(*file):
    try:
        return streamx.parse(File(*file)).text
    except SourceError as error:
        assert repr(file[0]) in str(error)
        return next(cause for cause in ("truncated", "corrupt") if cause in str(error))


@each_packer
def test_a_cut_is_noticed_anywhere_but_between_members(suffix):
    first, second = map(PACKERS[suffix], HALVES)
    cuts = set(range(len(first + second))) - {len(first)}
    assert {outcome(f"a.{suffix}", (first + second)[:cut]) for cut in cuts} == {"truncated"}


@each_packer
def test_no_flipped_bit_in_any_member_changes_the_page_quietly(suffix):
    packed = b"".join(map(PACKERS[suffix], HALVES))
    outcomes = set()
    for place in range(len(packed)):
        damaged = bytearray(packed)
        damaged[place] ^= 1 << place % 8
        outcomes.add(outcome(f"a.{suffix}", damaged))
    assert {"corrupt"} <= outcomes <= {"corrupt", "truncated", TEXT}


@each_packer
@pytest.mark.parametrize("step", [1, 7, 1000])
def test_members_and_their_padding_may_be_cut_anywhere(suffix, step):
    packed = b"\0\0\0\0".join(map(PACKERS[suffix], [HALVES[0], b"", HALVES[1]])) + b"\r\n"
    assert outcome("a", packed, step) == TEXT


@each_packer
def test_what_follows_the_last_member_is_not_passed_over(suffix):
    assert outcome("a", PACKERS[suffix](HALVES[0]) + b"<p>appended later") == "corrupt"


def test_a_file_of_zeros_under_a_packed_name_is_corrupt():
    assert outcome("a.html.gz", bytes(4096)) == "corrupt"


@pytest.mark.parametrize("data", [b"word", b"\n\n\n\nword", "word".encode("utf-16")])
def test_text_under_a_packed_name_is_read(data):
    assert outcome("a.html.gz", data) == outcome("a.html.gz", PACKERS["gz"](data)) == "word"


def test_a_file_may_be_packed_twice():
    assert outcome("a.gz", PACKERS["gz"](PACKERS["xz"](b"".join(HALVES)))) == TEXT


def test_an_archive_of_files_is_refused_by_its_format():
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("a.html", "<p>a")
    with tarfile.open(fileobj=tarred, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a.html"))
    for format, file in ("zip", zipped), ("tar", tarred):
        with pytest.raises(SourceError, match=f"a {format} file. Unpack it"):
            streamx.parse(io.BytesIO(file.getvalue()))


def test_a_bomb_is_refused_unless_the_limit_is_raised(tmp_path):
    path = tmp_path / "bomb.zst"
    path.write_bytes(bomb())
    with pytest.raises(LimitError, match=r"bomb\.zst.*2,000 times.*expansion="):
        streamx.scan(path, {"p": print})
    count = itertools.count()
    streamx.scan(path, {".comment": lambda _: next(count)}, limits=Limits(expansion=1000))
    assert next(count) == 64


@each_packer
def test_the_limit_holds_for_every_format_and_counts_all_layers(suffix):
    inner = PACKERS[suffix](b" " * 500_000)
    padded = PACKERS["gz"](b"") + bytes(500_000)  # Only its outer layer gives anything.
    for data in inner, PACKERS["gz"](inner), PACKERS[suffix](padded):
        with pytest.raises(LimitError, match="expansion=1"):
            streamx.parse(io.BytesIO(data), limits=Limits(expansion=1))


@each_packer
def test_what_streamx_packs_has_a_checksum(suffix, tmp_path):
    path = tmp_path / f"out.html.{suffix}"
    streamx.rewrite("<p>Jackdaws love my big sphinx", {}, path, normalize=True)
    damaged = bytearray(path.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    assert outcome(path.name, damaged) == "corrupt"


@pytest.mark.parametrize("window_log", [28, 31])
def test_zstandard_may_have_a_long_window(window_log):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: window_log})
    assert outcome("a.zst", packer.compress(b"".join(HALVES)) + packer.flush()) == TEXT
