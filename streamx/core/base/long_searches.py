"""Searches of texts that may be long. As in `memory.py`, each has an inline C twin in the `.pxd`.

Each returns the offset of the first byte that it looks for, or `end`.
"""

from streamx.core.base import memory

find_xml_text_stop = memory.find_xml_text_stop
# A control character, a byte above 127, an ampersand, or a space that another one follows.
find_untidy = memory.search_for(rb"\0-\x1f\x80-\xff&", rb"|  ")
