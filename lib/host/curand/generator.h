// A generator is many subsequences that take turns, as in NVIDIA's library. It remembers whose turn is next.
#pragma once

#include "../numeric_support.h"
#include <curand_kernel.h>

struct curandGenerator_st {
    curandRngType_t type;
    bool isOnHost;
    curandOrdering_t ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
    unsigned long long seed = 0, offset = 0;
    cudaStream_t stream = nullptr;

    void *states = nullptr;
    bool isSeeded = false;
    unsigned nextSubsequence = 0;
    // A turn of Philox gives four numbers, of which a call may have taken some.
    unsigned usedOfTurn = 0;

    bool isPhilox() const { return type == CURAND_RNG_PSEUDO_PHILOX4_32_10; }

    unsigned subsequences(bool isLegacy) const {
        if (isPhilox()) return 65536;
        return type == CURAND_RNG_PSEUDO_MRG32K3A && !isLegacy ? 81920 : 4096;
    }
    unsigned subsequences() const { return subsequences(ordering == CURAND_ORDERING_PSEUDO_LEGACY); }

    // Calls an action with a null pointer to its kind of state.
    template <class Action> auto withStateType(Action action) const {
        if (isPhilox()) return action((curandStatePhilox4_32_10 *)nullptr);
        if (type == CURAND_RNG_PSEUDO_MRG32K3A) return action((curandStateMRG32k3a *)nullptr);
        return action((curandState *)nullptr);
    }
};

namespace curun::random {
using Generator = curandGenerator_t;
using Status = curandStatus_t;
constexpr Status Success = CURAND_STATUS_SUCCESS;

void noteOtherNumbers(const char *feature);

#ifdef __CUDA__
template <class Job> __global__ void forEachSubsequence(Job job) {
    if (globalThread() < job.threads) job(globalThread());
}

template <class Job> Status run(Generator generator, const Job &job) {
    if (!generator->isOnHost)
        return launch(forEachSubsequence<Job>, groupsOf(WarpSize, job.threads), WarpSize, generator->stream, job)
                   ? Success
                   : CURAND_STATUS_LAUNCH_FAILURE;
    for (unsigned thread = 0; thread < job.threads; thread++) job(thread);
    return Success;
}

template <class State> constexpr bool IsPhilox = __is_same(State, curandStatePhilox4_32_10);

// A Draw makes `Draw::Count` numbers at a time.
template <class State, class Draw> struct Filling {
    static constexpr unsigned Count = IsPhilox<State> ? 4 : Draw::Count;

    unsigned threads, subsequences, first, skipped, count;
    State *states;
    typename Draw::Number *output;
    Draw draw;

    CURUN_SHARED void operator()(unsigned thread) const {
        State &saved = states[first + thread < subsequences ? first + thread : first + thread - subsequences];
        State state = saved;
#pragma nounroll
        for (unsigned start = thread * Count; start < skipped + count; start += subsequences * Count) {
            // A turn that is cut short is taken again by the next call.
            bool isCutShort = IsPhilox<State> && start + Count > skipped + count;
            if (isCutShort) saved = state;
#pragma nounroll
            for (unsigned i = 0; i < Count; i += Draw::Count) {
                typename Draw::Number numbers[Draw::Count];
                draw(&state, numbers);
                for (unsigned j = 0; j < Draw::Count; j++)
                    if (start + i + j - skipped < count) output[start + i + j - skipped] = numbers[j];
            }
            if (isCutShort) return;
        }
        saved = state;
    }
};

template <class Draw> Status fill(Generator generator, typename Draw::Number *output, size_t count, Draw draw) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    if (!generator->isPhilox() && count % Draw::Count) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (Status status = generator->isSeeded ? Success : curandGenerateSeeds(generator)) return status;
    return generator->withStateType([&]<class State>(State *) {
        using Job = Filling<State, Draw>;
        unsigned subsequences = generator->subsequences(), first = generator->nextSubsequence,
                 skipped = generator->usedOfTurn;
        unsigned end = skipped + count, threads = min(subsequences, unsigned(groupsOf(Job::Count, end)));
        generator->nextSubsequence = (first + end / Job::Count) % subsequences;
        generator->usedOfTurn = end % Job::Count;
        return run(generator, Job{threads, subsequences, first, skipped, unsigned(count), (State *)generator->states,
                                  output, draw});
    });
}
#endif
} // namespace curun::random
