"""The scanner's nodes and errors must be those of expat's own events."""

import random
from xml.parsers import expat

import pytest

from support import chunks, sized
from support.expat_oracle import by_expat, by_streamx
from support.xml_documents import document


@pytest.mark.parametrize("seed", range(4))
def test_generated_documents_are_read_or_refused_as_by_expat(seed):
    rng = random.Random(seed)
    outcomes = set()
    for _ in range(sized(300, 60)):
        data = document(rng)
        found = by_streamx(data)
        assert by_streamx(chunks.of_size(data, rng.randint(1, 20))) == found, data
        try:
            assert found == by_expat(data), data
        except expat.ExpatError:
            assert isinstance(found, tuple), data
        outcomes.add(type(found))
    assert outcomes == {list, tuple}
