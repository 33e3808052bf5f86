from streamx.core.base.memory cimport Data

# `SX_FIND`, `SX_FIRST` and their types come from `memory.pxd`.
cdef extern from *:
    """
    #define SX_EACH_PAIR(wanted) \\
        for (; start < end; start++) { \\
            signed char byte = data[start], before = data[start - 1]; if (wanted) break; } \\
        return start;
    #define SX_IS_HIDING(a, b, c) \\
        (((a == 'i') & (b == 'd') & (c == 'd')) | ((a == 'p') & (b == 'o') & (c == 'v')) \\
        | ((a == 't') & (b == 'y') & (c == 'l')))
    #ifdef SX_FIRST
    #define SX_LOAD_PAIR memcpy(&byte, data + start, 16); memcpy(&before, data + start - 1, 16);
    #define SX_FIND_PAIR(wanted) \\
        sx_bytes byte, before, lane = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}; \\
        for (; start + 16 <= end; start += 16) { SX_LOAD_PAIR SX_FIRST(wanted) } \\
        if (end < 17 || start > end) { SX_EACH_PAIR(wanted) } \\
        lane = lane >= (signed char)(start - (end - 16)); \\
        start = end - 16; \\
        SX_LOAD_PAIR SX_FIRST((wanted) & lane) \\
        return end;
    /* The last 16 may reach back before `start`, which at worst gives a needless yes. */
    SX_INLINE int sx_may_hide(const unsigned char* data, Py_ssize_t start, Py_ssize_t end) {
        sx_bytes a, b, c, found = {0};
        if (end < 18) return 1;
        for (end -= 18;; start += 16) {
            const unsigned char* at = data + (start < end ? start : end);
            memcpy(&a, at, 16); memcpy(&b, at + 1, 16); memcpy(&c, at + 2, 16);
            a |= 32; b |= 32; c |= 32;
            found |= SX_IS_HIDING(a, b, c);
            if (start >= end) return (((sx_halves)found)[0] | ((sx_halves)found)[1]) != 0;
        }
    }
    #else
    #define SX_FIND_PAIR SX_EACH_PAIR
    #define sx_may_hide(data, start, end) 1
    #endif
    #define SX_SEARCH_PAIR(name, wanted) SX_INLINE Py_ssize_t name( \\
        const unsigned char* data, Py_ssize_t start, Py_ssize_t end) { SX_FIND_PAIR(wanted) }
    #define SX_IS_CONTROL ((byte & -32) == 0)
    #define SX_IS_EXTRA (SX_IS_CONTROL | ((byte == ' ') & (before >= 0) & (before <= ' ')))
    SX_SEARCH(sx_non_space, (byte != ' ') & (byte != 9) & (byte != 10) & ((byte | 1) != 13))
    SX_SEARCH(sx_care_in_url, SX_IS_CONTROL | (byte == ' ') | (byte == 127) | ((byte | 2) == '>')
        | ((byte | 32) == '|') | (byte == '`') | ((byte | 1) == ')') | (byte == '&'))
    SX_SEARCH_PAIR(sx_extra_space, SX_IS_EXTRA)
    SX_SEARCH_PAIR(sx_markup, SX_IS_EXTRA | ((byte >= '[') & (byte <= '`') & (byte != '^'))
        | (byte == '*') | (byte == '<') | (byte == '&') | (byte == '~') | (byte == '#'))
    """
    Py_ssize_t find_non_space "sx_non_space"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_care_in_url "sx_care_in_url"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_extra_space "sx_extra_space"(Data data, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t find_markup "sx_markup"(Data data, Py_ssize_t start, Py_ssize_t end)
    bint may_hide "sx_may_hide"(Data data, Py_ssize_t start, Py_ssize_t end)
