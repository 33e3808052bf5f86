"""The W3C's XML conformance suite, under `strict=True`."""

import tarfile
from pathlib import PurePosixPath

import pytest

import streamx
from support import chunks, shared

# It uses an entity that nothing declares. XML lets a parser leave that out; streamx never does.
EXCUSED = {"rmt-e3e-13.xml"}


def is_accepted(pieces):
    try:
        streamx.parse(pieces, parser="xml", strict=True)
    except streamx.ParseError:
        return False
    return True


@pytest.mark.parametrize("cut", [chunks.whole, chunks.bytewise])
def test_every_document_is_judged_right(cut):
    misjudged, count = set(), 0
    with tarfile.open(shared.path("conformance/xml.tar.xz")) as tar:
        for member in tar:
            if member.isfile():
                count += 1
                path = PurePosixPath(member.name)
                is_well_formed = path.parent.name == "well-formed"
                if is_accepted(cut(tar.extractfile(member).read())) != is_well_formed:
                    misjudged.add(path.name)
    assert (count, misjudged) == (1319, EXCUSED)
