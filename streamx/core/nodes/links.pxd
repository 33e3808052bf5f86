cimport cython
from streamx.core.base cimport lock
from streamx.core.nodes.node cimport Element, Node
from streamx.core.records cimport late_tags
from streamx.core.records.arena cimport DocumentInfo

@cython.locals(view=Node, is_base=bint)
cpdef resolve_link(object url, object node, object base_url=*)
cpdef resolve_in(DocumentInfo info, object url, object base_url)
