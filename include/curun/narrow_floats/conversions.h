// A narrow float to and from other numbers, its bits and pairs. See define.h.

CURUN_HOST_DEVICE CURUN_NARROW CURUN_NAMED(__ushort_as_, )(unsigned short bits) { return CURUN_NARROW_RAW{bits}; }
CURUN_HOST_DEVICE CURUN_NARROW CURUN_NAMED(__short_as_, )(short bits) { return CURUN_NAMED(__ushort_as_, )(bits); }
CURUN_HOST_DEVICE unsigned short CURUN_NAMED(__, _as_ushort)(CURUN_NARROW x) {
    return __builtin_bit_cast(unsigned short, x);
}
CURUN_HOST_DEVICE short CURUN_NAMED(__, _as_short)(CURUN_NARROW x) { return __builtin_bit_cast(short, x); }

CURUN_HOST_DEVICE float CURUN_NAMED(__, 2float)(CURUN_NARROW x) { return x; }
CURUN_HOST_DEVICE CURUN_NARROW CURUN_NAMED(__float2, )(float x) { return x; }
CURUN_HOST_DEVICE CURUN_NARROW CURUN_NAMED(__double2, )(double x) { return x; }

#define CURUN_NARROW_BY(name, T, narrow)                                                                               \
    CURUN_HOST_DEVICE CURUN_NARROW name(T x) { return CURUN_NARROW_RAW{narrow(__curun::roundedToOdd(x))}; }
#define CURUN_NARROW_FROM(word, T)                                                                                     \
    CURUN_NARROW_BY(CURUN_NAMED(__##word##2, _rn), T, CURUN_NARROW_FORMAT::nearest)                                    \
    CURUN_NARROW_BY(CURUN_NAMED(__##word##2, _rz), T, __curun::narrowTowardZero<CURUN_NARROW_FORMAT>)                  \
    CURUN_NARROW_BY(CURUN_NAMED(__##word##2, _ru), T, __curun::narrowUp<CURUN_NARROW_FORMAT>)                          \
    CURUN_NARROW_BY(CURUN_NAMED(__##word##2, _rd), T, __curun::narrowDown<CURUN_NARROW_FORMAT>)
#define CURUN_WHOLE_BY(name, T, round)                                                                                 \
    CURUN_HOST_DEVICE T name(CURUN_NARROW x) { return __curun::saturatingCast<T>(round(x)); }
#define CURUN_NARROW_FROM_AND_TO(word, T)                                                                              \
    CURUN_NARROW_FROM(word, T)                                                                                         \
    CURUN_WHOLE_BY(CURUN_NAMED(__, 2##word##_rn), T, __builtin_rintf)                                                  \
    CURUN_WHOLE_BY(CURUN_NAMED(__, 2##word##_rz), T, float)                                                            \
    CURUN_WHOLE_BY(CURUN_NAMED(__, 2##word##_ru), T, __builtin_ceilf)                                                  \
    CURUN_WHOLE_BY(CURUN_NAMED(__, 2##word##_rd), T, __builtin_floorf)

CURUN_NARROW_FROM(float, float)
CURUN_NARROW_FROM_AND_TO(short, short)
CURUN_NARROW_FROM_AND_TO(ushort, unsigned short)
CURUN_NARROW_FROM_AND_TO(int, int)
CURUN_NARROW_FROM_AND_TO(uint, unsigned)
CURUN_NARROW_FROM_AND_TO(ll, long long)
CURUN_NARROW_FROM_AND_TO(ull, unsigned long long)
CURUN_WHOLE_BY(CURUN_NAMED(__, 2char_rz), signed char, float)
CURUN_WHOLE_BY(CURUN_NAMED(__, 2uchar_rz), unsigned char, float)
#undef CURUN_NARROW_FROM_AND_TO
#undef CURUN_WHOLE_BY
#undef CURUN_NARROW_FROM
#undef CURUN_NARROW_BY

#define CURUN_TO_PAIR CURUN_HOST_DEVICE CURUN_NARROW_PAIR
CURUN_TO_PAIR CURUN_NAMED(make_, 2)(CURUN_NARROW low, CURUN_NARROW high) { return {low, high}; }
CURUN_TO_PAIR CURUN_NAMED(__halves2, 2)(CURUN_NARROW low, CURUN_NARROW high) { return {low, high}; }
CURUN_TO_PAIR CURUN_NAMED(__floats2, 2_rn)(float low, float high) { return {low, high}; }
CURUN_TO_PAIR CURUN_NAMED(__float22, 2_rn)(float2 both) { return {both.x, both.y}; }
CURUN_TO_PAIR CURUN_NAMED(__float2, 2_rn)(float x) { return {x, x}; }
CURUN_TO_PAIR CURUN_NAMED(__low2, 2)(CURUN_NARROW_PAIR a) { return {a.x, a.x}; }
CURUN_TO_PAIR CURUN_NAMED(__high2, 2)(CURUN_NARROW_PAIR a) { return {a.y, a.y}; }
CURUN_TO_PAIR CURUN_NAMED(__lows2, 2)(CURUN_NARROW_PAIR a, CURUN_NARROW_PAIR b) { return {a.x, b.x}; }
CURUN_TO_PAIR CURUN_NAMED(__highs2, 2)(CURUN_NARROW_PAIR a, CURUN_NARROW_PAIR b) { return {a.y, b.y}; }
CURUN_TO_PAIR __lowhigh2highlow(CURUN_NARROW_PAIR a) { return {a.y, a.x}; }
#undef CURUN_TO_PAIR

CURUN_HOST_DEVICE CURUN_NARROW CURUN_NAMED(__low2, )(CURUN_NARROW_PAIR a) { return a.x; }
CURUN_HOST_DEVICE CURUN_NARROW CURUN_NAMED(__high2, )(CURUN_NARROW_PAIR a) { return a.y; }
CURUN_HOST_DEVICE float __low2float(CURUN_NARROW_PAIR a) { return a.x; }
CURUN_HOST_DEVICE float __high2float(CURUN_NARROW_PAIR a) { return a.y; }
CURUN_HOST_DEVICE float2 CURUN_NAMED(__, 22float2)(CURUN_NARROW_PAIR a) { return make_float2(a.x, a.y); }
