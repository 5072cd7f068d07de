// Operations on each of the two halves or the four bytes of a word, and the DPX family of fused minima and maxima.
#pragma once

#define CURUN_PACKED(name, ...)                                                                                        \
    CURUN_PURE unsigned __##name##2(__VA_ARGS__)CURUN_BODY(name##2), __##name##4(__VA_ARGS__)CURUN_BODY(name##4);
#define CURUN_PACKED_2(name) CURUN_PACKED(name, unsigned, unsigned)
#define CURUN_PACKED_BY_SIGN(name) CURUN_PACKED_2(name##s) CURUN_PACKED_2(name##u)

CURUN_PACKED(vabs, unsigned)
CURUN_PACKED(vabsss, unsigned)
CURUN_PACKED(vneg, unsigned)
CURUN_PACKED(vnegss, unsigned)
CURUN_PACKED_2(vadd)
CURUN_PACKED_2(vaddss)
CURUN_PACKED_2(vaddus)
CURUN_PACKED_2(vsub)
CURUN_PACKED_2(vsubss)
CURUN_PACKED_2(vsubus)
CURUN_PACKED_2(vhaddu)
CURUN_PACKED_2(vcmpeq)
CURUN_PACKED_2(vcmpne)
CURUN_PACKED_2(vseteq)
CURUN_PACKED_2(vsetne)
CURUN_PACKED_BY_SIGN(vabsdiff)
CURUN_PACKED_BY_SIGN(vavg)
CURUN_PACKED_BY_SIGN(vmax)
CURUN_PACKED_BY_SIGN(vmin)
CURUN_PACKED_BY_SIGN(vsad)
CURUN_PACKED_BY_SIGN(vcmpge)
CURUN_PACKED_BY_SIGN(vcmpgt)
CURUN_PACKED_BY_SIGN(vcmple)
CURUN_PACKED_BY_SIGN(vcmplt)
CURUN_PACKED_BY_SIGN(vsetge)
CURUN_PACKED_BY_SIGN(vsetgt)
CURUN_PACKED_BY_SIGN(vsetle)
CURUN_PACKED_BY_SIGN(vsetlt)
#undef CURUN_PACKED_BY_SIGN
#undef CURUN_PACKED_2
#undef CURUN_PACKED

#define CURUN_DPX(T, name, ...) CURUN_PURE T __##name(__VA_ARGS__) CURUN_BODY(name);
#define CURUN_DPX_FOR(T, extreme, type, ...)                                                                           \
    CURUN_DPX(T, vi##extreme##3_##type, T, T, T)                                                                       \
    CURUN_DPX(T, viadd##extreme##_##type, T, T, T)                                                                     \
    CURUN_IMPURE T __vib##extreme##_##type(T, T, __VA_ARGS__) CURUN_BODY(vib##extreme##_##type);
#define CURUN_DPX_RELU_FOR(T, extreme, type)                                                                           \
    CURUN_DPX(T, vi##extreme##_##type##_relu, T, T)                                                                    \
    CURUN_DPX(T, vi##extreme##3_##type##_relu, T, T, T)                                                                \
    CURUN_DPX(T, viadd##extreme##_##type##_relu, T, T, T)
#define CURUN_DPX_FAMILY(extreme)                                                                                      \
    CURUN_DPX_FOR(int, extreme, s32, bool *)                                                                           \
    CURUN_DPX_FOR(unsigned, extreme, u32, bool *)                                                                      \
    CURUN_DPX_FOR(unsigned, extreme, s16x2, bool *, bool *)                                                            \
    CURUN_DPX_FOR(unsigned, extreme, u16x2, bool *, bool *)                                                            \
    CURUN_DPX_RELU_FOR(int, extreme, s32)                                                                              \
    CURUN_DPX_RELU_FOR(unsigned, extreme, s16x2)

CURUN_DPX_FAMILY(min)
CURUN_DPX_FAMILY(max)
#undef CURUN_DPX_FAMILY
#undef CURUN_DPX_RELU_FOR
#undef CURUN_DPX_FOR
#undef CURUN_DPX
