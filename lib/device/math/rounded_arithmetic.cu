// Arithmetic in each of the four roundings. Residuals are taken between mantissas, where they can't underflow.
#include "pairs.h"
#include "rounding.h"

namespace math {
template <class T> CURUN_DEVICE Inexact<T> sum(T a, T b) {
    bool isOrdered = abs(a) >= abs(b);
    Pair<T> exact = orderedSum(isOrdered ? a : b, isOrdered ? b : a);
    return {a + b, exact.low};
}

template <class T> CURUN_DEVICE Inexact<T> product(T a, T b) {
    Split<T> x = splitSigned(a), y = splitSigned(b);
    T excess = fma(x.mantissa, y.mantissa, -timesTwoTo(a * b, -(x.exponent + y.exponent)));
    return {a * b, isFiniteNonzero(a) && isFiniteNonzero(b) ? excess : 0};
}

template <class T> CURUN_DEVICE Inexact<T> quotient(T a, T b) {
    Split<T> x = splitSigned(a), y = splitSigned(b);
    T excess = timesSignOf(fma(-timesTwoTo(a / b, y.exponent - x.exponent), y.mantissa, x.mantissa), b);
    return {a / b, isFiniteNonzero(a) && isFiniteNonzero(b) ? excess : 0};
}

template <class T> CURUN_DEVICE Inexact<T> root(T x) {
    T scale = x < 1 ? T(0x1p60) : 1, scaledRoot = sqrt(x) * scale;
    return {sqrt(x), fma(-scaledRoot, scaledRoot, x * scale * scale)};
}

// A number with the sign of the exact sum. The terms become an expansion, whose largest part outweighs the others.
template <class T> CURUN_DEVICE T signOfSum(Pair<T> a, T b, T c) {
    T parts[] = {a.low, a.high, b, c};
#pragma unroll
    for (int added = 2; added < 4; added++) {
#pragma unroll
        for (int i = 0; i < added; i++) {
            Pair<T> step = exactSum(parts[added], parts[i]);
            parts[added] = step.high, parts[i] = step.low;
        }
    }
    return parts[3] != 0 ? parts[3] : parts[2] != 0 ? parts[2] : parts[1] != 0 ? parts[1] : parts[0];
}

template <class T> CURUN_DEVICE Inexact<T> productSum(T a, T b, T c) {
    // A term that is further below the other than this counts only by its sign, so it can be moved up.
    constexpr T reach = 2 * fractionBits<T> + 8;
    Split<T> x = splitSigned(a), y = splitSigned(b), z = splitSigned(c);
    T unit = c == 0 ? x.exponent + y.exponent : atLeast(x.exponent + y.exponent, z.exponent - reach);
    T addend = c == 0 ? 0 : z.mantissa * twoTo(atLeast(z.exponent - unit, -reach));
    T nearest = fma(a, b, c);
    T excess = isInfinite(nearest)
                   ? -nearest
                   : signOfSum(exactProduct(x.mantissa, y.mantissa), addend, -timesTwoTo(nearest, -unit));
    return {nearest, isFiniteNonzero(a) && isFiniteNonzero(b) && isFinite(c) ? excess : 0};
}

// Rounding down is the one mode in which terms that cancel give -0, so it is done as the mirror of rounding up.
template <Rounding rounding, class T> CURUN_DEVICE T add(T a, T b) {
    return rounding == Down ? -directed<Up>(sum(-a, -b)) : directed<rounding>(sum(a, b));
}

template <Rounding rounding, class T> CURUN_DEVICE T multiplyAdd(T a, T b, T c) {
    return rounding == Down ? -directed<Up>(productSum(-a, b, -c)) : directed<rounding>(productSum(a, b, c));
}
} // namespace math

#define CURUN_EXPORT_ARITHMETIC(suffix, rounding, T, prefix)                                                           \
    __device__ T prefix##add##suffix(T a, T b) { return math::add<rounding>(a, b); }                                   \
    __device__ T prefix##sub##suffix(T a, T b) { return math::add<rounding>(a, -b); }                                  \
    __device__ T prefix##mul##suffix(T a, T b) { return math::directed<rounding>(math::product(a, b)); }               \
    __device__ T prefix##div##suffix(T a, T b) { return math::directed<rounding>(math::quotient(a, b)); }              \
    __device__ T prefix##rcp##suffix(T x) { return math::directed<rounding>(math::quotient(T(1), x)); }                \
    __device__ T prefix##sqrt##suffix(T x) { return math::directed<rounding>(math::root(x)); }
#define CURUN_EXPORT_FMA(suffix, rounding, T, name)                                                                    \
    __device__ T name##suffix(T a, T b, T c) { return math::multiplyAdd<rounding>(a, b, c); }

CURUN_FOR_ROUNDINGS(CURUN_EXPORT_ARITHMETIC, float, __f)
CURUN_FOR_ROUNDINGS(CURUN_EXPORT_ARITHMETIC, double, __d)
CURUN_FOR_ROUNDINGS(CURUN_EXPORT_FMA, float, __fmaf)
CURUN_FOR_ROUNDINGS(CURUN_EXPORT_FMA, float, __fmaf_ieee)
CURUN_FOR_ROUNDINGS(CURUN_EXPORT_FMA, double, __fma)
