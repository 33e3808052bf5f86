"""Declarative rules. Three notations are translated ("lowered") to one model of values.

The model is then compiled to a handler set.
"""

from streamx.rules.calls import act, extract, extract_all
from streamx.rules.compiled import Rules, compile_rules
from streamx.rules.notations.typed import Css, XPath

__all__ = ["Css", "Rules", "XPath", "act", "compile_rules", "extract", "extract_all"]
