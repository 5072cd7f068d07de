// Arithmetic on a narrow float, and on each of a pair. See define.h.

#define CURUN_ARITHMETIC_2(name, pairName, result)                                                                     \
    CURUN_HOST_DEVICE CURUN_NARROW name(CURUN_NARROW first, CURUN_NARROW second) {                                     \
        float a = first, b = second;                                                                                   \
        return result;                                                                                                 \
    }                                                                                                                  \
    CURUN_HOST_DEVICE CURUN_NARROW_PAIR pairName(CURUN_NARROW_PAIR a, CURUN_NARROW_PAIR b) {                           \
        return {name(a.x, b.x), name(a.y, b.y)};                                                                       \
    }
#define CURUN_ARITHMETIC_3(suffix, finish)                                                                             \
    CURUN_HOST_DEVICE CURUN_NARROW __hfma##suffix(CURUN_NARROW a, CURUN_NARROW b, CURUN_NARROW c) {                    \
        return finish(__curun::fmaRoundedToOdd(a, b, c));                                                              \
    }                                                                                                                  \
    CURUN_HOST_DEVICE CURUN_NARROW_PAIR __hfma2##suffix(CURUN_NARROW_PAIR a, CURUN_NARROW_PAIR b,                      \
                                                        CURUN_NARROW_PAIR c) {                                         \
        return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)};                                         \
    }
#define CURUN_ARITHMETIC_FAMILY(name, result)                                                                          \
    CURUN_ARITHMETIC_2(name, name##2, result)                                                                          \
    CURUN_ARITHMETIC_2(name##_rn, name##2_rn, result)                                                                  \
    CURUN_ARITHMETIC_2(name##_sat, name##2_sat, __curun::saturated(result))

CURUN_ARITHMETIC_FAMILY(__hadd, a + b)
CURUN_ARITHMETIC_FAMILY(__hsub, a - b)
CURUN_ARITHMETIC_FAMILY(__hmul, (a * b))
CURUN_ARITHMETIC_2(__hdiv, __h2div, a / b)
CURUN_ARITHMETIC_2(__hmin, __hmin2, __builtin_fminf(a, b))
CURUN_ARITHMETIC_2(__hmax, __hmax2, __builtin_fmaxf(a, b))
CURUN_ARITHMETIC_2(__hmin_nan, __hmin2_nan, __builtin_isunordered(a, b) ? a + b : __builtin_fminf(a, b))
CURUN_ARITHMETIC_2(__hmax_nan, __hmax2_nan, __builtin_isunordered(a, b) ? a + b : __builtin_fmaxf(a, b))
CURUN_ARITHMETIC_3(, float)
CURUN_ARITHMETIC_3(_sat, __curun::saturated)
CURUN_ARITHMETIC_3(_relu, __curun::rectified)
#undef CURUN_ARITHMETIC_FAMILY
#undef CURUN_ARITHMETIC_3
#undef CURUN_ARITHMETIC_2

CURUN_HOST_DEVICE CURUN_NARROW __hneg(CURUN_NARROW a) { return -float(a); }
CURUN_HOST_DEVICE CURUN_NARROW __habs(CURUN_NARROW a) { return __builtin_fabsf(a); }
CURUN_HOST_DEVICE CURUN_NARROW_PAIR __hneg2(CURUN_NARROW_PAIR a) { return {__hneg(a.x), __hneg(a.y)}; }
CURUN_HOST_DEVICE CURUN_NARROW_PAIR __habs2(CURUN_NARROW_PAIR a) { return {__habs(a.x), __habs(a.y)}; }

// a b + c, with each pair taken as a complex number.
CURUN_HOST_DEVICE CURUN_NARROW_PAIR __hcmadd(CURUN_NARROW_PAIR a, CURUN_NARROW_PAIR b, CURUN_NARROW_PAIR c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}
