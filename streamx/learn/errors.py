"""The error of learning."""

from streamx import StreamxError


class LearnError(StreamxError):
    """The pages have no records, or not the values that the examples give."""
