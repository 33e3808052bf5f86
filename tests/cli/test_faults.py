"""Faults outside: each is named, and leaves the old output and nothing else."""

import gzip
import os
import random
import resource
import signal
import subprocess
from pathlib import Path

import pytest

from support.command import call, output, refusal, start, wait_until
from support.packing import PACKERS, bomb
from support.site import PATIENCE

ROWS = "<table>" + "".join(f"<tr><td>{random.Random(n).randbytes(500).hex()}" for n in range(60))


def on_a_small_disk(*words):
    """Writes fail as on a full disk, with EFBIG in place of ENOSPC."""
    return call(*words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (("table", "a.html", "-o"), "out.csv"),
        (("select", "td", "a.html", "-o"), "out.json.xz"),
        (("select", "td", "a.html", "-o"), "out.parquet"),
        (("rewrite", "a.html", "-o"), "out.html.gz"),
        (("rewrite", "a.html", "--xhtml", "-o"), "out.xhtml"),
        (("rewrite", "--normalize", "--in-place"), "a.html"),
    ],
)
def test_a_write_that_fails_names_the_output_and_keeps_the_old_one(words, name, save):
    save(name, "old")
    save("a.html", ROWS)
    before = files()
    status, _, err = on_a_small_disk(*words, name)
    assert (status, err.count("\n")) == (1, 1)
    assert f"Cannot write {name!r}: File too large." in err
    assert files() == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_ends_a_rewrite_of_many_pages(save):
    pages = save("a.html", "<p>a"), save("b.html", "<p>b")
    os.mkdir("out")
    os.symlink("/dev/full", "out/a.html")
    assert "'out/a.html': No space left" in refusal("rewrite", *pages, "-o", "out", status=1)
    assert os.listdir("out") == ["a.html"]


def test_workers_that_cannot_store_their_results_say_where(save, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    large = save("a.html", ROWS + f"<!--{'.' * 9_000_000}-->")
    status, _, err = on_a_small_disk("select", "td", large, large, "-j", "2")
    assert (status, err.count("\n"), os.listdir()) == (1, 1, ["a.html"])
    assert f"results in {str(tmp_path)!r}: File too large" in err


@pytest.mark.parametrize("words", [("table", "-o", "out.csv"), ("rewrite", "-o", "out.html")])
def test_a_kill_midway_leaves_the_old_output(words, save):
    old = save(words[-1], "old")
    with start(*words) as process:

        def has_written():
            process.stdin.write((ROWS + "</table>").encode())
            process.stdin.flush()
            return any(path.stat().st_size for path in Path().glob(".streamx-*.tmp"))

        wait_until(has_written)
        process.send_signal(signal.SIGKILL)
    assert old.read_text() == "old"


def test_compressed_output_to_a_pipe_is_left_unfinished_if_the_job_fails(save):
    os.mkfifo("out.html.gz")
    cut = save("a.html.gz", gzip.compress(("<p>" + "word </p><p>" * 9000).encode())[:-9])
    with subprocess.Popen(["cat", "out.html.gz"], stdout=subprocess.PIPE) as reader:
        try:
            said = refusal("rewrite", cut, "--window", "100", "-o", "out.html.gz", status=1)
            received = reader.communicate(timeout=PATIENCE)[0]
        finally:
            reader.kill()
    assert "truncated" in said
    with pytest.raises(EOFError):
        gzip.decompress(received)


def test_damaged_inputs_of_every_kind_leave_the_old_output(save, site):
    causes = {site.serve("/", b"<p>half", Content_Length=99): "complete message body"}
    for suffix, pack in PACKERS.items():
        member = pack(b"<p>a")
        causes[save(f"cut.{suffix}", member[:-1])] = "truncated"
        causes[save(f"bad.{suffix}", member + b"?" + member[1:])] = "corrupt"
    causes[save("bomb.zst", bomb())] = causes["-"] = "pass --max-expansion with more"
    old = save("out.csv", "old")
    status, _, err = call("select", "p", *causes, "-o", old, stdin=bomb())
    assert (status, old.read_text()) == (1, "old")
    for (name, cause), line in zip(causes.items(), err.splitlines(), strict=True):
        assert str(name) in line and cause in line


def test_the_limit_on_unpacking_is_a_flag():
    assert output("select", "p", "-c", "--max-expansion", "1000", stdin=bomb()) == "0\n"


@pytest.mark.skipif(os.name != "posix", reason="only there can an argument be any bytes")
@pytest.mark.parametrize(
    "words", [("rewrite", "--set-attr", "a", "title=caf\udce9"), ("select", "[title=caf\udce9]")]
)
def test_text_in_another_encoding_than_the_locale_is_refused(words):
    assert "not in the locale's encoding" in refusal(*words, stdin="<a>x</a>")
