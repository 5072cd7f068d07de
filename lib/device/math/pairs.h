// Numbers of twice the precision, as the sum of two. Most functions owe their last bit to a few steps in these.
#pragma once

#include "floats.h"

namespace math {
template <class T> struct Pair {
    T high, low = 0;
};

template <class T> CURUN_MATH constexpr Pair<T> constant(double high, double low) {
    return {T(high), T(high - T(high) + low)};
}

// Being static lets the optimiser see the values. The host could overwrite a device constant that is not.
template <class T> static constexpr Pair<T> ln2 = constant<T>(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
template <class T> static constexpr Pair<T> ln10 = constant<T>(0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53);
template <class T> static constexpr Pair<T> log2OfE = constant<T>(0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56);
template <class T> static constexpr Pair<T> log10OfE = constant<T>(0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57);
template <class T> static constexpr Pair<T> halfPi = constant<T>(0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54);
template <class T> static constexpr Pair<T> twoOverPi = constant<T>(0x1.45f306dc9c883p-1, -0x1.6b01ec5417056p-55);
template <class T> static constexpr Pair<T> eulerGamma = constant<T>(0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58);
template <class T> static constexpr Pair<T> rootOfHalf = constant<T>(0x1.6a09e667f3bcdp-1, -0x1.bdd3413b26456p-55);

template <class T> CURUN_MATH T rounded(Pair<T> a) { return a.high + a.low; }

// The exact sum, provided that a is zero or has no smaller an exponent than b.
template <class T> CURUN_MATH Pair<T> orderedSum(T a, T b) {
    T high = a + b;
    return {high, b - (high - a)};
}

template <class T> CURUN_MATH Pair<T> exactSum(T a, T b) {
    T high = a + b, fromB = high - a;
    return {high, (a - (high - fromB)) + (b - fromB)};
}

template <class T> CURUN_MATH Pair<T> exactProduct(T a, T b) {
    T high = a * b;
    return {high, fma(a, b, -high)};
}

// The operators leave this step out, as most results go straight on to be rounded.
template <class T> CURUN_MATH Pair<T> normalized(Pair<T> a) { return orderedSum(a.high, a.low); }

template <class T> CURUN_MATH Pair<T> select(bool condition, Pair<T> a, Pair<T> b) {
    return {condition ? a.high : b.high, condition ? a.low : b.low};
}

// Exact if the factor is a power of two.
template <class T> CURUN_MATH Pair<T> eachTimes(Pair<T> a, T factor) { return {a.high * factor, a.low * factor}; }

template <class T> CURUN_MATH Pair<T> operator-(Pair<T> a) { return {-a.high, -a.low}; }

template <class T> CURUN_MATH Pair<T> operator+(Pair<T> a, T b) {
    Pair<T> sum = exactSum(a.high, b);
    return {sum.high, sum.low + a.low};
}

template <class T> CURUN_MATH Pair<T> operator+(Pair<T> a, Pair<T> b) {
    Pair<T> sum = exactSum(a.high, b.high);
    return {sum.high, sum.low + (a.low + b.low)};
}

template <class T> CURUN_MATH Pair<T> operator-(Pair<T> a, T b) { return a + -b; }
template <class T> CURUN_MATH Pair<T> operator-(Pair<T> a, Pair<T> b) { return a + -b; }

template <class T> CURUN_MATH Pair<T> operator*(Pair<T> a, T b) {
    Pair<T> product = exactProduct(a.high, b);
    return {product.high, fma(a.low, b, product.low)};
}

template <class T> CURUN_MATH Pair<T> operator*(Pair<T> a, Pair<T> b) {
    Pair<T> product = a * b.high;
    return {product.high, fma(a.high, b.low, product.low)};
}

// The divisor must be normalized.
template <class T> CURUN_MATH Pair<T> operator/(Pair<T> a, Pair<T> b) {
    T inverse = 1 / b.high, high = a.high * inverse;
    return {high, fma(-high, b.low, fma(-high, b.high, a.high) + a.low) * inverse};
}

template <class T> CURUN_MATH Pair<T> reciprocal(Pair<T> a) { return Pair<T>{1} / a; }

template <class T> CURUN_MATH Pair<T> squareRoot(Pair<T> a) {
    T high = sqrt(a.high);
    return {high, high == 0 ? 0 : (fma(-high, high, a.high) + a.low) / (high + high)};
}
} // namespace math
