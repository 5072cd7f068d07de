// Philox 4x32-10, by Salmon and others: four numbers at a time, from encrypting a counter.
#pragma once

#include <curun/random/spare.h>

// The counter's upper half is the subsequence. STATE is how many numbers of `output` have been used.
typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE;
    CURUN_SPARE_NORMALS;
} curandStatePhilox4_32_10_t;

CURUN_HOST_DEVICE uint4 curand_Philox4x32_10(uint4 block, uint2 key) {
#pragma unroll
    for (unsigned round = 0; round < 10; round++) {
        unsigned long long first = 0xd2511f53ULL * block.x, second = 0xcd9e8d57ULL * block.z;
        block = make_uint4(unsigned(second >> 32) ^ block.y ^ (key.x + round * 0x9e3779b9), unsigned(second),
                           unsigned(first >> 32) ^ block.w ^ (key.y + round * 0xbb67ae85), unsigned(first));
    }
    return block;
}

namespace __curun {
CURUN_HOST_DEVICE void advancePhilox(curandStatePhilox4_32_10 *state, unsigned long long blocks,
                                     unsigned long long subsequences = 0) {
    uint4 old = state->ctr;
    unsigned long long low = ((unsigned long long)old.y << 32 | old.x) + blocks;
    unsigned long long high = ((unsigned long long)old.w << 32 | old.z) + subsequences + (low < blocks);
    state->ctr = make_uint4(unsigned(low), unsigned(low >> 32), unsigned(high), unsigned(high >> 32));
    state->output = curand_Philox4x32_10(state->ctr, state->key);
}

CURUN_HOST_DEVICE unsigned oneOf(unsigned index, unsigned a, unsigned b, unsigned c, unsigned d) {
    return index & 2 ? (index & 1 ? d : c) : (index & 1 ? b : a);
}
} // namespace __curun

CURUN_HOST_DEVICE unsigned curand(curandStatePhilox4_32_10 *state) {
    uint4 block = state->output;
    unsigned used = state->STATE;
    state->STATE = (used + 1) % 4;
    if (used == 3) __curun::advancePhilox(state, 1);
    return __curun::oneOf(used, block.x, block.y, block.z, block.w);
}

CURUN_HOST_DEVICE uint4 curand4(curandStatePhilox4_32_10 *state) {
    using __curun::oneOf;
    uint4 a = state->output;
    __curun::advancePhilox(state, 1);
    uint4 b = state->output;
    unsigned used = state->STATE;
    return make_uint4(oneOf(used, a.x, a.y, a.z, a.w), oneOf(used, a.y, a.z, a.w, b.x), oneOf(used, a.z, a.w, b.x, b.y),
                      oneOf(used, a.w, b.x, b.y, b.z));
}

CURUN_HOST_DEVICE void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state) {
    unsigned used = state->STATE + count % 4;
    state->STATE = used % 4;
    __curun::advancePhilox(state, count / 4 + used / 4);
}

CURUN_HOST_DEVICE void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state) {
    __curun::advancePhilox(state, 0, count);
}

CURUN_HOST_DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                                   curandStatePhilox4_32_10 *state) {
    curandStatePhilox4_32_10 seeded = {{}, {}, {unsigned(seed), unsigned(seed >> 32)}, unsigned(offset % 4)};
    __curun::advancePhilox(&seeded, offset / 4, subsequence);
    *state = seeded;
}
