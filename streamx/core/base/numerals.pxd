from libc.string cimport memcpy
from streamx.core.base.memory cimport Data

cdef extern from *:
    """
    #include <float.h>
    static CYTHON_INLINE double sx_to_float(const unsigned char* data, Py_ssize_t start, Py_ssize_t end) {
        char text[64];
        /* A double holds 15 digits and their power of ten exactly, so one division rounds right. */
        if (end - start <= 15 && FLT_EVAL_METHOD == 0) {
            long long digits = 0, scale = 1;
            for (; start < end && data[start] != '.'; start++) digits = digits * 10 + (data[start] - '0');
            for (start++; start < end; start++, scale *= 10) digits = digits * 10 + (data[start] - '0');
            return (double)digits / (double)scale;
        }
        memcpy(text, data + start, end - start);
        text[end - start] = 0;
        return PyOS_string_to_double(text, NULL, NULL);
    }
    """
    double to_float "sx_to_float"(Data data, Py_ssize_t start, Py_ssize_t end) except -1

cdef inline void put_int64(unsigned char* target, Py_ssize_t at, long long value) noexcept:
    memcpy(target + at, &value, 8)

cdef inline void put_float(unsigned char* target, Py_ssize_t at, double value) noexcept:
    memcpy(target + at, &value, 8)
