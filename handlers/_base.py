"""What the sets that resolve URLs share."""

from streamx import on_open

HTML = "http://www.w3.org/1999/xhtml"

# With a key for `base`, handlers wait in `head` for a `<base>` if the source can be read only once.
AWAITING_BASE = {"base": on_open(lambda base: None)}
