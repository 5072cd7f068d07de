// Taking the quarter turns out of an angle in radians.
#pragma once

#include "angles.h"

namespace math {
// The bits of 2 / pi, after 64 zeros that stand before the point.
static __device__ const unsigned twoOverPiWords[] = {
    0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
    0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e,
    0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b,
    0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d,
    0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab};

// Payne and Hanek's method. x is a whole number times 2^e, so the bits of 2 / pi that weigh 2^(2 - e) or more only add
// whole turns, and a window of the bits after them gives the answer.
static __device__ CURUN_OUT_OF_LINE __attribute__((const, unused)) Angle<double> reduceHugeAngle(double x) {
    using Wide = unsigned long long;
    constexpr int Words = 6;
    if (!isFinite(x)) return {{notANumber<double>}, 0};

    Wide whole = (bitsOf(x) & fractionMask<double>)+fractionMask<double> + 1;
    int e = int(bitsOf(abs(x)) >> fractionBits<double>) - Format<double>::bias - fractionBits<double>;
    unsigned firstBit = 64 + e - 2;
    const unsigned *window = twoOverPiWords + firstBit / 32;

    // The product comes out a word at a time, from the least. Its top two bits count quarter turns.
    unsigned product[Words];
    Wide carry = 0;
#pragma unroll
    for (int i = Words - 1; i >= 0; i--) {
        unsigned word = (Wide(window[i]) << 32 | window[i + 1]) >> (32 - firstBit % 32);
        Wide low = (whole & 0xffffffff) * word + (carry & 0xffffffff);
        product[i] = low;
        carry = (whole >> 32) * word + (carry >> 32) + (low >> 32);
    }

    // Reading the fraction as signed rounds to the nearest quarter turn.
    Wide quarters = (product[0] + (1u << 29)) >> 30;
    Pair<double> fraction = {(int(product[0] << 2) >> 2) * 0x1p-30};
    double weight = 0x1p-30;
#pragma unroll
    for (int i = 1; i < Words - 1; i++) fraction = fraction + product[i] * (weight *= 0x1p-32);
    return {eachTimes(halfPi<double> * fraction, copysign(1.0, x)), x < 0 ? -quarters : quarters};
}

// Cody and Waite's method, with pi / 2 in three parts. The first subtraction is exact.
CURUN_DEVICE Angle<double> reduceAngle(double x) {
    if (__builtin_expect(abs(x) > 0x1p40, false)) return reduceHugeAngle(x);
    double shifted = fma(x, twoOverPi<double>.high, rounder<double>), n = shifted - rounder<double>;
    Pair<double> rest = -exactProduct(n, halfPi<double>.low) + fma(n, -halfPi<double>.high, x);
    return {{rest.high, fma(n, 0x1.f1976b7ed8fbcp-110, rest.low)}, bitsOf(shifted)};
}

// Up to here, a float can count quarter turns well enough to leave a rest that the polynomials cover.
constexpr float largestModerateAngle = 0x1p17f;

CURUN_DEVICE Angle<float> reduceModerateAngle(float x) {
    float shifted = fma(x, twoOverPi<float>.high, rounder<float>), n = shifted - rounder<float>;
    return {{fma(n, 0x1.ee59dap-50f, fma(n, -halfPi<float>.low, fma(n, -halfPi<float>.high, x)))}, bitsOf(shifted)};
}

CURUN_DEVICE Angle<float> reduceAngle(float x) {
    if (__builtin_expect(!(abs(x) > largestModerateAngle), true)) return reduceModerateAngle(x);
    Angle<double> angle = reduceAngle(double(x));
    return {{float(rounded(angle.rest))}, unsigned(angle.quarters)};
}
} // namespace math
