cimport cython
from streamx.core.base cimport buffer, memory, url_joining
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.base.url_joining cimport UrlJoiner
from streamx.core.records cimport late_tags
from streamx.core.records.arena cimport DocumentInfo

@cython.final
cdef class Base:
    cdef str href
    cdef object page_url, url
    cdef UrlJoiner joiner

cdef Base _last_base

@cython.locals(first=Py_ssize_t, last=Py_ssize_t, href=str)
cdef write_resolved(
    Buffer out, DocumentInfo info, Data data, Py_ssize_t start, Py_ssize_t end, object base_url
)
cdef object resolve_or_keep(object url, object base)
cdef object page_url_of(DocumentInfo info, object base_url)
@cython.locals(base=Base)
cdef Base _base_of(str href, object page_url)
