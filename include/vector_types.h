// float4 and its relatives, with CUDA's sizes and alignments, and dim3.
#pragma once

#include <curun/qualifiers.h>

#define CURUN_VECTORS(name, T)                                                                                         \
    typedef struct name##1 { T x; }                                                                                    \
    name##1;                                                                                                           \
    typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; }                                                        \
    name##2;                                                                                                           \
    typedef struct name##3 { T x, y, z; }                                                                              \
    name##3;                                                                                                           \
    typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }                             \
    name##4;                                                                                                           \
    CURUN_HOST_DEVICE name##1 make_##name##1(T x) {                                                                    \
        name##1 v = {x};                                                                                               \
        return v;                                                                                                      \
    }                                                                                                                  \
    CURUN_HOST_DEVICE name##2 make_##name##2(T x, T y) {                                                               \
        name##2 v = {x, y};                                                                                            \
        return v;                                                                                                      \
    }                                                                                                                  \
    CURUN_HOST_DEVICE name##3 make_##name##3(T x, T y, T z) {                                                          \
        name##3 v = {x, y, z};                                                                                         \
        return v;                                                                                                      \
    }                                                                                                                  \
    CURUN_HOST_DEVICE name##4 make_##name##4(T x, T y, T z, T w) {                                                     \
        name##4 v = {x, y, z, w};                                                                                      \
        return v;                                                                                                      \
    }

CURUN_VECTORS(char, signed char)
CURUN_VECTORS(uchar, unsigned char)
CURUN_VECTORS(short, short)
CURUN_VECTORS(ushort, unsigned short)
CURUN_VECTORS(int, int)
CURUN_VECTORS(uint, unsigned)
CURUN_VECTORS(long, long)
CURUN_VECTORS(ulong, unsigned long)
CURUN_VECTORS(longlong, long long)
CURUN_VECTORS(ulonglong, unsigned long long)
CURUN_VECTORS(float, float)
CURUN_VECTORS(double, double)
#undef CURUN_VECTORS

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __host__ __device__ CURUN_INLINE constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
        : x(x), y(y), z(z) {}
    __host__ __device__ CURUN_INLINE constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    __host__ __device__ CURUN_INLINE constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;
