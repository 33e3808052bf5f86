cimport cython
from streamx.core.records cimport content, flags, kinds, namespaces
from streamx.core.selectors cimport ops
from streamx.core.selectors.model cimport Test
from streamx.core.syntax cimport tags
from streamx.core.xpath cimport codes, data_model
from streamx.core.xpath.data_model cimport Tree
from streamx.core.xpath.node_sets cimport NodeStack

@cython.final
cdef class NodeTest:
    cdef readonly int kind
    cdef readonly bint is_plain_name
    cdef str _local, _namespace, _written
    cdef Test _element, _attribute

    cdef bint passes(self, Tree tree, int node) except -1
    cdef bint _has_target(self, Tree tree, int node) except -1
    @cython.locals(is_strict=bint)
    cdef bint _has_name(self, Tree tree, int node) except -1
    cdef bint _has_local_name(self, Tree tree, int node) except -1
    cdef bint _is_written(self, Tree tree, int node, str name) except -1
    cdef bint find_attribute(self, Tree tree, int node) except -1
    cdef int push_attributes(self, Tree tree, NodeStack stack, int node) except -1
    cdef int _push_each_attribute(self, Tree tree, NodeStack stack, int node) except -1
    cdef bint _wants_attribute(self, Tree tree, int node, str name) except -1
    cdef push_namespaces(self, Tree tree, NodeStack stack, int node)
