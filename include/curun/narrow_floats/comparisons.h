// Comparing narrow floats. See define.h.

// A pair's two results come as ones and zeros, as a mask, or as whether both hold.
#define CURUN_COMPARISON(name, test)                                                                                   \
    CURUN_HOST_DEVICE bool __h##name(CURUN_NARROW first, CURUN_NARROW second) {                                        \
        float a = first, b = second;                                                                                   \
        return test;                                                                                                   \
    }                                                                                                                  \
    CURUN_HOST_DEVICE CURUN_NARROW_PAIR __h##name##2(CURUN_NARROW_PAIR a, CURUN_NARROW_PAIR b) {                       \
        return {float(__h##name(a.x, b.x)), float(__h##name(a.y, b.y))};                                               \
    }                                                                                                                  \
    CURUN_HOST_DEVICE unsigned __h##name##2_mask(CURUN_NARROW_PAIR a, CURUN_NARROW_PAIR b) {                           \
        return (__h##name(a.x, b.x) ? 0xffff : 0) | (__h##name(a.y, b.y) ? 0xffff0000 : 0);                            \
    }                                                                                                                  \
    CURUN_HOST_DEVICE bool __hb##name##2(CURUN_NARROW_PAIR a, CURUN_NARROW_PAIR b) {                                   \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                                             \
    }
// A name that ends in u also holds if either side is NaN.
#define CURUN_COMPARISONS(name, test)                                                                                  \
    CURUN_COMPARISON(name, test) CURUN_COMPARISON(name##u, test || __builtin_isunordered(a, b))

CURUN_COMPARISONS(eq, a == b)
CURUN_COMPARISONS(ne, __builtin_islessgreater(a, b))
CURUN_COMPARISONS(lt, a < b)
CURUN_COMPARISONS(le, a <= b)
CURUN_COMPARISONS(gt, a > b)
CURUN_COMPARISONS(ge, a >= b)
#undef CURUN_COMPARISONS
#undef CURUN_COMPARISON

CURUN_HOST_DEVICE bool __hisnan(CURUN_NARROW a) { return __hneu(a, a); }
CURUN_HOST_DEVICE CURUN_NARROW_PAIR __hisnan2(CURUN_NARROW_PAIR a) { return __hneu2(a, a); }
CURUN_HOST_DEVICE int __hisinf(CURUN_NARROW a) { return __builtin_isinf_sign(float(a)); }
