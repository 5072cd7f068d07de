// pow. Programs write pow(x, 2) for a square, so exponents that are small constants get plain arithmetic.
#pragma once

namespace __curun {
CURUN_PURE float generalPower(float, float) CURUN_BODY(powf);
CURUN_PURE double generalPower(double, double) CURUN_BODY(pow);

template <class T> CURUN_DEVICE T power(T x, T y) {
#pragma clang fp contract(off)
    if (__builtin_constant_p(y)) {
        if (y == 1) return x;
        if (y == 2) return x * x;
        if (y == 3) return x * x * x;
        if (y == -1) return 1 / x;
        if (y == 0.5f) return fabs(isinf(x) ? x : sqrt(x));
        // Three roundings are within the error bound of powf, but not of pow.
        if (y == 4 && sizeof(T) == 4) return (x * x) * (x * x);
    }
    return generalPower(x, y);
}
} // namespace __curun

CURUN_DEVICE float powf(float x, float y) { return __curun::power(x, y); }
CURUN_DEVICE float pow(float x, float y) { return __curun::power(x, y); }
CURUN_DEVICE double pow(double x, double y) { return __curun::power(x, y); }
template <class A, class B> CURUN_DEVICE __curun::IfNumbers<double, A, B> pow(A x, B y) {
    return __curun::power<double>(x, y);
}
