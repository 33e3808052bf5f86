"""What the tests share: outside data, tree dumps, chunk cutters and generated pages."""

import streamx


def sized(compiled, uncompiled):
    """Pick a size or a sample: the uncompiled package is about fifty times slower."""
    return compiled if streamx.COMPILED else uncompiled
