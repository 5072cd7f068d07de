// Arithmetic on float2 to uint4, as in a shading language, which programs derived from the CUDA samples expect.
#pragma once

#include <cuda_runtime.h>
#include <math.h>
#include <stdlib.h>

typedef unsigned int uint;
typedef unsigned short ushort;

#define CURUN_VECTOR_MATH __host__ __device__ CURUN_INLINE

#ifndef __CUDACC__
inline int min(int a, int b) { return a < b ? a : b; }
inline int max(int a, int b) { return a > b ? a : b; }
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
#endif

CURUN_VECTOR_MATH float lerp(float a, float b, float t) { return a + t * (b - a); }
CURUN_VECTOR_MATH float fracf(float x) { return x - floorf(x); }
CURUN_VECTOR_MATH float clamp(float x, float low, float high) { return fmaxf(low, fminf(x, high)); }
CURUN_VECTOR_MATH int clamp(int x, int low, int high) { return max(low, min(x, high)); }
CURUN_VECTOR_MATH uint clamp(uint x, uint low, uint high) { return x < low || high < low ? low : x > high ? high : x; }
CURUN_VECTOR_MATH float smoothstep(float from, float to, float x) {
    float t = clamp((x - from) / (to - from), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

// `F(x, ...), F(y, ...)` and so on, for N components.
#define CURUN_EACH2(F, ...) F(x, __VA_ARGS__), F(y, __VA_ARGS__)
#define CURUN_EACH3(F, ...) CURUN_EACH2(F, __VA_ARGS__), F(z, __VA_ARGS__)
#define CURUN_EACH4(F, ...) CURUN_EACH3(F, __VA_ARGS__), F(w, __VA_ARGS__)
#define CURUN_MAKE(T, N, F, ...) make_##T##N(CURUN_EACH##N(F, __VA_ARGS__))

#define CURUN_SAME(c, value) value
#define CURUN_OF_A(c, f) f(a.c)
#define CURUN_OF_AB(c, f) f(a.c, b.c)
#define CURUN_OF_ABV(c, f) f(a.c, b.c, v.c)
#define CURUN_A_OP_B(c, op) a.c op b.c
#define CURUN_CHOOSE(c, op) a.c op b.c ? a.c : b.c

#define CURUN_OPERATOR(T, N, op)                                                                                       \
    CURUN_VECTOR_MATH T##N operator op(T##N a, T##N b) { return CURUN_MAKE(T, N, CURUN_A_OP_B, op); }                  \
    CURUN_VECTOR_MATH T##N operator op(T##N a, T b) { return a op make_##T##N(b); }                                    \
    CURUN_VECTOR_MATH T##N operator op(T a, T##N b) { return make_##T##N(a) op b; }                                    \
    CURUN_VECTOR_MATH void operator op## = (T##N & a, T##N b) { a = a op b; }                                          \
    CURUN_VECTOR_MATH void operator op## = (T##N & a, T b) { a = a op b; }

#define CURUN_CONVERSION(T, N, From)                                                                                   \
    CURUN_VECTOR_MATH T##N make_##T##N(From##N a) { return CURUN_MAKE(T, N, CURUN_OF_A, T); }

#define CURUN_ANY_VECTOR(T, N, Other, Third)                                                                           \
    CURUN_VECTOR_MATH T##N make_##T##N(T a) { return CURUN_MAKE(T, N, CURUN_SAME, a); }                                \
    CURUN_CONVERSION(T, N, Other)                                                                                      \
    CURUN_CONVERSION(T, N, Third)                                                                                      \
    CURUN_OPERATOR(T, N, +)                                                                                            \
    CURUN_OPERATOR(T, N, -)                                                                                            \
    CURUN_OPERATOR(T, N, *)                                                                                            \
    CURUN_VECTOR_MATH T##N clamp(T##N a, T##N b, T##N v) { return CURUN_MAKE(T, N, CURUN_OF_ABV, clamp); }             \
    CURUN_VECTOR_MATH T##N clamp(T##N a, T low, T high) { return clamp(a, make_##T##N(low), make_##T##N(high)); }

#define CURUN_INTEGER_VECTOR(T, N, Other)                                                                              \
    CURUN_ANY_VECTOR(T, N, Other, float)                                                                               \
    CURUN_VECTOR_MATH T##N min(T##N a, T##N b) { return CURUN_MAKE(T, N, CURUN_CHOOSE, <); }                           \
    CURUN_VECTOR_MATH T##N max(T##N a, T##N b) { return CURUN_MAKE(T, N, CURUN_CHOOSE, >); }

#define CURUN_UNARY(T, N, name, f)                                                                                     \
    CURUN_VECTOR_MATH T##N name(T##N a) { return CURUN_MAKE(T, N, CURUN_OF_A, f); }
#define CURUN_BINARY(N, f)                                                                                             \
    CURUN_VECTOR_MATH float##N f(float##N a, float##N b) { return CURUN_MAKE(float, N, CURUN_OF_AB, f); }

#define CURUN_SHAPES(T)                                                                                                \
    CURUN_VECTOR_MATH T##2 make_##T##2(T##3 a) { return make_##T##2(a.x, a.y); }                                       \
    CURUN_VECTOR_MATH T##3 make_##T##3(T##2 a, T z = 0) { return make_##T##3(a.x, a.y, z); }                           \
    CURUN_VECTOR_MATH T##3 make_##T##3(T##4 a) { return make_##T##3(a.x, a.y, a.z); }                                  \
    CURUN_VECTOR_MATH T##4 make_##T##4(T##3 a, T w = 0) { return make_##T##4(a.x, a.y, a.z, w); }                      \
    CURUN_VECTOR_MATH T dot(T##2 a, T##2 b) { return a.x * b.x + a.y * b.y; }                                          \
    CURUN_VECTOR_MATH T dot(T##3 a, T##3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }                              \
    CURUN_VECTOR_MATH T dot(T##4 a, T##4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

#define CURUN_VECTORS_OF(N)                                                                                            \
    CURUN_INTEGER_VECTOR(int, N, uint)                                                                                 \
    CURUN_INTEGER_VECTOR(uint, N, int)                                                                                 \
    CURUN_ANY_VECTOR(float, N, int, uint)                                                                              \
    CURUN_OPERATOR(float, N, /)                                                                                        \
    CURUN_UNARY(int, N, operator-, -)                                                                                  \
    CURUN_UNARY(int, N, abs, abs)                                                                                      \
    CURUN_UNARY(float, N, operator-, -)                                                                                \
    CURUN_UNARY(float, N, fabs, fabsf)                                                                                 \
    CURUN_UNARY(float, N, floorf, floorf)                                                                              \
    CURUN_UNARY(float, N, fracf, fracf)                                                                                \
    CURUN_BINARY(N, fminf)                                                                                             \
    CURUN_BINARY(N, fmaxf)                                                                                             \
    CURUN_BINARY(N, fmodf)                                                                                             \
    CURUN_VECTOR_MATH float##N lerp(float##N a, float##N b, float t) { return a + t * (b - a); }                       \
    CURUN_VECTOR_MATH float length(float##N a) { return sqrtf(dot(a, a)); }                                            \
    CURUN_VECTOR_MATH float##N normalize(float##N a) { return a * rsqrtf(dot(a, a)); }                                 \
    CURUN_VECTOR_MATH float##N smoothstep(float##N a, float##N b, float##N v) {                                        \
        return CURUN_MAKE(float, N, CURUN_OF_ABV, smoothstep);                                                         \
    }

CURUN_SHAPES(int)
CURUN_SHAPES(uint)
CURUN_SHAPES(float)
CURUN_VECTORS_OF(2)
CURUN_VECTORS_OF(3)
CURUN_VECTORS_OF(4)

CURUN_VECTOR_MATH float3 cross(float3 a, float3 b) {
    return make_float3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/** The normal must have length 1. */
CURUN_VECTOR_MATH float3 reflect(float3 ray, float3 normal) { return ray - 2 * dot(normal, ray) * normal; }
