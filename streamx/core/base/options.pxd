cimport cython

cdef long long _DEFAULT_WINDOW
cdef object _DEFAULT_LIMITS
cdef (long long, long long, long long) _DEFAULT_BOUNDS
cdef Options _DEFAULTS, _last_with_encoding
cdef frozenset _KEYWORDS

@cython.final
cdef class Options:
    cdef public object encoding, base_url, fragment, parser, use_dot_names, on_error
    cdef public object xinclude, validate, source_path, source_name, content_type, limits
    cdef public object on_fatal_error, dtd
    cdef public bint strict, trim, ignore_blanks, parent_first, scripting
    cdef readonly long long window, max_depth, max_token, max_held
    cdef str encoding_name
    cdef dict _given

    cdef int _set(self, object name, object value) except -1

cdef _checked_text(object name, object value)
@cython.locals(options=Options)
cpdef Options read_options(object keywords)
@cython.locals(is_for_any_parser=bint)
cdef Options _options_from(dict given)
