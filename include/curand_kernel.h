// cuRAND in device code. The sequences are NVIDIA's.
#pragma once

#define CURAND_KERNEL_H_

#include <curand.h>
#include <math.h>

#include <curun/random/mrg32k3a.h>
#include <curun/random/philox.h>
#include <curun/random/xorwow.h>

#include <curun/random/distributions.h>
#include <curun/random/poisson.h>

#define CURUN_LACKING_STATE(name)                                                                                      \
    struct __attribute__((unavailable(                                                                                 \
        "curun lacks this generator; it has curandState, curandStatePhilox4_32_10_t and curandStateMRG32k3a"))) name;  \
    typedef struct name name##_t __attribute__((unavailable("curun lacks this generator")));
CURUN_LACKING_STATE(curandStateMtgp32)
CURUN_LACKING_STATE(curandStateSobol32)
CURUN_LACKING_STATE(curandStateSobol64)
CURUN_LACKING_STATE(curandStateScrambledSobol32)
CURUN_LACKING_STATE(curandStateScrambledSobol64)
#undef CURUN_LACKING_STATE
