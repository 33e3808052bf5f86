"""Learning a rule file from sample pages, with no labels or from a few example values."""

from streamx.learn.errors import LearnError
from streamx.learn.learning import Learned, learn
from streamx.learn.sample import Sample

__all__ = ["LearnError", "Learned", "Sample", "learn"]
