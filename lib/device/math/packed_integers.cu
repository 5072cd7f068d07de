// Operations on each of the two halves or the four bytes of a word, and the DPX family of fused minima and maxima.

namespace {
enum Sign { Signed, Unsigned };

template <int count, Sign sign> struct Parts {
    static constexpr int width = 32 / count, mask = (1 << width) - 1;
    static constexpr int lowest = sign == Signed ? -(mask + 1) / 2 : 0, highest = lowest + mask;

    CURUN_DEVICE int part(unsigned word, int i) {
        unsigned atTop = word << (32 - width * (i + 1));
        return sign == Signed ? int(atTop) >> (32 - width) : atTop >> (32 - width);
    }

    CURUN_DEVICE int saturated(int value) { return min(max(value, int(lowest)), int(highest)); }

    template <class Operation> CURUN_DEVICE unsigned each(unsigned x, unsigned y, Operation operation) {
        unsigned result = 0;
#pragma unroll
        for (int i = 0; i < count; i++) result |= unsigned(operation(part(x, i), part(y, i)) & mask) << width * i;
        return result;
    }

    CURUN_DEVICE unsigned total(unsigned word) {
        unsigned sum = 0;
#pragma unroll
        for (int i = 0; i < count; i++) sum += part(word, i);
        return sum;
    }
};
} // namespace

// `result` is an expression in the parts a and b.
#define CURUN_PACKED_OF(name, count, sign, result)                                                                     \
    __device__ unsigned name##count(unsigned x, unsigned y) {                                                          \
        using Part = Parts<count, sign>;                                                                               \
        return Part::each(x, y, [](int a, int b) { return result; });                                                  \
    }
#define CURUN_PACKED(name, sign, result) CURUN_PACKED_OF(name, 2, sign, result) CURUN_PACKED_OF(name, 4, sign, result)
#define CURUN_PACKED_BY_SIGN(name, result) CURUN_PACKED(name##s, Signed, result) CURUN_PACKED(name##u, Unsigned, result)

CURUN_PACKED(__vadd, Unsigned, a + b)
CURUN_PACKED(__vsub, Unsigned, a - b)
CURUN_PACKED(__vaddss, Signed, Part::saturated(a + b))
CURUN_PACKED(__vaddus, Unsigned, Part::saturated(a + b))
CURUN_PACKED(__vsubss, Signed, Part::saturated(a - b))
CURUN_PACKED(__vsubus, Unsigned, Part::saturated(a - b))
CURUN_PACKED(__vhaddu, Unsigned, (a + b) >> 1)
CURUN_PACKED_BY_SIGN(__vabsdiff, abs(a - b))
CURUN_PACKED_BY_SIGN(__vmax, max(a, b))
CURUN_PACKED_BY_SIGN(__vmin, min(a, b))
// Halves round away from zero.
CURUN_PACKED_BY_SIGN(__vavg, (a + b + (a + b >= 0)) >> 1)

// A part that passes becomes 1 in __vset, and all ones in __vcmp.
#define CURUN_COMPARISON(define, name, test, ...)                                                                      \
    define(__vset##name, ##__VA_ARGS__, int(test)) define(__vcmp##name, ##__VA_ARGS__, -int(test))

CURUN_COMPARISON(CURUN_PACKED, eq, a == b, Unsigned)
CURUN_COMPARISON(CURUN_PACKED, ne, a != b, Unsigned)
CURUN_COMPARISON(CURUN_PACKED_BY_SIGN, ge, a >= b)
CURUN_COMPARISON(CURUN_PACKED_BY_SIGN, gt, a > b)
CURUN_COMPARISON(CURUN_PACKED_BY_SIGN, le, a <= b)
CURUN_COMPARISON(CURUN_PACKED_BY_SIGN, lt, a < b)

#define CURUN_DERIVED(count)                                                                                           \
    __device__ unsigned __vneg##count(unsigned x) { return __vsub##count(0, x); }                                      \
    __device__ unsigned __vnegss##count(unsigned x) { return __vsubss##count(0, x); }                                  \
    __device__ unsigned __vabs##count(unsigned x) { return __vabsdiffs##count(x, 0); }                                 \
    __device__ unsigned __vabsss##count(unsigned x) { return __vmaxs##count(x, __vnegss##count(x)); }                  \
    __device__ unsigned __vsads##count(unsigned x, unsigned y) {                                                       \
        return Parts<count, Unsigned>::total(__vabsdiffs##count(x, y));                                                \
    }                                                                                                                  \
    __device__ unsigned __vsadu##count(unsigned x, unsigned y) {                                                       \
        return Parts<count, Unsigned>::total(__vabsdiffu##count(x, y));                                                \
    }

CURUN_DERIVED(2)
CURUN_DERIVED(4)

CURUN_DEVICE unsigned wrappingSum(unsigned a, unsigned b) { return a + b; }

#define CURUN_DPX(T, extreme, type, choose, add)                                                                       \
    __device__ T __vi##extreme##3_##type(T a, T b, T c) { return choose(choose(a, b), c); }                            \
    __device__ T __viadd##extreme##_##type(T a, T b, T c) { return choose(T(add(a, b)), c); }
#define CURUN_DPX_RELU(T, extreme, type, choose, larger)                                                               \
    __device__ T __vi##extreme##_##type##_relu(T a, T b) { return larger(choose(a, b), 0); }                           \
    __device__ T __vi##extreme##3_##type##_relu(T a, T b, T c) { return larger(__vi##extreme##3_##type(a, b, c), 0); } \
    __device__ T __viadd##extreme##_##type##_relu(T a, T b, T c) {                                                     \
        return larger(__viadd##extreme##_##type(a, b, c), 0);                                                          \
    }
#define CURUN_DPX_OF_WORDS(T, extreme, type)                                                                           \
    CURUN_DPX(T, extreme, type, extreme, wrappingSum)                                                                  \
    __device__ T __vib##extreme##_##type(T a, T b, bool *isFirst) {                                                    \
        *isFirst = extreme(a, b) == a;                                                                                 \
        return extreme(a, b);                                                                                          \
    }
#define CURUN_DPX_OF_HALVES(extreme, sign)                                                                             \
    CURUN_DPX(unsigned, extreme, sign##16x2, __v##extreme##sign##2, __vadd2)                                           \
    __device__ unsigned __vib##extreme##_##sign##16x2(unsigned a, unsigned b, bool *isHighFirst, bool *isLowFirst) {   \
        unsigned result = __v##extreme##sign##2(a, b);                                                                 \
        *isHighFirst = (result ^ a) >> 16 == 0;                                                                        \
        *isLowFirst = (result ^ a) << 16 == 0;                                                                         \
        return result;                                                                                                 \
    }
#define CURUN_DPX_FAMILY(extreme)                                                                                      \
    CURUN_DPX_OF_WORDS(int, extreme, s32)                                                                              \
    CURUN_DPX_OF_WORDS(unsigned, extreme, u32)                                                                         \
    CURUN_DPX_OF_HALVES(extreme, s)                                                                                    \
    CURUN_DPX_OF_HALVES(extreme, u)                                                                                    \
    CURUN_DPX_RELU(int, extreme, s32, extreme, max)                                                                    \
    CURUN_DPX_RELU(unsigned, extreme, s16x2, __v##extreme##s2, __vmaxs2)

CURUN_DPX_FAMILY(min)
CURUN_DPX_FAMILY(max)
