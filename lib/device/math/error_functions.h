// The error function, the normal distribution and their inverses. All tails come from erfcx(a) = e^(a^2) erfc(a).
#pragma once

#include "exponential.h"
#include "logarithm.h"

namespace math {
// For a finite a >= 0. Mapping [0, infinity) to [-1, 1) lets one polynomial serve it all.
template <class T> CURUN_MATH Pair<T> erfcxOfPositive(Pair<T> a) {
    T mapped = rounded((a - T(3)) / (a + T(3)));
    return orderedSum(T(0.5), erfcxPolynomial(mapped) / 2) / (a + T(0.5));
}

// Past this, erfc is zero and erfcx of the negative is infinite.
template <class T> constexpr T endOfErfcTail = isFloat<T> ? 11 : 28;

template <class T> CURUN_MATH T erfc(T x) {
    T a = atMost(abs(x), endOfErfcTail<T>), tail = timesExp(erfcxOfPositive(Pair<T>{a}), -exactProduct(a, a));
    return x < 0 ? 2 - tail : tail;
}

template <class T> CURUN_MATH T erfNearZero(T x) { return fma(erfPolynomial(x * x), x, x); }

CURUN_MATH float erf(float x) {
    float tail = roughExp(logErfcPolynomial(atMost(abs(x), 4) - 1));
    return abs(x) < 1 ? erfNearZero(x) : copysign(1 - tail, x);
}

CURUN_MATH double erf(double x) { return abs(x) < 1 ? erfNearZero(x) : copysign(1 - erfc(abs(x)), x); }

template <class T> CURUN_MATH T erfcx(T x) {
    constexpr T inverseRootOfPi = 0.56418958354775629;
    T a = atMost(abs(x), endOfErfcTail<T>), positive = rounded(erfcxOfPositive(Pair<T>{abs(x)}));
    positive = abs(x) > 1 / negligibleWhenSquared<T> ? inverseRootOfPi / abs(x) : positive;
    return x < 0 ? fma(T(2), expOfPair(exactProduct(a, a)), -positive) : positive;
}

template <class T> CURUN_MATH T normalCdf(T x) {
    T a = atMost(abs(x), T(1.5) * endOfErfcTail<T>);
    T tail = timesExp(eachTimes(erfcxOfPositive(rootOfHalf<T> * a), T(0.5)), exactProduct(a, a / -2));
    return x > 0 ? 1 - tail : tail;
}

// The y >= 0 with erf(y) = a and erfc(y) = rest. Of the two, which add up to 1, the smaller must be exact.
template <class T> CURUN_MATH double inverseErf(double a, double rest) {
    double w = -log(rest * (1 + a)), root = sqrt(w);
    double y = a * (w < 6.25 ? erfinvCentralPolynomial(w - 3) : root * erfinvTailPolynomial(1 / sqrt(root) - 0.4));
    if (!isFloat<T>) {
        // One step of Halley's method. In the tail it goes by logarithms, as e^(y^2) alone may overflow.
        constexpr double halfRootOfPi = 0.88622692545275801;
        bool isTail = rest < 0.5;
        Pair<double> square = exactProduct(y, y);
        double growth = expOfPair(select(isTail, square + logPair(rest), square));
        double miss = isTail ? rounded(erfcxOfPositive(Pair<double>{y}) - growth)
                             : -fma(erfPolynomial(square.high), y, y - a) * growth;
        double step = halfRootOfPi * miss;
        y += fma(y * step, step, step);
    }
    return rest > 0 ? y : rest == 0 ? infinity<double> : notANumber<double>;
}

template <class T> CURUN_MATH T erfinv(T x) { return copysign(T(inverseErf<T>(abs(x), 1.0 - abs(x))), x); }

template <class T> CURUN_MATH double inverseErfc(double x) {
    return copysign(inverseErf<T>(abs(1 - x), x > 1 ? 2 - x : x), 1 - x);
}

template <class T> CURUN_MATH T erfcinv(T x) { return inverseErfc<T>(x); }

// Subtracting from zero keeps the median's sign positive.
template <class T> CURUN_MATH T inverseNormalCdf(T x) {
    return 0 - 2 * rootOfHalf<double>.high * inverseErfc<T>(2.0 * x);
}
} // namespace math
