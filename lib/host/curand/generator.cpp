// Making generators and changing their settings.
#include "generator.h"
#include <stdio.h>
#include <stdlib.h>

using namespace curun::random;

void curun::random::noteOtherNumbers(const char *feature) {
    fprintf(stderr, "note: with %s, curun's random numbers have the right distribution but differ from NVIDIA's\n",
            feature);
}

static Status create(Generator *generator, curandRngType_t type, bool isOnHost) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    *generator = nullptr;
    switch (type) {
    case CURAND_RNG_PSEUDO_MTGP32:
    case CURAND_RNG_PSEUDO_MT19937: noteOtherNumbers("cuRAND's Mersenne Twisters"); [[fallthrough]];
    case CURAND_RNG_PSEUDO_DEFAULT:
    case CURAND_RNG_PSEUDO_XORWOW:
    case CURAND_RNG_PSEUDO_MRG32K3A:
    case CURAND_RNG_PSEUDO_PHILOX4_32_10: *generator = new curandGenerator_st{type, isOnHost}; return Success;
    default:
        if (type >= CURAND_RNG_QUASI_DEFAULT && type <= CURAND_RNG_QUASI_SCRAMBLED_SOBOL64)
            fputs("error: curun lacks cuRAND's Sobol generators, so curandCreateGenerator fails; try "
                  "CURAND_RNG_PSEUDO_DEFAULT\n",
                  stderr);
        return CURAND_STATUS_TYPE_ERROR;
    }
}

Status curandCreateGenerator(Generator *generator, curandRngType_t type) { return create(generator, type, false); }
Status curandCreateGeneratorHost(Generator *generator, curandRngType_t type) { return create(generator, type, true); }

Status curandDestroyGenerator(Generator generator) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->isOnHost)
        free(generator->states);
    else
        curun::releaseIfLive(generator->states);
    delete generator;
    return Success;
}

Status curandGetVersion(int *version) { return *version = CURAND_VERSION, Success; }

Status curandGetProperty(libraryPropertyType type, int *value) {
    const int parts[] = {CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH};
    return unsigned(type) <= PATCH_LEVEL ? (*value = parts[type], Success) : CURAND_STATUS_OUT_OF_RANGE;
}

Status curandSetStream(Generator generator, cudaStream_t stream) {
    return generator ? (generator->stream = stream, Success) : CURAND_STATUS_NOT_INITIALIZED;
}

template <class T> static Status restartWith(Generator generator, T curandGenerator_st::*setting, T value) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    generator->*setting = value;
    generator->isSeeded = false;
    return Success;
}

Status curandSetPseudoRandomGeneratorSeed(Generator generator, unsigned long long seed) {
    return restartWith(generator, &curandGenerator_st::seed, seed);
}

Status curandSetGeneratorOffset(Generator generator, unsigned long long offset) {
    return restartWith(generator, &curandGenerator_st::offset, offset);
}

Status curandSetGeneratorOrdering(Generator generator, curandOrdering_t ordering) {
    if (ordering < CURAND_ORDERING_PSEUDO_BEST || ordering > CURAND_ORDERING_PSEUDO_DYNAMIC)
        return CURAND_STATUS_OUT_OF_RANGE;
    if (ordering == CURAND_ORDERING_PSEUDO_SEEDED || ordering == CURAND_ORDERING_PSEUDO_DYNAMIC)
        noteOtherNumbers("cuRAND's seeded and dynamic orderings");
    return restartWith(generator, &curandGenerator_st::ordering, ordering);
}

// Only the Sobol generators have these.
Status curandSetQuasiRandomGeneratorDimensions(Generator generator, unsigned) {
    return generator ? CURAND_STATUS_TYPE_ERROR : CURAND_STATUS_NOT_INITIALIZED;
}
Status curandGenerateLongLong(Generator generator, unsigned long long *, size_t) {
    return generator ? CURAND_STATUS_TYPE_ERROR : CURAND_STATUS_NOT_INITIALIZED;
}
