// The sine and cosine of an angle that is held as a count of quarter turns and a small rest.
#pragma once

#include "pairs.h"
#include "polynomials.h"

namespace math {
template <class T> struct Angle {
    Pair<T> rest;
    // Only the lowest two bits count.
    Bits<T> quarters;
};

template <class T> CURUN_MATH Pair<T> sinNearZero(Pair<T> r) {
    T square = r.high * r.high;
    return {r.high, fma(square, fma(sinPolynomial(square), r.high, r.low / -2), r.low)};
}

template <class T> CURUN_MATH Pair<T> cosNearZero(Pair<T> r) {
    Pair<T> square = exactProduct(r.high, r.high), head = orderedSum(T(1), square.high / -2);
    T corrections = fma(-r.high, r.low, fma(square.low, T(-0.5), head.low));
    return {head.high, fma(square.high * square.high, cosPolynomial(square.high), corrections)};
}

// The sine of the whole angle, from the sine and the cosine of its rest.
template <class T> CURUN_MATH T turned(T sine, T cosine, Bits<T> quarters) {
    return fromBits<T>(bitsOf(quarters & 1 ? cosine : sine) ^ (quarters << (8 * sizeof(T) - 2) & signMask<T>));
}

template <class T> CURUN_MATH T sineOf(Angle<T> angle, unsigned moreQuarters = 0) {
    return turned(rounded(sinNearZero(angle.rest)), rounded(cosNearZero(angle.rest)), angle.quarters + moreQuarters);
}

template <class T> CURUN_MATH T cosineOf(Angle<T> angle) { return sineOf(angle, 1); }

// Shorter, and less than a unit worse.
CURUN_MATH float plainSineOf(Angle<float> angle, unsigned moreQuarters = 0) {
    float r = angle.rest.high, square = r * r;
    float sine = fma(sinPolynomial(square) * square, r, r);
    float cosine = fma(fma(cosPolynomial(square), square, -0.5f), square, 1.0f);
    return turned(sine, cosine, angle.quarters + moreQuarters);
}

// The sums in these algorithms lose the sign of a zero.
template <class T> CURUN_MATH T keepingZero(T x, T result) { return x == 0 ? x : result; }

// The angle pi x.
template <class T> CURUN_MATH Angle<T> angleOfHalfTurns(T x) {
    T quarters = 2 * fma(T(-2), rint(x / 2), x), shifted = quarters + rounder<T>;
    return {halfPi<T> * (quarters - (shifted - rounder<T>)), bitsOf(shifted)};
}

template <class T> CURUN_MATH T sinPi(T x) {
    T result = sineOf(angleOfHalfTurns(x));
    return result == 0 ? copysign(T(0), x) : result;
}

// Adding zero makes the zeros positive.
template <class T> CURUN_MATH T cosPi(T x) { return cosineOf(angleOfHalfTurns(x)) + 0; }
} // namespace math
