cimport cython
from streamx.base.options cimport Options
from streamx.frontends.front_end cimport FrontEnd
from streamx.frontends cimport standard
from streamx.store.follower cimport Follower
from streamx.store.store cimport Store

cpdef FrontEnd new_front_end(Store store, int document, Follower follower, Options options)
