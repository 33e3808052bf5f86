cimport cython
from cpython.bytearray cimport (
    PyByteArray_AS_STRING, PyByteArray_FromStringAndSize, PyByteArray_GET_SIZE
)
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_AsUTF8String, PyUnicode_DecodeUTF8
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memchr, memcpy, memmove, memset

cdef extern from "Python.h":
    int PyByteArray_Resize(object block, Py_ssize_t size) except -1
    str PyUnicode_New(Py_ssize_t size, Py_UCS4 largest)
    unsigned char* PyUnicode_1BYTE_DATA(object text)

ctypedef const unsigned char* Data

cdef inline object new_block():
    return PyByteArray_FromStringAndSize(NULL, 0)

cdef inline object new_bytes():
    return new_block()

cdef inline unsigned char* resize_bytes(object block, Py_ssize_t size) except NULL:
    PyByteArray_Resize(block, size)
    return <unsigned char*>PyByteArray_AS_STRING(block)

cdef inline int* resize_ints(object block, Py_ssize_t count) except NULL:
    cdef Py_ssize_t old = PyByteArray_GET_SIZE(block)
    cdef unsigned char* table = resize_bytes(block, count * sizeof(int))
    memset(table + old, 0, count * sizeof(int) - old)
    return <int*>table

cdef inline Data pointer(bytes data) noexcept:
    return <Data>PyBytes_AS_STRING(data)

cdef inline void copy(
    unsigned char* target, Py_ssize_t at, Data data, Py_ssize_t start, Py_ssize_t end
) noexcept:
    memmove(target + at, data + start, end - start)

cdef inline bytes to_bytes(Data data, Py_ssize_t start, Py_ssize_t end):
    return PyBytes_FromStringAndSize(<const char*>data + start, end - start)

# A short span is read a word at a time, the last word overlapping the one before: a loop over its
# bytes would spend most of its time on the mispredicted exit.
cdef inline uint64_t word_at(Data data, Py_ssize_t at) noexcept:
    cdef uint64_t word = 0
    memcpy(&word, data + at, 8)
    return word

cdef inline uint64_t each(int byte) noexcept:
    return <uint64_t>0x0101010101010101ULL * <unsigned char>byte

cdef inline uint64_t last_word(Data data, Py_ssize_t start, Py_ssize_t end) noexcept:
    """Every byte of a span of under 8 is in it, and no other byte. The span is not empty."""
    cdef uint32_t low = 0, high = 0
    if end - start >= 8:
        return word_at(data, end - 8)
    if end - start >= 4:
        memcpy(&low, data + start, 4)
        memcpy(&high, data + end - 4, 4)
    else:
        low = high = data[start] * 0x01010000U | data[(start + end) >> 1] << 8 | data[end - 1]
    return <uint64_t>high << 32 | low

cdef inline uint64_t marks(uint64_t word, int byte) noexcept:
    word ^= each(byte)
    return (word - each(1)) & ~word

cdef inline bint has_any(
    Data data, Py_ssize_t start, Py_ssize_t end, int first, int second, int third
) noexcept:
    cdef uint64_t word, seen = 0
    if start == end:
        return False
    word = last_word(data, start, end)
    while True:
        seen |= marks(word, first) | marks(word, second) | marks(word, third)
        if start + 8 >= end:
            return seen & each(128) != 0
        word = word_at(data, start)
        start += 8

cdef inline str to_str(Data data, Py_ssize_t start, Py_ssize_t end):
    cdef Py_ssize_t at = start
    cdef uint64_t seen
    if 1 < end - start < 512:
        seen = last_word(data, start, end)
        while at + 8 < end:
            seen |= word_at(data, at)
            at += 8
        if not seen & each(128):
            text = PyUnicode_New(end - start, 127)
            memcpy(PyUnicode_1BYTE_DATA(text), data + start, end - start)
            return text
    return PyUnicode_DecodeUTF8(<const char*>data + start, end - start, "replace")

cdef inline bytes utf8_of(object text):
    return PyUnicode_AsUTF8String(text)

cdef inline Py_ssize_t find_byte(Data data, int byte, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef Data found = <Data>memchr(data + start, byte, end - start)
    return found - data if found else end

cdef inline Py_ssize_t find_non_ascii(Data data, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef Py_ssize_t at
    cdef unsigned char seen = 0
    # Whole blocks, with no early exit, so that the C compiler uses vector instructions.
    while start + 128 <= end:
        for at in range(128):
            seen |= data[start + at] | <unsigned char>(128 if data[start + at] == 27 else 0)
        if seen & 128:
            break
        start += 128
    while start < end and data[start] < 128 and data[start] != 27:
        start += 1
    return start

cdef inline Py_ssize_t count_newlines(Data data, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef Py_ssize_t at, stop, total = 0
    cdef unsigned char count
    if start == 0 < end:
        total = data[0] == 10 or data[0] == 13
        start = 1
    while start < end:
        stop = min(start + 240, end)
        count = 0
        for at in range(start, stop):
            count += (data[at] == 13) | ((data[at] == 10) & (data[at - 1] != 13))
        total += count
        start = stop
    return total

cdef inline void* no_handle() noexcept:
    return NULL

cdef inline void* handle(object target) noexcept:
    return <void*>target

cdef inline bint is_live(void* reference) noexcept:
    return reference != NULL

cdef inline object target(void* reference):
    return <object>reference

cdef inline int check_signals() except -1:
    return PyErr_CheckSignals()
