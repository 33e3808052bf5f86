"""The store: records in a SQLite file, and finding them by their words."""

from streamx.search.database import StoreError
from streamx.search.finding import Hit, find
from streamx.search.query import QueryError, QueryLimitError

__all__ = ["Hit", "QueryError", "QueryLimitError", "StoreError", "find"]
