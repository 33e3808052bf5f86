from streamx.core.base.memory cimport Data

# `SX_SKIP_BLOCKS` passes 64 bytes for each branch, and leaves it to a search of 16 bytes to find
# the place. Its test may be too strict. `SX_FIRST` and the types come from `memory.pxd`.
cdef extern from *:
    """
    #define SX_IS_UNTIDY ((byte < ' ') | (byte == '&') | ((byte == ' ') & (next == ' ')))
    #ifdef SX_FIRST
    #define SX_MARK(at, wanted) \\
        memcpy(&byte, data + start + at, 16); memcpy(&next, data + start + at + 1, 16); \\
        marks |= (wanted);
    #define SX_SKIP_BLOCKS(wanted) \\
        for (; start + 64 < end; start += 64) { \\
            sx_bytes byte, next, marks = {0}; \\
            SX_MARK(0, wanted) SX_MARK(16, wanted) SX_MARK(32, wanted) SX_MARK(48, wanted) \\
            if (((sx_halves)marks)[0] | ((sx_halves)marks)[1]) break; \\
        }
    #else
    #define SX_SKIP_BLOCKS(wanted)
    #endif
    SX_INLINE Py_ssize_t sx_long_xml_text_stop(const unsigned char* data, Py_ssize_t start, Py_ssize_t end) {
        if (start + 32 < end) {
            Py_ssize_t stop = sx_xml_text_stop(data + start, 0, 32);
            start += stop;
            if (stop < 32) return start;
            SX_SKIP_BLOCKS((byte < ' ') | ((byte | 2) == '>') | (byte == '&'))
        }
        return sx_xml_text_stop(data, start, end);
    }
    SX_INLINE Py_ssize_t sx_untidy(const unsigned char* data, Py_ssize_t start, Py_ssize_t end) {
        SX_SKIP_BLOCKS((byte < ' ') | (byte == '&') | ((byte | next) == ' '))
    #ifdef SX_FIRST
        sx_bytes byte, next, lane = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        for (; start + 16 < end; start += 16) {
            memcpy(&byte, data + start, 16); memcpy(&next, data + start + 1, 16);
            SX_FIRST(SX_IS_UNTIDY)
        }
        if (end > 16 && start < end) {  /* The 16 bytes in front of the last one. */
            lane = lane >= (signed char)(start - (end - 17));
            start = end - 17;
            memcpy(&byte, data + start, 16); memcpy(&next, data + start + 1, 16);
            SX_FIRST(SX_IS_UNTIDY & lane)
            start += 16;
        }
    #endif
        for (; start < end; start++) {
            signed char byte = data[start], next = start + 1 < end ? data[start + 1] : 0;
            if (SX_IS_UNTIDY) break;
        }
        return start;
    }
    """
    Py_ssize_t find_xml_text_stop "sx_long_xml_text_stop"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_untidy "sx_untidy"(Data data, Py_ssize_t start, Py_ssize_t end)
