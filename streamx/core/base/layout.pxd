from streamx.core.base.memory cimport resize_bytes

# Written in C for its bit field: a huge file has over 2**32 lines, and 64 bits would not fit.
cdef extern from *:
    """
    #ifndef STREAMX_RECORD
    #define STREAMX_RECORD
    typedef struct {
        int parent, first, next, previous;
        unsigned char kind, form, name;
        long long line : 40;
        Py_ssize_t start;
        int flags, length;
        void* view;
    } streamx_record;
    #endif
    """
    ctypedef struct Record "streamx_record":
        int parent, first, next, previous
        unsigned char kind, form, name
        long long line
        Py_ssize_t start
        int flags, length
        void* view

cdef struct Entry:
    int node, name, groups, below, above, same_below, same_above, format
    int order, scope, special, item_stop, html, hazards
    bint exposed
    long long opened_at

cdef struct StartTag:
    Py_ssize_t begin, start, end
    unsigned long long spelling
    int name, hazards, node

cdef struct Format:
    int token, name, entry, previous, next, same_previous, same_next, level
    bint indexed
    long long tag

cdef struct Origin:
    int id, parent, previous, last, bits
    Py_ssize_t begin, tag_end, close, end, repair_end

cdef inline Record* resize_records(object block, Py_ssize_t count) except NULL:
    return <Record*>resize_bytes(block, count * sizeof(Record))

cdef inline Entry* resize_entries(object block, Py_ssize_t count) except NULL:
    return <Entry*>resize_bytes(block, count * sizeof(Entry))

cdef inline StartTag* resize_start_tags(object block, Py_ssize_t count) except NULL:
    return <StartTag*>resize_bytes(block, count * sizeof(StartTag))

cdef inline Format* resize_formats(object block, Py_ssize_t count) except NULL:
    return <Format*>resize_bytes(block, count * sizeof(Format))

cdef inline Origin* resize_origins(object block, Py_ssize_t count) except NULL:
    return <Origin*>resize_bytes(block, count * sizeof(Origin))
