from streamx.core.layout cimport prose
from streamx.core.nodes cimport access
from streamx.core.records.arena cimport Arena
from streamx.rules.model.extraction cimport Extraction
from streamx.rules.model.readers cimport Value

cdef class XPathValue(Value):
    cdef object _query, _label
    cdef Value _item
    cdef bint _many, _is_record, _is_raw, _wants_text

    cdef read(self, Extraction extraction, Arena arena, int node)
    cdef list _read_nodes(self, Extraction extraction, Arena arena, list found)
    cdef list _read_scalar(self, object result)
    cdef list _read_text(self, str text)
