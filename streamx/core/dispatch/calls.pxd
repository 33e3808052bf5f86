cimport cython
from streamx.core.base cimport options as option_reading
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport handler_set
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch cimport session as sessions
from streamx.core.dispatch.session cimport Session

cdef object _END, _ONLY_END, _TO_RESULT

cdef Binding _for_tree(object handlers, Options options)
cpdef check_source(object source, Options options)
cdef Session _run(object source, Binding binding, Options options, bint keep_tree, object out)
cdef Session _feed_all(object source, Binding binding, Options options, bint keep_tree, object out)
