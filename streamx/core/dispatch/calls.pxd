cimport cython
from streamx.core.base cimport options as option_reading
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport batches, handler_set, running
from streamx.core.dispatch cimport session as sessions
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.sinks.event_sink cimport EventSink
from streamx.core.dispatch.sinks.handler_sink cimport EditingSink, HandlerSink
from streamx.core.dispatch.sinks.match_sink cimport MatchSink
from streamx.core.dispatch.sinks.scan_sink cimport ScanSink
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.dispatch.sinks.value_sink cimport ValueSink
from streamx.core.nodes cimport value_reading
from streamx.core.dispatch.sinks.writing_sink cimport WritingSink

cdef object _TO_RESULT

cdef Binding _binding_for_tree(object handlers, Options options)
cdef Sink _writer(object output, Options options, bint normalize)
