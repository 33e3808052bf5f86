"""Memory primitives, errors and limits: what every other folder stands on."""

# First of all imports, as each later one may be of a compiled module.
from streamx.core.base import native as native
