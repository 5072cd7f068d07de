// log x as n log 2 + log m, where m is within a factor of sqrt(2) of 1, and log m = 2 atanh((m - 1) / (m + 1)).
#pragma once

#include "pairs.h"
#include "polynomials.h"

namespace math {
template <class T> CURUN_MATH Split<T> splitAroundOne(T x) { return split(x, rootOfHalf<T>.high); }

template <class T> CURUN_MATH Pair<T> atanhArgument(T m) {
    T f = m - 1, inverse = 1 / (m + 1), s = f * inverse;
    return {s, fma(-s, f, fma(T(-2), s, f)) * inverse};
}

template <class T> CURUN_MATH Pair<T> logNearOne(T m) {
    Pair<T> s = atanhArgument(m);
    T square = s.high * s.high;
    return {2 * s.high, fma(square, fma(s.high, atanhPolynomial(square), 2 * s.low), 2 * s.low)};
}

template <class T> CURUN_MATH Pair<T> plusMultipleOfLn2(Pair<T> a, T n) {
    Pair<T> multiple = ln2<T> * n, sum = orderedSum(multiple.high, a.high);
    return normalized(Pair<T>{sum.high, sum.low + (multiple.low + a.low)});
}

// For a positive finite x, with about five bits to spare.
template <class T> CURUN_MATH Pair<T> logPair(T x) {
    Split<T> parts = splitAroundOne(x);
    return plusMultipleOfLn2(logNearOne(parts.mantissa), parts.exponent);
}

template <class T> CURUN_MATH Pair<T> logPair(Pair<T> x) { return logPair(x.high) + x.low / x.high; }

// With eleven bits to spare, which is what exponentiating a multiple of it can use up.
CURUN_MATH Pair<double> preciseLogPair(double x) {
    constexpr Pair<double> twoThirds = {0x1.5555555555555p-1, 0x1.5555555555555p-55};
    Split<double> parts = splitAroundOne(x);
    Pair<double> s = atanhArgument(parts.mantissa), square = s * s;
    Pair<double> series = square * s * (twoThirds + square.high * atanhFifthPolynomial(square.high));
    return plusMultipleOfLn2(eachTimes(s, 2.0) + series, parts.exponent);
}

// The result of any logarithm of x, given the one that holds if x is positive and finite.
template <class T> CURUN_MATH T withLogEdges(T x, T result) {
    T edge = x == 0 ? -infinity<T> : x < 0 ? notANumber<T> : x;
    return isPositiveFinite(x) ? result : edge;
}

// A float needs no division to come within a unit.
CURUN_MATH float plainLogNearOne(float m) {
    float f = m - 1;
    return fma(logPolynomial(f) * f, f, f);
}

CURUN_MATH double log(double x) { return withLogEdges(x, logPair(x).high); }
} // namespace math
