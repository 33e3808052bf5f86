cimport cython
from cpython.bytearray cimport (
    PyByteArray_AS_STRING, PyByteArray_FromStringAndSize, PyByteArray_GET_SIZE
)
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.object cimport PyObject
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport uint64_t
from libc.string cimport memchr, memcmp, memcpy, memmove, memset

cdef extern from "Python.h":
    int PyByteArray_Resize(object block, Py_ssize_t size) except -1
    str PyUnicode_New(Py_ssize_t size, Py_UCS4 largest)
    unsigned char* PyUnicode_1BYTE_DATA(object text)
    bint PyUnicode_IS_ASCII(object text)
    Py_ssize_t Py_REFCNT(PyObject* reference)
    const bint PY_LITTLE_ENDIAN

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

cdef inline uint64_t* resize_words(object block, Py_ssize_t count) except NULL:
    return <uint64_t*>resize_ints(block, count * 2)

cdef inline Py_ssize_t* resize_offsets(object block, Py_ssize_t count) except NULL:
    return <Py_ssize_t*>resize_words(block, count)

cdef inline Data pointer(bytes data) noexcept:
    return <Data>PyBytes_AS_STRING(data)

cdef inline void copy(
    unsigned char* target, Py_ssize_t at, Data data, Py_ssize_t start, Py_ssize_t end
) noexcept:
    memmove(target + at, data + start, end - start)

cdef inline void put_int32(unsigned char* target, Py_ssize_t at, int value) noexcept:
    memcpy(target + at, &value, 4)

cdef inline bytes to_bytes(Data data, Py_ssize_t start, Py_ssize_t end):
    return PyBytes_FromStringAndSize(<const char*>data + start, end - start)

# Each search looks at 16 bytes at once: a loop over single bytes would spend most of its time on the
# mispredicted exit. The last 16 overlap the ones before, so nothing past `end` is read.
cdef extern from *:
    """
    #define SX_EACH_BYTE(wanted) \\
        for (; start < end; start++) { signed char byte = data[start]; if (wanted) break; } \\
        return start;
    #if defined(__GNUC__) && (defined(__SSE2__) || defined(__AARCH64EL__) && (__GNUC__ >= 9 || __clang__))
    typedef signed char sx_bytes __attribute__((vector_size(16)));
    typedef unsigned long long sx_halves __attribute__((vector_size(16)));
    #define SX_INLINE static inline __attribute__((always_inline))
    /* `sx_mask` has 2 ** SX_SHIFT bits for each of 16 bytes, and `sx_mask_of_64` one for each of 64. */
    #ifdef __SSE2__
    typedef char sx_chars __attribute__((vector_size(16)));
    #define SX_SHIFT 0
    SX_INLINE unsigned long long sx_mask(sx_bytes marks) {
        return (unsigned)__builtin_ia32_pmovmskb128((sx_chars)marks);
    }
    SX_INLINE unsigned long long sx_mask_of_64(sx_bytes a, sx_bytes b, sx_bytes c, sx_bytes d) {
        return sx_mask(a) | sx_mask(b) << 16 | sx_mask(c) << 32 | sx_mask(d) << 48;
    }
    #else
    /* Arm's own header for these two instructions would add minutes to the build. */
    #define SX_SHIFT 2
    SX_INLINE unsigned long long sx_mask(sx_bytes marks) {
        __asm__("shrn %0.8b, %1.8h, 4" : "=w"(marks) : "w"(marks));
        return ((sx_halves)marks)[0];
    }
    SX_INLINE sx_bytes sx_add_pairs(sx_bytes a, sx_bytes b) {
        __asm__("addp %0.16b, %1.16b, %2.16b" : "=w"(a) : "w"(a), "w"(b));
        return a;
    }
    SX_INLINE unsigned long long sx_mask_of_64(sx_bytes a, sx_bytes b, sx_bytes c, sx_bytes d) {
        const sx_bytes bit = {1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
        a = sx_add_pairs(sx_add_pairs(a & bit, b & bit), sx_add_pairs(c & bit, d & bit));
        return ((sx_halves)sx_add_pairs(a, a))[0];
    }
    #endif
    SX_INLINE sx_bytes sx_marks(const unsigned char* data, signed char one, signed char other) {
        sx_bytes byte;
        memcpy(&byte, data, 16);
        return (sx_bytes)((byte == one) | (byte == other));
    }
    #define SX_MASK_OF_64(at, one, other) sx_mask_of_64(sx_marks(at, one, other), \\
        sx_marks(at + 16, one, other), sx_marks(at + 32, one, other), sx_marks(at + 48, one, other))
    #define SX_FIRST(marks) \\
        { unsigned long long mask = sx_mask((sx_bytes)(marks)); \\
          if (mask) return start + (__builtin_ctzll(mask) >> SX_SHIFT); }
    #define SX_FIND(wanted) \\
        sx_bytes byte, lane = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}; \\
        for (; start + 16 <= end; start += 16) { memcpy(&byte, data + start, 16); SX_FIRST(wanted) } \\
        if (end < 16 || start > end) { SX_EACH_BYTE(wanted) } \\
        lane = lane >= (signed char)(start - (end - 16)); \\
        start = end - 16; \\
        memcpy(&byte, data + start, 16); \\
        SX_FIRST((wanted) & lane) \\
        return end;
    #else
    #define SX_INLINE static CYTHON_INLINE
    #define SX_FIND SX_EACH_BYTE
    #endif
    #define SX_SEARCH(name, wanted) SX_INLINE Py_ssize_t name( \\
        const unsigned char* data, Py_ssize_t start, Py_ssize_t end) { SX_FIND(wanted) }
    SX_INLINE Py_ssize_t sx_either(
        const unsigned char* data, signed char one, signed char other, Py_ssize_t start, Py_ssize_t end
    ) { SX_FIND((byte == one) | (byte == other)) }
    SX_INLINE Py_ssize_t sx_far(
        const unsigned char* data, signed char one, signed char other, Py_ssize_t start, Py_ssize_t end
    ) {
    #ifdef SX_FIRST
        for (; start + 64 <= end; start += 64) {
            unsigned long long mask = SX_MASK_OF_64(data + start, one, other);
            if (mask) return start + __builtin_ctzll(mask);
        }
    #endif
        return sx_either(data, one, other, start, end);
    }
    SX_INLINE Py_ssize_t sx_last(const unsigned char* data, signed char byte, Py_ssize_t start, Py_ssize_t end) {
    #ifdef SX_FIRST
        for (; end >= 16; end -= 16) {
            unsigned long long mask = sx_mask(sx_marks(data + end - 16, byte, byte));
            Py_ssize_t at = mask ? end - 16 + ((63 - __builtin_clzll(mask)) >> SX_SHIFT) : end - 17;
            if ((mask != 0) | (at < start)) return at < start ? start - 1 : at;
        }
    #endif
        while (--end >= start && (signed char)data[end] != byte) {}
        return end;
    }
    SX_INLINE Py_ssize_t sx_all(
        const unsigned char* data, signed char byte, Py_ssize_t start, Py_ssize_t end, Py_ssize_t* found
    ) {
        Py_ssize_t count = 0;
    #ifdef SX_FIRST
        while (start < end && end >= 64) {
            Py_ssize_t at = start + 64 <= end ? start : end - 64, *next = found + count;
            unsigned long long mask = SX_MASK_OF_64(data + at, byte, byte) >> (start - at);
            __builtin_prefetch((const void*)((size_t)data + at + 2048));  /* For the next call. */
            count += __builtin_popcountll(mask);
            /* Writing four at a time, wanted or not, avoids a branch that cannot be predicted. */
            do {
    #define SX_TAKE *next++ = start + __builtin_ctzll(mask | 1ULL << 63); mask &= mask - 1;
                SX_TAKE SX_TAKE SX_TAKE SX_TAKE
            } while (mask);
            start += 64;
        }
    #endif
        for (; start < end; start++) {
            found[count] = start;
            count += (signed char)data[start] == byte;
        }
        return count;
    }
    SX_INLINE Py_ssize_t sx_pair(
        const unsigned char* data, signed char first, signed char last, Py_ssize_t distance,
        Py_ssize_t start, Py_ssize_t end
    ) {
        Py_ssize_t stop = end - distance;
    #ifdef SX_FIRST
        while (start < stop && stop >= 16) {
            Py_ssize_t at = start + 16 <= stop ? start : stop - 16;
            unsigned long long mask;
            sx_bytes one, other;
            memcpy(&one, data + at, 16);
            memcpy(&other, data + at + distance, 16);
            mask = sx_mask((sx_bytes)(((one | 32) == first) & ((other | 32) == last)));
            mask >>= (start - at) << SX_SHIFT;
            if (mask) return start + (__builtin_ctzll(mask) >> SX_SHIFT);
            start += 16;
        }
    #endif
        for (; start < stop; start++)
            if ((signed char)(data[start] | 32) == first && (signed char)(data[start + distance] | 32) == last)
                return start;
        return end;
    }
    SX_SEARCH(sx_name_end, ((byte >= 0) & (byte <= ' ')) | (byte == '/') | (byte == '=') | (byte == '>'))
    SX_SEARCH(sx_unusual_in_name, (byte < 'a') & (byte != '-') & ((byte < '0') | (byte > ':')))
    SX_SEARCH(sx_unusual_in_json, (byte < ' ') | (byte == '"') | (byte == 92))
    #define SX_ENDS_LINE ((byte == 13) | ((byte == 10) & (before != 13)))
    SX_INLINE Py_ssize_t sx_count_newlines(const unsigned char* data, Py_ssize_t start, Py_ssize_t end) {
        Py_ssize_t total = 0;
        if (start == 0 && end > 0) { total = data[0] == 10 || data[0] == 13; start = 1; }
    #ifdef SX_FIRST
        while (start < end && end > 16) {
            sx_bytes byte, before, marks = {0}, lane = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
            Py_ssize_t stop = start + 128 <= end ? start + 128 : end;
            if (stop - start == 128) {  /* Most of a long line passes this cheaper test. */
    #define SX_LOW(at) memcpy(&byte, data + start + at, 16); marks |= byte <= 13;
                SX_LOW(0) SX_LOW(16) SX_LOW(32) SX_LOW(48) SX_LOW(64) SX_LOW(80) SX_LOW(96) SX_LOW(112)
                if (!(((sx_halves)marks)[0] | ((sx_halves)marks)[1])) { start = stop; continue; }
                marks ^= marks;
            }
            for (; start + 16 <= stop; start += 16) {
                memcpy(&byte, data + start, 16); memcpy(&before, data + start - 1, 16);
                marks -= SX_ENDS_LINE;
            }
            if (start < stop) {
                memcpy(&byte, data + stop - 16, 16); memcpy(&before, data + stop - 17, 16);
                marks -= SX_ENDS_LINE & (lane >= (signed char)(start - (stop - 16)));
                start = stop;
            }
            total += (((sx_halves)marks)[0] + ((sx_halves)marks)[1]) * 0x0101010101010101ULL >> 56;
        }
    #endif
        for (; start < end; start++) {
            signed char byte = data[start], before = data[start - 1];
            total += SX_ENDS_LINE;
        }
        return total;
    }
    SX_SEARCH(sx_url_stop, ((byte & -32) == 0) | (byte == 92) | (byte == '.') | (byte == '%'))
    SX_SEARCH(sx_non_ascii, (byte < 0) | (byte == 27))
    SX_SEARCH(sx_encoded, (byte == '&') | (byte == 13) | (byte == 0))
    SX_SEARCH(sx_encoded_or_high, (byte == '&') | (byte == 13) | (byte <= 0))
    SX_SEARCH(sx_escaped, ((byte | 2) == '>') | ((byte | 4) == '&') | (byte == 13) | (byte == 0) | (byte == -62))
    /* Bytes are signed here, so those above 127 count as less than a space. */
    #define SX_UNUSUAL_IN_XML ((byte < ' ') & (byte != 9) & (byte != 10) & (byte != 13))
    SX_SEARCH(sx_xml_unusual, SX_UNUSUAL_IN_XML)
    SX_SEARCH(sx_xml_text_stop, SX_UNUSUAL_IN_XML | ((byte | 2) == '>') | (byte == '&'))
    SX_SEARCH(sx_xml_value_stop, (byte < ' ') | (byte == '"') | ((byte | 1) == 39) | (byte == '<'))
    SX_SEARCH(sx_xml_name_stop, (((byte | 32) < 'a') | ((byte | 32) > 'z')) & (byte != '_')
        & ((byte < '-') | (byte > '9') | (byte == '/')))
    #define SX_IS_TAG_OF_PAGE(a, b, c) \\
        ((a == '<') & (((b == 'b') & ((c == 'a') | (c == 'o'))) | ((b == 'h') & (c == 't'))))
    #define SX_IS_TAG_AT(at) SX_IS_TAG_OF_PAGE(data[at], (data[at + 1] | 32), (data[at + 2] | 32))
    #ifdef SX_FIRST
    SX_INLINE sx_bytes sx_page_marks(const unsigned char* data) {
        sx_bytes next;
        memcpy(&next, data + 1, 16);
        return sx_marks(data, '<', '<') & (sx_bytes)(((next | 32) == 'b') | ((next | 32) == 'h'));
    }
    #endif
    static CYTHON_INLINE Py_ssize_t sx_tag_of_page(const unsigned char* data, Py_ssize_t start, Py_ssize_t end) {
    #ifdef SX_FIRST
        for (; start + 66 <= end; start += 64) {
            const unsigned char* at = data + start;
            unsigned long long mask = sx_mask_of_64(
                sx_page_marks(at), sx_page_marks(at + 16), sx_page_marks(at + 32), sx_page_marks(at + 48));
            for (; mask; mask &= mask - 1)
                if (SX_IS_TAG_AT(start + __builtin_ctzll(mask))) return start + __builtin_ctzll(mask);
        }
    #endif
        for (; start + 2 < end; start++) if (SX_IS_TAG_AT(start)) return start;
        return end;
    }
    """
    Py_ssize_t find_tag_of_page "sx_tag_of_page"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_either "sx_either"(Data data, int one, int other, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_far "sx_far"(Data data, int one, int other, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_last "sx_last"(Data data, int byte, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_all "sx_all"(Data data, int byte, Py_ssize_t start, Py_ssize_t end, Py_ssize_t* found)
    Py_ssize_t find_pair "sx_pair"(
        Data data, int first, int last, Py_ssize_t distance, Py_ssize_t start, Py_ssize_t end
    )
    Py_ssize_t find_name_end "sx_name_end"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_unusual_in_name "sx_unusual_in_name"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_unusual_in_json "sx_unusual_in_json"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t count_newlines "sx_count_newlines"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_url_stop "sx_url_stop"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_non_ascii "sx_non_ascii"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_encoded "sx_encoded"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_encoded_or_high "sx_encoded_or_high"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_escaped "sx_escaped"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_xml_unusual "sx_xml_unusual"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_xml_text_stop "sx_xml_text_stop"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_xml_value_stop "sx_xml_value_stop"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_xml_name_stop "sx_xml_name_stop"(Data data, Py_ssize_t start, Py_ssize_t end)

cdef inline uint64_t word_at(Data data, Py_ssize_t at) noexcept:
    cdef uint64_t word = 0
    memcpy(&word, data + at, 8)
    return word

cdef inline uint64_t packed(Data data, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef uint64_t word = 0
    if end >= 8 and PY_LITTLE_ENDIAN:
        return word_at(data, end - 8) >> (8 * (8 - (end - start)))
    while end > start:
        end -= 1
        word = word << 8 | data[end]
    return word

cdef inline Py_ssize_t count_letters(uint64_t word) noexcept:
    cdef uint64_t ones = 0x0101010101010101ULL
    cdef uint64_t others = ~word >> 6 & ones
    return ((others - 1) & ~others & ones) * ones >> 56

cdef inline uint64_t first_bytes(uint64_t word, Py_ssize_t count) noexcept:
    return word & <uint64_t>-1 >> (64 - 8 * count)

cdef inline str ascii_to_str(Data data, Py_ssize_t start, Py_ssize_t end):
    if end - start < 2:  # Python shares these.
        return PyUnicode_DecodeUTF8(<const char*>data + start, end - start, NULL)
    text = PyUnicode_New(end - start, 127)
    memcpy(PyUnicode_1BYTE_DATA(text), data + start, end - start)
    return text

cdef inline str to_str(Data data, Py_ssize_t start, Py_ssize_t end):
    if end - start < 512 and find_encoded_or_high(data, start, end) == end:
        return ascii_to_str(data, start, end)
    return PyUnicode_DecodeUTF8(<const char*>data + start, end - start, "replace")

cdef inline bint is_ascii(object text) noexcept:
    return PyUnicode_IS_ASCII(text)

cdef inline Data ascii_pointer(object text) noexcept:
    return PyUnicode_1BYTE_DATA(text)

cdef inline Data chunk_pointer(object chunk) noexcept:
    return pointer(<bytes>chunk) if isinstance(chunk, bytes) else ascii_pointer(chunk)

# Python encodes one character at a time, which takes as long as parsing it. Markup is mostly ASCII,
# so this narrows 32 characters in a loop that compilers vectorise, and then checks that they were.
cdef extern from *:
    """
    #define SX_ENCODER(name, Unit) static CYTHON_INLINE PyObject* name(PyObject* text) { \\
        const Unit* in = (const Unit*)PyUnicode_DATA(text); \\
        Py_ssize_t left = PyUnicode_GET_LENGTH(text), size = 0, room = left + left / 16 + 128; \\
        PyObject* result = PyBytes_FromStringAndSize(NULL, room); \\
        while (result && left) { \\
            unsigned char narrow[32], *out = (unsigned char*)PyBytes_AS_STRING(result) + size; \\
            int at, count = left < 32 ? (int)left : 32; \\
            Unit high = 128; \\
            if (room - size < 128) { _PyBytes_Resize(&result, room += 2 * left + 128); continue; } \\
            if (count == 32) { \\
                for (at = 0, high = 0; at < 32; at++) { narrow[at] = (unsigned char)in[at]; high |= in[at]; } \\
                memcpy(out, narrow, 32); \\
            } \\
            if (high < 128) out += 32; \\
            else for (at = 0; at < count; at++) { \\
                Py_UCS4 code = in[at]; \\
                if (code < 0x80) { *out++ = code; continue; } \\
                if (code >> 11 == 0xD800 >> 11) { Py_DECREF(result); return PyUnicode_AsUTF8String(text); } \\
                if (code < 0x800) *out++ = 0xC0 | code >> 6; \\
                else { \\
                    if (code < 0x10000) *out++ = 0xE0 | code >> 12; \\
                    else { *out++ = 0xF0 | code >> 18; *out++ = 0x80 | (code >> 12 & 63); } \\
                    *out++ = 0x80 | (code >> 6 & 63); \\
                } \\
                *out++ = 0x80 | (code & 63); \\
            } \\
            size = out - (unsigned char*)PyBytes_AS_STRING(result); \\
            in += count; \\
            left -= count; \\
        } \\
        if (result) _PyBytes_Resize(&result, size); \\
        return result; \\
    }
    SX_ENCODER(sx_encode_1, Py_UCS1) SX_ENCODER(sx_encode_2, Py_UCS2) SX_ENCODER(sx_encode_4, Py_UCS4)
    static CYTHON_INLINE PyObject* sx_utf8_of(PyObject* text) {
        if (!PyUnicode_Check(text) || PyUnicode_IS_ASCII(text) || PyUnicode_GET_LENGTH(text) < 128)
            return PyUnicode_AsUTF8String(text);
        if (PyUnicode_KIND(text) == PyUnicode_1BYTE_KIND) return sx_encode_1(text);
        return PyUnicode_KIND(text) == PyUnicode_2BYTE_KIND ? sx_encode_2(text) : sx_encode_4(text);
    }
    """
    bytes utf8_of "sx_utf8_of"(object text)

cdef inline Py_ssize_t find_byte(Data data, int byte, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef Data found = <Data>memchr(data + start, byte, end - start)
    return found - data if found else end

cdef inline Py_ssize_t count_characters(Data data, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef Py_ssize_t at, stop, total = 0
    cdef unsigned char count
    while start < end:
        stop = min(start + 240, end)
        count = 0
        for at in range(start, stop):
            count += data[at] & 0xC0 != 0x80
        total += count
        start = stop
    return total

cdef inline bint equals(
    Data other, Py_ssize_t at, Data data, Py_ssize_t start, Py_ssize_t end
) noexcept:
    return memcmp(other + at, data + start, end - start) == 0

cdef inline void* no_handle() noexcept:
    return NULL

cdef inline void* handle(object target) noexcept:
    return <void*>target

# An object whose weak references are being cleared has no references left, and is not live.
cdef inline bint is_live(void* reference) noexcept:
    return reference != NULL and Py_REFCNT(<PyObject*>reference) > 0

cdef inline object target(void* reference):
    return <object>reference if is_live(reference) else None

cdef inline bint is_handle_of(void* reference, object target) noexcept:
    return reference == <void*>target

cdef extern from *:
    """
    #if defined(__linux__) && (defined(__aarch64__) || __GNUC__ >= 11)
    #define sx_thread_id() ((size_t)__builtin_thread_pointer())
    #else
    #define sx_thread_id() ((size_t)PyThread_get_thread_ident())
    #endif
    """
    size_t thread_id "sx_thread_id"()

# Releasing the GIL and taking it again would only restart the wait of a thread that wants it. The
# interpreter hands it over properly whenever it enters a function, so this calls the empty twin.
cdef extern from *:
    """
    static CYTHON_INLINE int sx_check_signals(void) {
        static PyObject* twin;
        PyObject* result;
        if (!twin) {
            PyObject* module = PyImport_ImportModule("streamx.core.base.memory");
            twin = module ? PyObject_GetAttrString(module, "check_signals") : NULL;
            Py_XDECREF(module);
        }
        result = twin ? PyObject_CallNoArgs(twin) : NULL;
        Py_XDECREF(result);
        return result ? 0 : -1;
    }
    """
    int check_signals "sx_check_signals"() except -1
