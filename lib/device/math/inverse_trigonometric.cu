// asin, acos, atan and atan2.
#include "export.h"
#include "pairs.h"
#include "polynomials.h"

namespace math {
// quarters pi / 2 + angle, for 0, 1 or 2 quarters and an angle that is smaller than those.
template <class T> CURUN_MATH T afterQuarters(T quarters, Pair<T> angle) {
    Pair<T> sum = orderedSum(quarters * halfPi<T>.high, angle.high);
    return sum.high + (sum.low + fma(quarters, halfPi<T>.low, angle.low));
}

// asin(a) up to a = 1/2. From there acos(a), which is 2 asin(sqrt((1 - a) / 2)).
template <class T> CURUN_MATH Pair<T> smallerArc(T a) {
    bool isSteep = a > T(0.5);
    T square = isSteep ? (1 - a) / 2 : a * a;
    Pair<T> sine = select(isSteep, squareRoot(Pair<T>{square}), Pair<T>{a});
    return eachTimes(Pair<T>{sine.high, fma(asinPolynomial(square) * square, sine.high, sine.low)},
                     isSteep ? T(2) : T(1));
}

template <class T> CURUN_MATH T asin(T x) {
    Pair<T> arc = smallerArc(abs(x));
    return copysign(abs(x) > T(0.5) ? afterQuarters(T(1), -arc) : rounded(arc), x);
}

template <class T> CURUN_MATH T acos(T x) {
    bool isSteep = abs(x) > T(0.5);
    T quarters = !isSteep ? 1 : x < 0 ? 2 : 0;
    return afterQuarters(quarters, eachTimes(smallerArc(abs(x)), copysign(T(1), isSteep ? x : -x)));
}

template <class T> CURUN_MATH T atan2(T y, T x) {
    bool isSteep = abs(y) > abs(x), isLeft = hasSignBit(x);
    T smaller = isSteep ? abs(x) : abs(y), larger = isSteep ? abs(y) : abs(x);
    // Two zeros and two infinities have no quotient, but they do have an angle.
    T slope = smaller != larger ? smaller / larger : larger == 0 ? 0 : 1, square = slope * slope;
    Pair<T> arc = {slope, atanPolynomial(square) * square * slope};
    T quarters = isSteep ? 1 : isLeft ? 2 : 0;
    return copysign(afterQuarters(quarters, select(isSteep != isLeft, -arc, arc)), y);
}

template <class T> CURUN_MATH T atan(T x) { return atan2(x, T(1)); }
} // namespace math

CURUN_EXPORT_1(asin, asin)
CURUN_EXPORT_1(acos, acos)
CURUN_EXPORT_1(atan, atan)
CURUN_EXPORT_2(atan2, atan2)
