from streamx.core.base cimport lock
from streamx.core.records.arena cimport View

cpdef xpath_matches(View document, str expression)
