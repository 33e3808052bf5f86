"""What the sets that resolve URLs share."""

from streamx import on_open

HTML = "http://www.w3.org/1999/xhtml"

# From a source that can be read only once, a key for `base` makes handlers wait for it at `head`.
AWAITING_BASE = {"base": on_open(lambda base: None)}
