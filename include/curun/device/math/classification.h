// What kind of number a value is, and comparisons that allow for NaN.
#pragma once

#define CURUN_TEST(name, test)                                                                                         \
    template <class T> CURUN_DEVICE __curun::IfNumbers<bool, T> name(T x) { return test; }

CURUN_TEST(isnan, x != x)
CURUN_TEST(isinf, __builtin_isinf(x + 0.0f))
CURUN_TEST(isfinite, __builtin_isfinite(x + 0.0f))
CURUN_TEST(isnormal, __builtin_isnormal(x + 0.0f))
CURUN_TEST(signbit, __builtin_signbit(x * 1.0f))
#undef CURUN_TEST

// The numbers are FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL and FP_ZERO, which <math.h> has yet to define.
template <class T> CURUN_DEVICE __curun::IfNumbers<int, T> fpclassify(T x) {
    return __builtin_fpclassify(0, 1, 4, 3, 2, x + 0.0f);
}

#define CURUN_COMPARISON(name, test)                                                                                   \
    template <class A, class B> CURUN_DEVICE __curun::IfNumbers<bool, A, B> name(A x, B y) { return test; }

CURUN_COMPARISON(isgreater, x > y)
CURUN_COMPARISON(isgreaterequal, x >= y)
CURUN_COMPARISON(isless, x < y)
CURUN_COMPARISON(islessequal, x <= y)
CURUN_COMPARISON(islessgreater, x<y || x> y)
CURUN_COMPARISON(isunordered, x != x || y != y)
#undef CURUN_COMPARISON

CURUN_DEVICE int __isnanf(float x) { return x != x; }
CURUN_DEVICE int __isnan(double x) { return x != x; }
CURUN_DEVICE int __isinff(float x) { return __builtin_isinf(x); }
CURUN_DEVICE int __isinf(double x) { return __builtin_isinf(x); }
CURUN_DEVICE int __finitef(float x) { return __builtin_isfinite(x); }
CURUN_DEVICE int __finite(double x) { return __builtin_isfinite(x); }
CURUN_DEVICE int __signbitf(float x) { return __builtin_signbit(x); }
CURUN_DEVICE int __signbit(double x) { return __builtin_signbit(x); }
