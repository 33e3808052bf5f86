"""Running the installed `streamx` command as a process, in the current folder."""

import json
import os
import select
import shutil
import subprocess
import sysconfig
import time

from support.site import PATIENCE

PATH = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
COMMAND = shutil.which("streamx", path=PATH)


def start(*words, **streams):
    assert COMMAND, "The streamx command is not installed."
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([COMMAND, *map(str, words)], **pipes | streams)


def call(*words, stdin=b"", **streams):
    """Return the exit status, standard output and standard error."""
    with start(*words, **streams) as process:
        data = stdin.encode() if isinstance(stdin, str) else stdin
        try:
            out, err = process.communicate(data, timeout=3 * PATIENCE)
        finally:
            process.kill()
    return process.returncode, (out or b"").decode(), err.decode()


def output(*words, stdin=b""):
    """Return the output of a call that must work, and say nothing else."""
    status, out, err = call(*words, stdin=stdin)
    assert (status, err) == (0, "")
    return out


def records(*words, stdin=b""):
    return [json.loads(line) for line in output(*words, stdin=stdin).split("\n")[:-1]]


def refusal(*words, status=2, stdin=b""):
    """Return the one line that a call which must fail says."""
    actual, out, err = call(*words, stdin=stdin)
    assert (actual, out, err.count("\n")) == (status, "", 1), err
    assert err.startswith("streamx: ")
    return err


def read_until(descriptor, wanted, meanwhile=lambda: None):
    seen = b""
    deadline = time.monotonic() + PATIENCE
    while wanted not in seen:
        assert time.monotonic() < deadline, seen
        meanwhile()
        if select.select([descriptor], [], [], 0.02)[0]:
            seen += os.read(descriptor, 1 << 16)
    return seen


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
