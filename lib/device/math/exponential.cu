// exp, exp2, exp10 and expm1.
#include "exponential.h"
#include "export.h"

namespace math {
template <class T> CURUN_MATH T exp10(T x) {
    ScaledPair<T> parts = expParts(ln10<T> * within(x, T(0.43) * largestExpArgument<T>));
    return scaled(rounded(parts.mantissa), parts.exponent);
}

template <class T> CURUN_MATH T expm1(T x) {
    // e^x - 1 = 2^n (m - 2^-n). Below -40 it is -1, and from n = 100 the 1 no longer counts.
    ScaledPair<T> parts = expParts(Pair<T>{atMost(atLeast(x, -40), largestExpArgument<T>)});
    T result = scaled(rounded(parts.mantissa - twoTo(-atMost(parts.exponent.value(), 100))), parts.exponent);
    return x == 0 ? x : result;
}
} // namespace math

CURUN_EXPORT_1(exp, exp)
CURUN_EXPORT_1(exp2, exp2)
CURUN_EXPORT_1(exp10, exp10)
CURUN_EXPORT_1(expm1, expm1)
