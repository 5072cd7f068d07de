// The two floating-point formats, and the few operations that the rest of the library is built from.
//
// Lanes run in lockstep, so algorithms here work out every case and select one. They branch only around rare,
// costly work. The library is compiled without contraction: a multiply-add is fused exactly where it says `fma`.
#pragma once

#include <curun/qualifiers.h>

#define CURUN_MATH CURUN_HOST_DEVICE

namespace math {
template <class T> struct Format;

template <> struct Format<float> {
    using Bits = unsigned;
    static constexpr int fractionBits = 23, bias = 127;
    static constexpr float smallestNormal = 0x1p-126f, largest = __FLT_MAX__;
};

template <> struct Format<double> {
    using Bits = unsigned long long;
    static constexpr int fractionBits = 52, bias = 1023;
    static constexpr double smallestNormal = 0x1p-1022, largest = __DBL_MAX__;
};

template <class T> using Bits = typename Format<T>::Bits;
template <class T> constexpr bool isFloat = sizeof(T) == sizeof(float);
template <class T> constexpr T infinity = __builtin_inf();
template <class T> constexpr T notANumber = __builtin_nan("");
template <class T> constexpr int fractionBits = Format<T>::fractionBits;
template <class T> constexpr Bits<T> signMask = Bits<T>(1) << (8 * sizeof(T) - 1);
template <class T> constexpr Bits<T> fractionMask = (Bits<T>(1) << fractionBits<T>)-1;

// From here up, every number is whole.
template <class T> constexpr T firstWithoutFraction = Bits<T>(1) << fractionBits<T>;
// Adding this rounds a number to a whole one, which then also stands in the lowest bits of the sum.
template <class T> constexpr T rounder = T(1.5) * firstWithoutFraction<T>;
// Below this, x^2 is lost beside 1.
template <class T> constexpr T negligibleWhenSquared = isFloat<T> ? 0x1p-12 : 0x1p-27;

template <class T> CURUN_MATH Bits<T> bitsOf(T x) { return __builtin_bit_cast(Bits<T>, x); }
template <class T> CURUN_MATH T fromBits(Bits<T> bits) { return __builtin_bit_cast(T, bits); }

#define CURUN_INSTRUCTIONS(T, f)                                                                                       \
    CURUN_MATH T fma(T a, T b, T c) { return __builtin_fma##f(a, b, c); }                                              \
    CURUN_MATH T sqrt(T x) { return __builtin_sqrt##f(x); }                                                            \
    CURUN_MATH T abs(T x) { return __builtin_fabs##f(x); }                                                             \
    CURUN_MATH T floor(T x) { return __builtin_floor##f(x); }                                                          \
    CURUN_MATH T ceil(T x) { return __builtin_ceil##f(x); }                                                            \
    CURUN_MATH T trunc(T x) { return __builtin_trunc##f(x); }                                                          \
    CURUN_MATH T rint(T x) { return __builtin_rint##f(x); }                                                            \
    CURUN_MATH T copysign(T x, T sign) { return __builtin_copysign##f(x, sign); }

CURUN_INSTRUCTIONS(float, f)
CURUN_INSTRUCTIONS(double, )
#undef CURUN_INSTRUCTIONS

// Unlike fmin and fmax, these let a NaN in x through.
template <class T, class Limit> CURUN_MATH T atMost(T x, Limit limit) { return T(limit) < x ? T(limit) : x; }
template <class T, class Limit> CURUN_MATH T atLeast(T x, Limit limit) { return x < T(limit) ? T(limit) : x; }
template <class T, class Limit> CURUN_MATH T within(T x, Limit limit) { return atMost(atLeast(x, -limit), limit); }

template <class T> CURUN_MATH bool isFinite(T x) { return abs(x) < infinity<T>; }
template <class T> CURUN_MATH bool isInfinite(T x) { return abs(x) == infinity<T>; }
// Compared with infinity instead, LLVM makes this a test of the bits, which is slower.
template <class T> CURUN_MATH bool isPositiveFinite(T x) { return x > 0 && x <= Format<T>::largest; }
template <class T> CURUN_MATH bool isFiniteNonzero(T x) { return isPositiveFinite(abs(x)); }
template <class T> CURUN_MATH bool hasSignBit(T x) { return bitsOf(x) & signMask<T>; }
template <class T> CURUN_MATH bool isWhole(T x) { return trunc(x) == x; }
template <class T> CURUN_MATH T timesSignOf(T x, T sign) {
    return fromBits<T>(bitsOf(x) ^ (bitsOf(sign) & signMask<T>));
}

// A polynomial in x, from its coefficients in rising order.
template <class T> CURUN_MATH T horner(T, T last) { return last; }
template <class T, class... Rest> CURUN_MATH T horner(T x, T first, Rest... rest) {
    return fma(horner(x, rest...), x, first);
}

// 2^n for a whole n that gives a normal number.
template <class T> CURUN_MATH T twoTo(T n) {
    return fromBits<T>(bitsOf(n + (rounder<T> + Format<T>::bias)) << fractionBits<T>);
}

// A whole number, held so that its lowest bits are the sum of two biased exponents.
template <class T> struct Exponent {
    static constexpr T offset = rounder<T> + 2 * Format<T>::bias;
    T shifted;

    __host__ __device__ CURUN_INLINE T value() const { return shifted - offset; }
};

template <class T> CURUN_MATH Exponent<T> nearestExponent(T n) { return {n + Exponent<T>::offset}; }

// x 2^n in two steps, which reach the subnormals and infinity with one rounding. |n| is below twice the bias.
template <class T> CURUN_MATH T scaled(T x, Exponent<T> n) {
    Bits<T> both = bitsOf(n.shifted) << fractionBits<T>;
    Bits<T> first = bitsOf(n.shifted) << (fractionBits<T> - 1) & ~(fractionMask<T> | signMask<T>);
    return x * fromBits<T>(first) * fromBits<T>(both - first);
}

template <class T> struct Split {
    T mantissa, exponent;
};

// A positive finite x as mantissa 2^exponent, with the mantissa in [lowest, 2 lowest) for a lowest in [1/2, 1].
template <class T> CURUN_MATH Split<T> split(T x, T lowest) {
    bool isSubnormal = x < Format<T>::smallestNormal;
    Bits<T> bits = bitsOf(x * (isSubnormal ? firstWithoutFraction<T> : T(1))) + (bitsOf(T(1)) - bitsOf(lowest));
    T biased = fromBits<T>(bits >> fractionBits<T> | bitsOf(firstWithoutFraction<T>));
    constexpr T offset = firstWithoutFraction<T> + Format<T>::bias;
    return {fromBits<T>((bits & fractionMask<T>)+bitsOf(lowest)),
            biased - (isSubnormal ? offset + fractionBits<T> : offset)};
}

// A finite x other than zero as mantissa 2^exponent, with the mantissa's magnitude in [1, 2).
template <class T> CURUN_MATH Split<T> splitSigned(T x) {
    Split<T> parts = split(abs(x), T(1));
    return {copysign(parts.mantissa, x), parts.exponent};
}

// x 2^n for any x and any whole n.
template <class T> CURUN_MATH T timesTwoTo(T x, T n) {
    Split<T> parts = splitSigned(x);
    T result = scaled(parts.mantissa, nearestExponent(within(parts.exponent + n, 2 * Format<T>::bias - 4)));
    return isFiniteNonzero(x) ? result : x;
}
} // namespace math
