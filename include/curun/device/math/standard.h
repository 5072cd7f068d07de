// The functions of <cmath>, for device code.
#pragma once

#define CURUN_PROMOTE_1(Result, name)                                                                                  \
    template <class T> CURUN_DEVICE __curun::IfNumbers<Result, T> name(T x) { return name((double)x); }
#define CURUN_PROMOTE_2(name)                                                                                          \
    template <class A, class B> CURUN_DEVICE __curun::IfNumbers<double, A, B> name(A x, B y) {                         \
        return name((double)x, (double)y);                                                                             \
    }

#define CURUN_INSTRUCTION_1(name)                                                                                      \
    CURUN_DEVICE float name##f(float x) { return __builtin_##name##f(x); }                                             \
    CURUN_DEVICE float name(float x) { return __builtin_##name##f(x); }                                                \
    CURUN_DEVICE double name(double x) { return __builtin_##name(x); }                                                 \
    CURUN_PROMOTE_1(double, name)
#define CURUN_INSTRUCTION_2(name)                                                                                      \
    CURUN_DEVICE float name##f(float x, float y) { return __builtin_##name##f(x, y); }                                 \
    CURUN_DEVICE float name(float x, float y) { return __builtin_##name##f(x, y); }                                    \
    CURUN_DEVICE double name(double x, double y) { return __builtin_##name(x, y); }                                    \
    CURUN_PROMOTE_2(name)

CURUN_INSTRUCTION_1(sqrt)
CURUN_INSTRUCTION_1(fabs)
CURUN_INSTRUCTION_1(floor)
CURUN_INSTRUCTION_1(ceil)
CURUN_INSTRUCTION_1(trunc)
CURUN_INSTRUCTION_1(rint)
CURUN_INSTRUCTION_1(nearbyint)
CURUN_INSTRUCTION_2(fmin)
CURUN_INSTRUCTION_2(fmax)
CURUN_INSTRUCTION_2(copysign)

CURUN_DEVICE float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
CURUN_DEVICE float fma(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
CURUN_DEVICE double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }
template <class A, class B, class C> CURUN_DEVICE __curun::IfNumbers<double, A, B, C> fma(A x, B y, C z) {
    return __builtin_fma(x, y, z);
}

#define CURUN_FUNCTION_TO(FloatResult, DoubleResult, name)                                                             \
    CURUN_PURE FloatResult name##f(float) CURUN_BODY(name##f), name(float) CURUN_BODY(name##f);                        \
    CURUN_PURE DoubleResult name(double) CURUN_BODY(name);                                                             \
    CURUN_PROMOTE_1(DoubleResult, name)
#define CURUN_FUNCTION_1(name) CURUN_FUNCTION_TO(float, double, name)
#define CURUN_FUNCTION_2(name)                                                                                         \
    CURUN_PURE float name##f(float, float) CURUN_BODY(name##f), name(float, float) CURUN_BODY(name##f);                \
    CURUN_PURE double name(double, double) CURUN_BODY(name);                                                           \
    CURUN_PROMOTE_2(name)

CURUN_FUNCTION_1(exp)
CURUN_FUNCTION_1(exp2)
CURUN_FUNCTION_1(expm1)
CURUN_FUNCTION_1(log)
CURUN_FUNCTION_1(log2)
CURUN_FUNCTION_1(log10)
CURUN_FUNCTION_1(log1p)
CURUN_FUNCTION_1(logb)
CURUN_FUNCTION_1(cbrt)
CURUN_FUNCTION_1(sin)
CURUN_FUNCTION_1(cos)
CURUN_FUNCTION_1(tan)
CURUN_FUNCTION_1(asin)
CURUN_FUNCTION_1(acos)
CURUN_FUNCTION_1(atan)
CURUN_FUNCTION_1(sinh)
CURUN_FUNCTION_1(cosh)
CURUN_FUNCTION_1(tanh)
CURUN_FUNCTION_1(asinh)
CURUN_FUNCTION_1(acosh)
CURUN_FUNCTION_1(atanh)
CURUN_FUNCTION_1(erf)
CURUN_FUNCTION_1(erfc)
CURUN_FUNCTION_1(lgamma)
CURUN_FUNCTION_1(tgamma)
CURUN_FUNCTION_1(round)
CURUN_FUNCTION_2(atan2)
CURUN_FUNCTION_2(hypot)
CURUN_FUNCTION_2(fmod)
CURUN_FUNCTION_2(remainder)
CURUN_FUNCTION_2(fdim)
CURUN_FUNCTION_2(nextafter)
CURUN_FUNCTION_TO(int, int, ilogb)
CURUN_FUNCTION_TO(long, long, lrint)
CURUN_FUNCTION_TO(long, long, lround)
CURUN_FUNCTION_TO(long long, long long, llrint)
CURUN_FUNCTION_TO(long long, long long, llround)

#define CURUN_WITH_EXPONENT(purity, name, Exponent)                                                                    \
    purity float name##f(float, Exponent) CURUN_BODY(name##f), name(float, Exponent) CURUN_BODY(name##f);              \
    purity double name(double, Exponent) CURUN_BODY(name);                                                             \
    template <class T> CURUN_DEVICE __curun::IfNumbers<double, T> name(T x, Exponent n) { return name((double)x, n); }

CURUN_WITH_EXPONENT(CURUN_PURE, ldexp, int)
CURUN_WITH_EXPONENT(CURUN_PURE, scalbn, int)
CURUN_WITH_EXPONENT(CURUN_PURE, scalbln, long)
CURUN_WITH_EXPONENT(CURUN_IMPURE, frexp, int *)

CURUN_IMPURE float modff(float, float *) CURUN_BODY(modff);
CURUN_IMPURE float modf(float, float *) CURUN_BODY(modff);
CURUN_IMPURE double modf(double, double *) CURUN_BODY(modf);
CURUN_IMPURE float remquof(float, float, int *) CURUN_BODY(remquof);
CURUN_IMPURE float remquo(float, float, int *) CURUN_BODY(remquof);
CURUN_IMPURE double remquo(double, double, int *) CURUN_BODY(remquo);
template <class A, class B> CURUN_DEVICE __curun::IfNumbers<double, A, B> remquo(A x, B y, int *quotient) {
    return remquo((double)x, (double)y, quotient);
}

CURUN_DEVICE float nanf(const char *) { return __builtin_nanf(""); }
CURUN_DEVICE double nan(const char *) { return __builtin_nan(""); }

#undef CURUN_WITH_EXPONENT
#undef CURUN_FUNCTION_2
#undef CURUN_FUNCTION_1
#undef CURUN_FUNCTION_TO
#undef CURUN_INSTRUCTION_2
#undef CURUN_INSTRUCTION_1
#undef CURUN_PROMOTE_2
#undef CURUN_PROMOTE_1
