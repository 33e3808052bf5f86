cimport cython
from streamx.base cimport lock
from streamx.nodes.node cimport Element, Node
from streamx.store cimport late_tags
from streamx.store.store cimport DocumentInfo

@cython.locals(view=Node, is_base=bint)
cpdef resolve_link(object url, object node, object base_url=*)
cpdef resolve_in(DocumentInfo info, object url, object base_url)
