cimport cython
from streamx.core.base.options cimport Options
from streamx.core.frontends.front_end cimport FrontEnd
from streamx.core.frontends cimport standard
from streamx.core.records.follower cimport Follower
from streamx.core.records.store cimport Store

cpdef FrontEnd new_front_end(Store store, int document, Follower follower, Options options)
