"""The sanitized process: libFuzzer calls the target, guided by the compiled code's coverage."""

import os
import sys
from pathlib import Path

import atheris

import streamx
from fuzz import mutations, target, xml_target

_SEEDS = 1500
_IS_XML = os.environ.get("TARGET") == "xml"
_INPUTS = xml_target if _IS_XML else mutations


def _mutate(data, max_size, seed):
    if seed % 3:
        return _INPUTS.mutate(data, seed)[:max_size]
    return atheris.Mutate(data, max_size)


def _sow(corpus):
    corpus.mkdir(parents=True)
    for number, data in enumerate(_INPUTS.seeds(_SEEDS)):
        (corpus / f"seed-{number}").write_bytes(data)


def main(requests, answers, corpus, *flags):
    assert streamx.COMPILED, "The sanitized build did not compile. Is Clang installed?"
    del os.environ["LD_PRELOAD"]  # The sanitizer's symbolizer could not start with it.
    if not Path(corpus).exists():
        _sow(Path(corpus))
    with open(int(requests), "wb") as to_twin, open(int(answers), "rb") as from_twin:
        atheris.Setup(
            ["fuzz", corpus, *flags],
            xml_target.check if _IS_XML else lambda data: target.check(data, (to_twin, from_twin)),
            custom_mutator=_mutate,
        )
        atheris.Fuzz()


main(*sys.argv[1:])
