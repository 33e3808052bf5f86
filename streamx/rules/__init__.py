"""Declarative rules. Three notations lower to one model, and that compiles to a handler set."""

from streamx.rules.calls import act, extract, extract_all
from streamx.rules.compiled import Rules, compile_rules
from streamx.rules.notations.typed import Css

__all__ = ["Css", "Rules", "act", "compile_rules", "extract", "extract_all"]
