"""What the sets that resolve URLs share."""

from streamx import edit_attrs

HTML = "http://www.w3.org/1999/xhtml"

# With a key for `base`, handlers wait in `head` for a `<base>` if the source can be read only once.
AWAITING_BASE = {"base": edit_attrs()}  # It changes nothing.
