// The hyperbolic functions and their inverses.
#include "exponential.h"
#include "export.h"
#include "logarithm.h"

namespace math {
// (e^|x| + sign e^-|x|) / 2, as 2^(n - 1) (m + sign 4^-n / m), which overflows only if the result does.
template <class T> CURUN_MATH T meanOfExps(T x, T sign) {
    ScaledPair<T> parts = expParts(Pair<T>{atMost(abs(x), largestExpArgument<T>)});
    Pair<T> rising = normalized(parts.mantissa);
    Pair<T> falling = eachTimes(reciprocal(rising), sign * twoTo(-2 * atMost(parts.exponent.value(), 30)));
    return scaled(rounded(rising + falling), Exponent<T>{parts.exponent.shifted - 1});
}

// An odd function that starts out as x, given its value at |x|.
template <class T> CURUN_MATH T odd(T x, T magnitude) {
    return abs(x) < negligibleWhenSquared<T> ? x : copysign(magnitude, x);
}

template <class T> CURUN_MATH T sinh(T x) { return odd(x, meanOfExps(x, T(-1))); }
template <class T> CURUN_MATH T cosh(T x) { return meanOfExps(x, T(1)); }

CURUN_MATH float tanh(float x) {
    float a = atMost(abs(x), 10), square = a * a;
    float small = fma(tanhPolynomial(square) * square, a, a), large = 1 - 2 / (roughExp(a + a) + 1);
    return copysign(a < 0.625f ? small : large, x);
}

CURUN_MATH double tanh(double x) {
    ScaledPair<double> parts = expParts(Pair<double>{2 * atMost(abs(x), 20)});
    Pair<double> e = eachTimes(normalized(parts.mantissa), twoTo(parts.exponent.value()));
    return odd(x, rounded((e - 1.0) / (e + 1.0)));
}

// log(a + sqrt(a^2 + addend)). For a large a that is log(a) + log(2), which can't overflow.
template <class T> CURUN_MATH T logOfSumWithRoot(T a, T addend) {
    bool isLarge = a > 1 / negligibleWhenSquared<T>;
    Pair<T> sum = squareRoot(normalized(exactProduct(a, a) + addend)) + a;
    T result = rounded(logPair(select(isLarge, Pair<T>{a}, sum)) + eachTimes(ln2<T>, T(isLarge)));
    return isFinite(a) ? result : a;
}

template <class T> CURUN_MATH T asinh(T x) { return odd(x, logOfSumWithRoot(abs(x), T(1))); }
template <class T> CURUN_MATH T acosh(T x) { return x < 1 ? notANumber<T> : logOfSumWithRoot(x, T(-1)); }

template <class T> CURUN_MATH T atanh(T x) {
    T a = abs(x), result = rounded(logPair(orderedSum(T(1), a) / orderedSum(T(1), -a))) / 2;
    return odd(x, a < 1 ? result : a == 1 ? infinity<T> : notANumber<T>);
}
} // namespace math

CURUN_EXPORT_1(sinh, sinh)
CURUN_EXPORT_1(cosh, cosh)
CURUN_EXPORT_1(tanh, tanh)
CURUN_EXPORT_1(asinh, asinh)
CURUN_EXPORT_1(acosh, acosh)
CURUN_EXPORT_1(atanh, atanh)
