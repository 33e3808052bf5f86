cimport cython
from streamx.base cimport options as option_reading
from streamx.base.options cimport Options
from streamx.dispatch cimport handler_set
from streamx.dispatch.program cimport Binding
from streamx.engine cimport session as sessions
from streamx.engine.session cimport Session

cdef object _END, _ONLY_END, _TO_RESULT

cdef Binding _for_tree(object handlers, Options options)
cpdef check_source(object source, Options options)
cdef Session _run(object source, Binding binding, Options options, bint keep_tree, object out)
cdef Session _feed_all(object source, Binding binding, Options options, bint keep_tree, object out)
