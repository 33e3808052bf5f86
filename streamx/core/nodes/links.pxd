cimport cython
from streamx.core.base cimport buffer, lock, memory
from streamx.core.nodes.node cimport Element, Node
from streamx.core.records cimport page_urls, url_edits
from streamx.core.records.arena cimport DocumentInfo

@cython.locals(view=Node, is_base=bint)
cpdef resolve_link(object url, object node, object base_url=*)
cpdef resolve_in(DocumentInfo info, object url, object base_url)
@cython.locals(view=Node)
cpdef str resolve_attribute(object element, object name, object value, object base_url)
