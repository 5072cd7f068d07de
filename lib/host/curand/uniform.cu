// Seeding a generator, and filling arrays with bits and uniform numbers.
#include "generator.h"

namespace curun::random {
template <class State> struct Seeding {
    unsigned threads, first;
    unsigned long long seed, rounds;
    State *states;

    CURUN_SHARED void operator()(unsigned thread) const {
        curand_init(seed, thread, (rounds + (thread < first)) * (IsPhilox<State> ? 4 : 1), &states[thread]);
    }
};

struct Words {
    using Number = unsigned;
    static constexpr unsigned Count = 1;
    bool asUniformFloats;

    template <class State> CURUN_SHARED void operator()(State *state, Number *word) const {
        *word = asUniformFloats ? __builtin_bit_cast(unsigned, curand_uniform(state)) : curand(state);
    }
};

struct UniformDoubles {
    using Number = double;
    static constexpr unsigned Count = 1;

    template <class State> CURUN_SHARED void operator()(State *state, Number *number) const {
        if constexpr (IsPhilox<State>) {
            unsigned low = curand(state);
            *number = __curun::uniformOf53Bits(low, curand(state));
        } else {
            *number = curand_uniform_double(state);
        }
    }
};
} // namespace curun::random

using namespace curun::random;

Status curandGenerateSeeds(Generator generator) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    return generator->withStateType([&]<class State>(State *) {
        size_t bytes = generator->subsequences(false) * sizeof(State);
        if (!generator->states && generator->isOnHost)
            generator->states = aligned_alloc(alignof(State), bytes);
        else if (!generator->states)
            cudaMalloc(&generator->states, bytes);
        if (!generator->states) return CURAND_STATUS_ALLOCATION_FAILED;
        unsigned subsequences = generator->subsequences(), perTurn = IsPhilox<State> ? 4 : 1;
        unsigned long long turns = generator->offset / perTurn;
        generator->usedOfTurn = generator->offset % perTurn;
        generator->nextSubsequence = turns % subsequences;
        generator->isSeeded = true;
        return run(generator, Seeding<State>{subsequences, generator->nextSubsequence, generator->seed,
                                             turns / subsequences, (State *)generator->states});
    });
}

Status curandGenerate(Generator generator, unsigned *output, size_t count) {
    return fill(generator, output, count, Words{false});
}

Status curandGenerateUniform(Generator generator, float *output, size_t count) {
    return fill(generator, (unsigned *)output, count, Words{true});
}

Status curandGenerateUniformDouble(Generator generator, double *output, size_t count) {
    return fill(generator, output, count, UniformDoubles{});
}
