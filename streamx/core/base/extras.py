"""Libraries that are installed only on request."""

from importlib import import_module
from typing import Any

from streamx.core.base.errors import StreamxError


class MissingExtraError(StreamxError, ImportError):
    """A feature needs a library that is not installed."""


def require(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{purpose} needs {error.name}. Install it with: pip install 'streamx[{extra}]'"
        ) from None
