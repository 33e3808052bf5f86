"""A page's title and main text, without what its site puts around every page."""

from streamx.content.calls import learn, read, read_site
from streamx.content.result import Content
from streamx.content.template import Template, TemplateError

__all__ = ["Content", "Template", "TemplateError", "learn", "read", "read_site"]
