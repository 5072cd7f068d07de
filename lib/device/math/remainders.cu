// fmod, remainder and remquo. All are exact.
#include "export.h"
#include "floats.h"

namespace math {
// a mod b for a quotient below firstWithoutFraction, which the division gets right or one too high.
template <class T> CURUN_DEVICE T shortModulo(T a, T b) {
    T rest = fma(-trunc(a / b), b, a);
    return a < b ? a : rest < 0 ? rest + b : rest;
}

// Long division, with a digit almost as wide as T.
template <class T> static __device__ CURUN_OUT_OF_LINE __attribute__((const)) T longModulo(T a, T b) {
    if (isInfinite(a) || b == 0) return notANumber<T>;
    T exponentOfB = splitSigned(b).exponent;
    while (a >= b)
        a = shortModulo(a, timesTwoTo(b, atLeast(splitSigned(a).exponent - exponentOfB - (fractionBits<T> - 1), 0)));
    return a;
}

template <class T> CURUN_DEVICE T modulo(T a, T b) {
    return __builtin_expect(a / b >= firstWithoutFraction<T>, false) ? longModulo(a, b) : shortModulo(a, b);
}

template <class T> CURUN_DEVICE T fmod(T x, T y) { return copysign(modulo(abs(x), abs(y)), x); }

template <class T> CURUN_DEVICE T remquo(T x, T y, int *quotient) {
    // Three bits of the quotient are asked for, so multiples of 8y don't matter.
    T b = abs(y), a = modulo(abs(x), 8 * b), rest = shortModulo(a, b), count = rint((a - rest) / b);
    bool roundsUp = rest > b - rest || (rest == b - rest && !isWhole(count / 2));
    int bits = int(count == count ? count + roundsUp : 0) % 8;
    *quotient = hasSignBit(x) != hasSignBit(y) ? -bits : bits;
    return timesSignOf(roundsUp ? rest - b : rest, x);
}

template <class T> CURUN_DEVICE T remainder(T x, T y) {
    int quotient;
    return remquo(x, y, &quotient);
}
} // namespace math

CURUN_EXPORT_2(fmod, fmod)
CURUN_EXPORT_2(remainder, remainder)
__device__ float remquof(float x, float y, int *quotient) { return math::remquo(x, y, quotient); }
__device__ double remquo(double x, double y, int *quotient) { return math::remquo(x, y, quotient); }
