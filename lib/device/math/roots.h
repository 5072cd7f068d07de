// Cube roots, and the reciprocals of roots.
#pragma once

#include "pairs.h"
#include "polynomials.h"

namespace math {
// The two roundings together stay within one unit of the nearest number.
template <class T> CURUN_MATH T reciprocalSqrt(T x) { return 1 / sqrt(x); }

// The root of |x| is mantissa 2^exponent.
template <class T> struct CubeRoot {
    Pair<T> mantissa;
    T exponent;
};

template <class T> CURUN_MATH CubeRoot<T> cubeRootParts(T x) {
    Split<T> parts = split(abs(x), rootOfHalf<T>.high);
    T third = rint(parts.exponent * T(1.0 / 3)), a = parts.mantissa * twoTo(parts.exponent - 3 * third);

    // A step of Halley's triples the nine bits of the guess. One of Newton's, from the exact residual, gives the rest.
    T root = cbrtPolynomial(a), cube = root * root * root;
    root *= fma(T(2), a, cube) / fma(T(2), cube, a);
    Pair<T> square = exactProduct(root, root);
    T residual = fma(-square.low, root, fma(-square.high, root, a)), step = residual / (3 * square.high);
    return {{root, isFloat<T> ? step : step - step * step / root}, third};
}

template <class T> CURUN_MATH T cbrt(T x) {
    CubeRoot<T> root = cubeRootParts(x);
    return isFiniteNonzero(x) ? copysign(rounded(root.mantissa) * twoTo(root.exponent), x) : x;
}

template <class T> CURUN_MATH T reciprocalCbrt(T x) {
    CubeRoot<T> root = cubeRootParts(x);
    T result = rounded(reciprocal(normalized(root.mantissa))) * twoTo(-root.exponent);
    return isFiniteNonzero(x) ? copysign(result, x) : 1 / x;
}
} // namespace math
