// e^x as 2^n e^r, where |r| is at most half of log 2.
#pragma once

#include "pairs.h"
#include "polynomials.h"

namespace math {
// Far past overflow and underflow, since processors are slow to produce a result that only just vanishes.
template <class T> constexpr T largestExpArgument = isFloat<T> ? 170 : 1400;

template <class T> CURUN_MATH Exponent<T> exponentOfExp(T x) { return {fma(x, log2OfE<T>.high, Exponent<T>::offset)}; }

template <class T> CURUN_MATH T expNearZero(T r) { return fma(fma(expPolynomial(r), r, T(1)), r, T(1)); }

template <class T> CURUN_MATH T exp(T x) {
    x = within(x, largestExpArgument<T>);
    Exponent<T> n = exponentOfExp(x);
    return scaled(expNearZero(fma(n.value(), -ln2<T>.low, fma(n.value(), -ln2<T>.high, x))), n);
}

// For an x whose result is a normal number, where the last bits don't matter.
CURUN_MATH float roughExp(float x) {
    float shifted = fma(x, log2OfE<float>.high, rounder<float>);
    float mantissa = expNearZero(fma(shifted - rounder<float>, -ln2<float>.high, x));
    return mantissa * fromBits<float>((bitsOf(shifted) << fractionBits<float>)+bitsOf(1.0f));
}

template <class T> CURUN_MATH T exp2(T x) {
    x = within(x, largestExpArgument<T>);
    Exponent<T> n = nearestExponent(x);
    T r = x - n.value();
    return scaled(fma(exp2Polynomial(r), r, T(1)), n);
}

template <class T> struct ScaledPair {
    Pair<T> mantissa;
    Exponent<T> exponent;
};

// e^x with a few bits to spare. |x| is at most largestExpArgument.
template <class T> CURUN_MATH ScaledPair<T> expParts(Pair<T> x) {
    Exponent<T> n = exponentOfExp(x.high);
    T high = fma(n.value(), -ln2<T>.high, x.high), low = fma(n.value(), -ln2<T>.low, x.low), r = high + low;
    Pair<T> head = orderedSum(T(1), high);
    return {{head.high, fma(r * r, expm1Polynomial(r), head.low + low)}, n};
}

template <class T> CURUN_MATH T expOfPair(Pair<T> x) {
    T high = within(x.high, largestExpArgument<T>);
    ScaledPair<T> parts = expParts(Pair<T>{high, high == x.high ? x.low : 0});
    return scaled(rounded(parts.mantissa), parts.exponent);
}

// factor e^x, for results that are in range when e^x alone is not.
template <class T> CURUN_MATH T timesExp(Pair<T> factor, Pair<T> x) {
    ScaledPair<T> parts = expParts(x);
    return scaled(rounded(factor * normalized(parts.mantissa)), parts.exponent);
}
} // namespace math
