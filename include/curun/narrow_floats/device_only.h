// Math functions, shuffles and atomic addition for narrow floats. See define.h.

#define CURUN_NARROW_FUNCTION(name, ofFloat)                                                                           \
    CURUN_DEVICE CURUN_NARROW h##name(CURUN_NARROW x) { return ofFloat(x); }                                           \
    CURUN_DEVICE CURUN_NARROW_PAIR h2##name(CURUN_NARROW_PAIR x) { return {h##name(x.x), h##name(x.y)}; }

CURUN_NARROW_FUNCTION(ceil, ceilf)
CURUN_NARROW_FUNCTION(floor, floorf)
CURUN_NARROW_FUNCTION(rint, rintf)
CURUN_NARROW_FUNCTION(trunc, truncf)
CURUN_NARROW_FUNCTION(sqrt, sqrtf)
CURUN_NARROW_FUNCTION(rsqrt, rsqrtf)
CURUN_NARROW_FUNCTION(exp, expf)
CURUN_NARROW_FUNCTION(exp2, exp2f)
CURUN_NARROW_FUNCTION(exp10, exp10f)
CURUN_NARROW_FUNCTION(log, logf)
CURUN_NARROW_FUNCTION(log2, log2f)
CURUN_NARROW_FUNCTION(log10, log10f)
CURUN_NARROW_FUNCTION(sin, sinf)
CURUN_NARROW_FUNCTION(cos, cosf)
CURUN_NARROW_FUNCTION(tanh, tanhf)
CURUN_NARROW_FUNCTION(tanh_approx, tanhf)
CURUN_NARROW_FUNCTION(rcp, __frcp_rn)
#undef CURUN_NARROW_FUNCTION

#define CURUN_SHUFFLE(T, Bits, name, Lane)                                                                             \
    CURUN_DEVICE T name(unsigned mask, T value, Lane lane, int width = 32) {                                           \
        return __builtin_bit_cast(T, (Bits)name(mask, unsigned(__builtin_bit_cast(Bits, value)), lane, width));        \
    }
// The first comparison is with a guess, since a plain load would race with other threads' additions.
#define CURUN_COLLECTIVES(T, Bits, add)                                                                                \
    CURUN_SHUFFLE(T, Bits, __shfl_sync, int)                                                                           \
    CURUN_SHUFFLE(T, Bits, __shfl_up_sync, unsigned)                                                                   \
    CURUN_SHUFFLE(T, Bits, __shfl_down_sync, unsigned)                                                                 \
    CURUN_SHUFFLE(T, Bits, __shfl_xor_sync, int)                                                                       \
    CURUN_DEVICE T atomicAdd(T *address, T value) {                                                                    \
        Bits expected, seen = 0;                                                                                       \
        do {                                                                                                           \
            expected = seen;                                                                                           \
            seen = atomicCAS((Bits *)address, expected,                                                                \
                             __builtin_bit_cast(Bits, add(__builtin_bit_cast(T, expected), value)));                   \
        } while (seen != expected);                                                                                    \
        return __builtin_bit_cast(T, seen);                                                                            \
    }

CURUN_COLLECTIVES(CURUN_NARROW, unsigned short, __hadd)
CURUN_COLLECTIVES(CURUN_NARROW_PAIR, unsigned, __hadd2)
#undef CURUN_COLLECTIVES
#undef CURUN_SHUFFLE
