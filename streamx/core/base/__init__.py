"""Memory primitives, errors and limits: the foundation of every other folder."""

# This must be the first import, because it makes the compiled modules importable.
from streamx.core.base import native as native
