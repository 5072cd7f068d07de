// L'Ecuyer's MRG32k3a: the difference of two recurrences of order three.
#pragma once

#include <curun/random/spare.h>

typedef struct curandStateMRG32k3a {
    unsigned s1[3], s2[3];
    CURUN_SPARE_NORMALS;
} curandStateMRG32k3a_t;

namespace __curun {
enum : unsigned { MrgModulus1 = 4294967087u, MrgModulus2 = 4294944443u };

// For a modulus just below 2^32, without dividing.
template <unsigned Modulus> CURUN_HOST_DEVICE unsigned modulo(unsigned long long x) {
    for (int fold = 0; fold < 2; fold++) x = (x >> 32) * (0u - Modulus) + unsigned(x);
    return unsigned(x < Modulus ? x : x - Modulus);
}

CURUN_HOST_DEVICE unsigned push(unsigned (&history)[3], unsigned newest) {
    history[0] = history[1], history[1] = history[2];
    return history[2] = newest;
}

// Skips count * 2^unitLog numbers.
__host__ __device__ void jumpMrg(unsigned (&s1)[3], unsigned (&s2)[3], unsigned long long count, int unitLog);

// Only copies' addresses are handed over, so that the state can stay in registers.
CURUN_HOST_DEVICE void skipMrg(curandStateMRG32k3a *state, unsigned long long count, int unitLog) {
    unsigned *a = state->s1, *b = state->s2, s1[3] = {a[0], a[1], a[2]}, s2[3] = {b[0], b[1], b[2]};
    if (count) jumpMrg(s1, s2, count, unitLog);
    a[0] = s1[0], a[1] = s1[1], a[2] = s1[2], b[0] = s2[0], b[1] = s2[1], b[2] = s2[2];
}
} // namespace __curun

// A whole number from 1 to the first modulus.
CURUN_HOST_DEVICE double curand_MRG32k3a(curandStateMRG32k3a *state) {
    using namespace __curun;
    unsigned a =
        push(state->s1, modulo<MrgModulus1>(1403580ULL * state->s1[1] + 810728ULL * (MrgModulus1 - state->s1[0])));
    unsigned b =
        push(state->s2, modulo<MrgModulus2>(527612ULL * state->s2[2] + 1370589ULL * (MrgModulus2 - state->s2[0])));
    return a - b + (a > b ? 0u : unsigned(MrgModulus1));
}

CURUN_HOST_DEVICE unsigned curand(curandStateMRG32k3a *state) {
    return unsigned(curand_MRG32k3a(state) * 1.000000048662);
}

CURUN_HOST_DEVICE void skipahead(unsigned long long count, curandStateMRG32k3a *state) {
    __curun::skipMrg(state, count, 0);
}
CURUN_HOST_DEVICE void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a *state) {
    __curun::skipMrg(state, count, 76);
}
CURUN_HOST_DEVICE void skipahead_sequence(unsigned long long count, curandStateMRG32k3a *state) {
    __curun::skipMrg(state, count, 127);
}

CURUN_HOST_DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                                   curandStateMRG32k3a *state) {
    using namespace __curun;
    unsigned long long low = 12345ULL * (seed ? unsigned(seed) ^ 0x55555555 : 1),
                       high = 12345ULL * (seed ? unsigned(seed >> 32) ^ 0xaaaaaaaa : 1);
    curandStateMRG32k3a seeded = {{modulo<MrgModulus1>(low), modulo<MrgModulus1>(high), modulo<MrgModulus1>(low)},
                                  {modulo<MrgModulus2>(high), modulo<MrgModulus2>(low), modulo<MrgModulus2>(high)}};
    skipahead_subsequence(subsequence, &seeded);
    skipahead(offset, &seeded);
    *state = seeded;
}
