import os
import pty
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import streamx
from support.command import call, output, read_until, refusal, start, wait_until
from support.site import PATIENCE
from support.warc import archive, response


def test_version_is_the_same_as_a_script_and_as_a_module():
    module = subprocess.check_output([sys.executable, "-m", "streamx", "--version"], text=True)
    assert output("--version") == module == f"streamx {streamx.__version__}\n"


@pytest.mark.parametrize("command", [(), ("select",), ("extract",), ("table",), ("rewrite",)])
def test_help_has_examples(command):
    assert "examples:\n  streamx " in output(*command, "--help")


def test_help_has_no_line_for_a_missing_description():
    assert "None" not in output("--help")


def test_no_command_shows_the_help_as_a_wrong_call():
    status, out, err = call()
    assert (status, out) == (2, "")
    assert "commands:" in err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["selct"], "invalid choice: 'selct'"),
        (["select"], "SELECTOR"),
        (["select", "a", "--txt"], "--txt"),
        (["select", "a[href=]"], "Bad selector 'a[href=]' at column"),
        (["select", "a", "--text", "--attr", "href"], "not both"),
        (["select", "a", "--limit", "0"], "'0' is not a whole number"),
        (["select", "a", "--encoding", "klingon"], "--encoding klingon is not an encoding"),
        (["select", "a", "--parser", "xml", "--fragment", "td"], "nothing to --parser xml"),
        (["select", "a", "--fragment", ">"], "must name an element"),
        (["select", "a", "--scheduler", "foo://x"], "tcp://HOST:PORT"),
        (["select", "a", "-H", "token"], "Name: value"),
        (["table", "--select", "table >"], "Bad selector 'table >'"),
        (["table", "-o", "out.xlsx"], "cannot write .xlsx"),
        (["table", "--format", "parquet"], "Pass -o"),
    ],
)
def test_a_wrong_call_is_one_line_and_status_2(words, said):
    assert said in refusal(*words)
    assert os.listdir() == []


def test_a_terminal_is_not_waited_on_for_input():
    screen, terminal = pty.openpty()
    with open(screen), open(terminal), start("select", "a", stdin=terminal) as process:
        assert process.wait(PATIENCE) == 2
        assert b"no input" in process.stderr.read()


def test_inputs_may_follow_flags_and_start_with_a_dash(save):
    save("-x.html", "<p>one")
    save("y.html", "<p>two")
    assert output("select", "p", "--no-source", "y.html", "-t", "--", "-x.html") == "two\none\n"


def test_parser_options_are_flags():
    assert output("select", "td", "--fragment", "tr", "--trim", stdin="<td> a ") == "<td>a</td>\n"
    said = refusal("select", "i", "--max-depth", "5", status=1, stdin="<div>" * 9)
    assert "pass --max-depth with more" in said
    assert "line 2" in refusal("select", "i", "--strict", status=1, stdin="<!doctype html>\n</b>")


def test_results_come_before_the_input_ends_and_ctrl_c_is_quiet():
    with start("select", "p", "--text") as process:
        process.stdin.write(b"<p>first</p><p>second")
        process.stdin.flush()
        read_until(process.stdout.fileno(), b"first\n")
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT
        assert process.stderr.read() == b""


@pytest.mark.parametrize("words", [("select", "td"), ("table",), ("rewrite",)])
def test_a_closed_pipe_is_quiet(words, save):
    page = save("page.html", "<table><tr><td>a</table>")
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as closed:
        assert call(*words, page, stdout=closed) == (0, "", "")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_job_leaves_the_old_output_and_nothing_else(number, save):
    old = save("out.csv", "old")
    with start("table", "-o", old) as process:
        wait_until(lambda: len(os.listdir()) == 2)
        process.stdin.write(b"<table><tr><td>a")
        process.stdin.flush()
        process.send_signal(number)
        assert (process.wait(PATIENCE), process.stderr.read()) == (-number, b"")
    assert (os.listdir(), old.read_text()) == (["out.csv"], "old")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("words", [("select", "p"), ("rewrite",)])
def test_a_full_disk_is_named(words):
    with open("/dev/full", "w") as full:
        status, _, err = call(*words, stdin="<p>a", stdout=full)
    assert (status, err.count("\n")) == (1, 1)
    assert "No space left" in err


def test_a_terminal_gets_a_progress_bar_with_the_speed():
    screen, terminal = pty.openpty()
    with open(screen), open(terminal), start("select", "i", "-c", stderr=terminal) as process:

        def feed():
            process.stdin.write(b"<p>" + b"word " * 2000)
            process.stdin.flush()

        read_until(screen, b"B/s", feed)
        assert process.communicate(timeout=PATIENCE)[0] == b"0\n"


@pytest.mark.parametrize("words", [("select", "td", "-t"), ("table", "-f", "json"), ("rewrite",)])
def test_control_characters_do_not_reach_a_terminal(words):
    page = "<table><tr><td>a\x1b]0;title\x07\x9b2Jz</table>"
    screen, terminal = pty.openpty()
    with open(screen), open(terminal):
        assert call(*words, stdin=page, stdout=terminal)[0] == 0
        assert b"a\\u001b]0;title\\u0007\\u009b2Jz" in read_until(screen, b"Jz")


def test_control_characters_reach_a_pipe_but_no_message():
    assert output("select", "p", "-t", stdin="<p>a\x1bb") == "a\x1bb\n"
    assert "\x1b" not in refusal("select", "p", "no\x1b[2Jfile", status=1)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("line", "offered"), [("streamx ta", "table"), ("streamx select a --at", "--attr")]
)
def test_bash_completes_commands_and_flags(line, offered):
    script = output("completion", "bash") + (
        f"\nCOMP_WORDS=({line}); COMP_CWORD={line.count(' ')}; _shtab_streamx; echo $COMPREPLY"
    )
    assert subprocess.check_output(["bash", "-c", script], text=True).split() == [offered]


def test_select_loads_no_library_that_it_does_not_use(save, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    _, out, err = call("select", "a", "--attr", "href", save("page.html", "<a href=x>"))
    loaded = {line.rpartition("|")[2].strip() for line in err.splitlines()}
    assert (out, "argparse" in loaded) == ("x\n", True)
    heavy = {"dataclasses", "pydantic_core", "httpx", "lxml", "tqdm", "tinycss2", "multiprocessing"}
    assert not loaded & heavy


@pytest.mark.parametrize(
    ("library", "words", "extra"),
    [
        ("brotli", ["crawl.warc"], "warc"),
        ("pyarrow", ["-o", "out.parquet"], "parquet"),
        ("distributed", ["--scheduler", "127.0.0.1:1"], "dask"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(library, words, extra, save, monkeypatch):
    save("crawl.warc", archive(response("http://a.example/", b"\x0b", Content_Encoding="br")))
    save(f"absent/{library}.py", f"raise ModuleNotFoundError(name={library!r})")
    monkeypatch.setenv("PYTHONPATH", os.path.abspath("absent"), prepend=os.pathsep)
    assert f"pip install 'streamx[{extra}]'" in refusal("select", "a", *words, status=1)


def test_a_closed_standard_error_changes_neither_output_nor_status(save):
    page = save("a.html", "<table><tr><td>1</table>")
    closed = {"preexec_fn": lambda: os.close(2)}
    assert call("table", page, **closed)[:2] == (0, "1\r\n")
    assert call("table", "missing.html", page, "--no-source", **closed)[:2] == (1, "1\r\n")


def test_a_closed_pipe_does_not_hide_an_input_that_failed(save):
    reading, writing = os.pipe()
    os.close(reading)
    status, _, err = call("select", "p", "missing.html", save("a.html", "<p>"), stdout=writing)
    os.close(writing)
    assert (status, err.count("\n")) == (1, 1)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("table", "-o", "folder/"), "takes a file's name"),
        (("table", "-o", "a.db", "--table", "\udcff"), "cannot name a table"),
        (("select", "p", "-o", "a.xlsx"), "cannot write .xlsx"),
    ],
)
def test_an_output_that_cannot_be_what_was_asked_for_is_refused(words, said):
    assert said in refusal(*words)
    assert os.listdir() == []
