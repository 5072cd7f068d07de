// Marsaglia's xorwow: 160 bits of shifts, plus a counter. Subsequences are 2^67 numbers apart.
#pragma once

#include <curun/random/spare.h>

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    CURUN_SPARE_NORMALS;
} curandStateXORWOW_t, curandState_t, curandState;

namespace __curun {
enum : unsigned { XorwowIncrement = 362437 };

CURUN_HOST_DEVICE void xorshift(unsigned (&v)[5]) {
    unsigned oldest = v[0] ^ v[0] >> 2, newest = v[4];
    v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = newest;
    v[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
}

__host__ __device__ void jumpXorwow(unsigned (&state)[5], unsigned long long count, bool ofSubsequences);

// Only a copy's address is handed over, so that the state can stay in registers.
CURUN_HOST_DEVICE void skipXorwow(curandState *state, unsigned long long count, bool ofSubsequences) {
    unsigned *v = state->v, copy[5] = {v[0], v[1], v[2], v[3], v[4]};
    if (count) jumpXorwow(copy, count, ofSubsequences);
    v[0] = copy[0], v[1] = copy[1], v[2] = copy[2], v[3] = copy[3], v[4] = copy[4];
}
} // namespace __curun

CURUN_HOST_DEVICE unsigned curand(curandState *state) {
    __curun::xorshift(state->v);
    return state->v[4] + (state->d += __curun::XorwowIncrement);
}

CURUN_HOST_DEVICE void skipahead(unsigned long long count, curandState *state) {
    __curun::skipXorwow(state, count, false);
    state->d += __curun::XorwowIncrement * unsigned(count);
}

// The counter comes round to where it was.
CURUN_HOST_DEVICE void skipahead_sequence(unsigned long long count, curandState *state) {
    __curun::skipXorwow(state, count, true);
}

CURUN_HOST_DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                                   curandState *state) {
    unsigned low = (unsigned(seed) ^ 0xaad26b49) * 1099087573, high = (unsigned(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
    curandState seeded = {6615241 + low + high,
                          {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
    skipahead_sequence(subsequence, &seeded);
    skipahead(offset, &seeded);
    *state = seeded;
}
