cdef class Foresight:
    cdef long long last_repair(self, long long opened_at, bint is_table, str encoding) except -2
    cdef dict added_attributes(self, int name, bint has_own, long long now, str encoding)
    cdef str base_href(self, str encoding)
