// Skipping ahead in XORWOW and MRG32k3a. Both libraries compile this: the host's generators need it too.
#pragma once

#include <curand_kernel.h>

namespace __curun {
#include <curun/generated/random_jumps.h>

// The shifts are linear, so the state n steps on is a sum of the next 160 states: those that x^n modulo the step's
// characteristic polynomial names. There is such a polynomial for each digit of n.
__host__ __device__ void jumpXorwow(unsigned (&state)[5], unsigned long long count, bool ofSubsequences) {
#pragma nounroll
    for (int place = 0; count; place++, count >>= JumpDigitBits) {
        unsigned choices[5], sum[5] = {};
#pragma unroll
        for (int w = 0; w < 5; w++) choices[w] = XorwowJumps[ofSubsequences][place][count % (1 << JumpDigitBits)][w];
#pragma nounroll
        for (int unused = 31; unused >= 0; unused--) {
#pragma unroll
            for (unsigned choice : choices) {
                unsigned mask = int(choice << unused) >> 31;
#pragma unroll
                for (int w = 0; w < 5; w++) sum[w] ^= state[w] & mask;
                xorshift(state);
            }
        }
#pragma unroll
        for (int w = 0; w < 5; w++) state[w] = sum[w];
    }
}

template <unsigned Modulus> CURUN_HOST_DEVICE void applyJump(const unsigned (&matrix)[3][3], unsigned (&state)[3]) {
    unsigned long long a = state[0], b = state[1], c = state[2];
#pragma unroll
    for (int i = 0; i < 3; i++)
        state[i] =
            modulo<Modulus>(modulo<Modulus>(modulo<Modulus>(matrix[i][0] * a) + matrix[i][1] * b) + matrix[i][2] * c);
}

__host__ __device__ void jumpMrg(unsigned (&s1)[3], unsigned (&s2)[3], unsigned long long count, int unitLog) {
#pragma nounroll
    for (int power = unitLog; count; power++, count >>= 1) {
        if (count % 2 == 0) continue;
        applyJump<MrgModulus1>(MrgJumps[0][power], s1);
        applyJump<MrgModulus2>(MrgJumps[1][power], s2);
    }
}
} // namespace __curun
