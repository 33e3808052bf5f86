"""`python -m fuzz CORPUS [libFuzzer's flags]`. A file in place of the folder is run once."""

import os
import subprocess
import sys
from importlib.util import find_spec

import atheris

from fuzz import twin

_SANITIZER_OPTIONS = [
    "detect_leaks=0",  # CPython frees little at exit.
    "allow_addr2line=1",
    "quarantine_size_mb=32",
    "malloc_context_size=0",  # Every block comes from the same few lines of CPython.
    # Fresh memory is zero uncompiled. Here it is not, so reading it shows as a difference.
    f"max_malloc_fill_size={1 << 30}",
]
_FLAGS = ["-max_len=1200", "-timeout=60", "-rss_limit_mb=4096", "-print_final_stats=1"]
_FLAGS += ["-print_funcs=0", "-detect_leaks=0", "-artifact_prefix=build/"]
# Prefer quick inputs, and keep few features as rare: libFuzzer searches them one by one.
_FLAGS += ["-entropic_scale_per_exec_time=1", "-entropic_feature_frequency_threshold=4"]


def main(corpus, *flags):
    # libFuzzer looks for a custom mutator as it is loaded, so that must be preloaded too.
    preloaded = [
        f"{atheris.path()}/asan_with_fuzzer.so",
        find_spec("atheris.custom_mutator").origin,
    ]
    sanitized = {
        "LD_PRELOAD": ":".join(preloaded),
        "ASAN_OPTIONS": ":".join(_SANITIZER_OPTIONS),
        "PYTHONMALLOC": "malloc",  # Python's own allocator would hide small blocks in its arenas.
    }
    with twin.started() as pipes:
        descriptors = [pipe.fileno() for pipe in pipes]
        command = [sys.executable, "-P", "-m", "fuzz.guided", *map(str, descriptors), corpus]
        status = subprocess.call(
            [*command, *_FLAGS, *flags], env=os.environ | sanitized, pass_fds=descriptors
        )
    times = os.times()
    print(f"CPU time, with the twin's: {times.children_user + times.children_system:.0f} s")
    return status


sys.exit(main(*sys.argv[1:]))
