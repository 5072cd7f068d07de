// CUDA's extra math functions on the host, by the device's algorithms. A program may define its own instead.
#include "../device/math/angles.h"
#include "../device/math/error_functions.h"
#include "../device/math/roots.h"

#define CURUN_REPLACEABLE extern "C" __attribute__((weak))

#define CURUN_EXTENSIONS_FOR(T, f)                                                                                     \
    CURUN_REPLACEABLE T rsqrt##f(T x) { return math::reciprocalSqrt(x); }                                              \
    CURUN_REPLACEABLE T rcbrt##f(T x) { return math::reciprocalCbrt(x); }                                              \
    CURUN_REPLACEABLE T sinpi##f(T x) { return math::sinPi(x); }                                                       \
    CURUN_REPLACEABLE T cospi##f(T x) { return math::cosPi(x); }                                                       \
    CURUN_REPLACEABLE T erfinv##f(T x) { return math::erfinv(x); }                                                     \
    CURUN_REPLACEABLE T erfcinv##f(T x) { return math::erfcinv(x); }                                                   \
    CURUN_REPLACEABLE T erfcx##f(T x) { return math::erfcx(x); }                                                       \
    CURUN_REPLACEABLE T normcdf##f(T x) { return math::normalCdf(x); }                                                 \
    CURUN_REPLACEABLE T normcdfinv##f(T x) { return math::inverseNormalCdf(x); }                                       \
    CURUN_REPLACEABLE void sincospi##f(T x, T *sine, T *cosine) {                                                      \
        *sine = math::sinPi(x);                                                                                        \
        *cosine = math::cosPi(x);                                                                                      \
    }

CURUN_EXTENSIONS_FOR(float, f)
CURUN_EXTENSIONS_FOR(double, )
