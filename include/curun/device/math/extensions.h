// The functions that CUDA has beyond <cmath>. The host gets some from its C library, and some from lib/host/math.cpp.
#pragma once

#define CURUN_EXTENSION(name)                                                                                          \
    CURUN_PURE float name##f(float) CURUN_BODY(name##f), name(float) CURUN_BODY(name##f);                              \
    CURUN_PURE double name(double) CURUN_BODY(name);                                                                   \
    template <class T> CURUN_DEVICE __curun::IfNumbers<double, T> name(T x) { return name((double)x); }
// On the host the float overload is a template, so that an integer argument takes the double one.
#define CURUN_SHARED_EXTENSION(name)                                                                                   \
    CURUN_EXTENSION(name)                                                                                              \
    extern "C" float name##f(float);                                                                                   \
    extern "C" double name(double);                                                                                    \
    template <class T> static inline typename __curun::Enable<__is_same(T, float), T>::type name(T x) {                \
        return name##f(x);                                                                                             \
    }

CURUN_SHARED_EXTENSION(rsqrt)
CURUN_SHARED_EXTENSION(rcbrt)
CURUN_SHARED_EXTENSION(sinpi)
CURUN_SHARED_EXTENSION(cospi)
CURUN_SHARED_EXTENSION(erfinv)
CURUN_SHARED_EXTENSION(erfcinv)
CURUN_SHARED_EXTENSION(erfcx)
CURUN_SHARED_EXTENSION(normcdf)
CURUN_SHARED_EXTENSION(normcdfinv)
CURUN_EXTENSION(exp10)
CURUN_EXTENSION(j0)
CURUN_EXTENSION(j1)
CURUN_EXTENSION(y0)
CURUN_EXTENSION(y1)
CURUN_EXTENSION(cyl_bessel_i0)
CURUN_EXTENSION(cyl_bessel_i1)
#undef CURUN_SHARED_EXTENSION
#undef CURUN_EXTENSION

#define CURUN_EXTENSIONS_FOR(T, f)                                                                                     \
    CURUN_IMPURE void sincos##f(T, T *, T *) CURUN_BODY(sincos##f);                                                    \
    CURUN_IMPURE void sincospi##f(T, T *, T *) CURUN_BODY(sincospi##f);                                                \
    CURUN_PURE T jn##f(int, T) CURUN_BODY(jn##f);                                                                      \
    CURUN_PURE T yn##f(int, T) CURUN_BODY(yn##f);                                                                      \
    CURUN_PURE T rhypot##f(T, T) CURUN_BODY(rhypot##f);                                                                \
    CURUN_PURE T norm3d##f(T, T, T) CURUN_BODY(norm3d##f);                                                             \
    CURUN_PURE T rnorm3d##f(T, T, T) CURUN_BODY(rnorm3d##f);                                                           \
    CURUN_PURE T norm4d##f(T, T, T, T) CURUN_BODY(norm4d##f);                                                          \
    CURUN_PURE T rnorm4d##f(T, T, T, T) CURUN_BODY(rnorm4d##f);                                                        \
    CURUN_IMPURE T norm##f(int, const T *) CURUN_BODY(norm##f);                                                        \
    CURUN_IMPURE T rnorm##f(int, const T *) CURUN_BODY(rnorm##f);                                                      \
    CURUN_DEVICE T fdivide##f(T x, T y) { return x / y; }                                                              \
    extern "C" void sincospi##f(T, T *, T *);

CURUN_EXTENSIONS_FOR(float, f)
CURUN_EXTENSIONS_FOR(double, )
#undef CURUN_EXTENSIONS_FOR

extern "C" void sincosf(float, float *, float *);
CURUN_HOST_DEVICE void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
CURUN_HOST_DEVICE void sincospi(float x, float *sine, float *cosine) { sincospif(x, sine, cosine); }
