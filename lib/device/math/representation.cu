// Taking numbers apart and putting them together: exponents, whole parts and neighbours.
#include "export.h"
#include "floats.h"

namespace math {
template <class T> CURUN_DEVICE T frexp(T x, int *exponent) {
    Split<T> parts = split(abs(x), T(0.5));
    *exponent = isFiniteNonzero(x) ? parts.exponent : 0;
    return isFiniteNonzero(x) ? copysign(parts.mantissa, x) : x;
}

template <class T> CURUN_DEVICE T logb(T x) {
    return isFiniteNonzero(x) ? splitSigned(x).exponent : x == 0 ? -infinity<T> : abs(x);
}

template <class T> CURUN_DEVICE int ilogb(T x) {
    return isFiniteNonzero(x) ? int(splitSigned(x).exponent) : isInfinite(x) ? __INT_MAX__ : -__INT_MAX__ - 1;
}

template <class T> CURUN_DEVICE T modf(T x, T *whole) {
    *whole = trunc(x);
    return copysign(isInfinite(x) ? 0 : x - trunc(x), x);
}

// Adding a full half would also carry the number just below a half up to 1.
template <class T> CURUN_DEVICE T round(T x) { return trunc(x + copysign(fromBits<T>(bitsOf(T(0.5)) - 1), x)); }

template <class T> CURUN_DEVICE T fdim(T x, T y) { return x <= y ? 0 : x - y; }

template <class T> CURUN_DEVICE T nextafter(T x, T y) {
    T next = x == 0 ? copysign(fromBits<T>(1), y) : fromBits<T>((x < y) == (x > 0) ? bitsOf(x) + 1 : bitsOf(x) - 1);
    return x != x || y != y ? x + y : x == y ? y : next;
}
} // namespace math

CURUN_EXPORT_1(logb, logb)
CURUN_EXPORT_1(round, round)
CURUN_EXPORT_2(fdim, fdim)
CURUN_EXPORT_2(nextafter, nextafter)

#define CURUN_EXPORT_REPRESENTATION(T, f)                                                                              \
    __device__ T frexp##f(T x, int *exponent) { return math::frexp(x, exponent); }                                     \
    __device__ T ldexp##f(T x, int n) { return math::timesTwoTo(x, T(n)); }                                            \
    __device__ T scalbn##f(T x, int n) { return math::timesTwoTo(x, T(n)); }                                           \
    __device__ T scalbln##f(T x, long n) { return math::timesTwoTo(x, T(n)); }                                         \
    __device__ T modf##f(T x, T *whole) { return math::modf(x, whole); }                                               \
    __device__ int ilogb##f(T x) { return math::ilogb(x); }                                                            \
    __device__ long lrint##f(T x) { return math::rint(x); }                                                            \
    __device__ long lround##f(T x) { return math::round(x); }                                                          \
    __device__ long long llrint##f(T x) { return math::rint(x); }                                                      \
    __device__ long long llround##f(T x) { return math::round(x); }

CURUN_EXPORT_REPRESENTATION(float, f)
CURUN_EXPORT_REPRESENTATION(double, )
