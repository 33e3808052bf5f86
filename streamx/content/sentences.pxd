cpdef bint is_sentence(str text) except -1
