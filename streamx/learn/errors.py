"""The error that `learn` raises."""

from streamx import StreamxError


class LearnError(StreamxError):
    """`learn` found no records on the pages, or did not find one of the example values.

    >>> from streamx.learn import LearnError, learn
    >>> try:
    ...     learn([])
    ... except LearnError as error:
    ...     print(error)
    There is no page to learn from.
    """
