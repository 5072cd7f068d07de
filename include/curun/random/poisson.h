// Poisson numbers. To give cuRAND's sequences, the methods and their thresholds are the ones that it uses.
#pragma once

namespace __curun {
constexpr double PoissonSmall = 64, PoissonLarge = 4000;

// Knuth's method: counts uniform factors until their product falls to e^-lambda.
template <class State> CURUN_HOST_DEVICE unsigned poissonByProducts(State *state, float lambda) {
    unsigned count = 0;
    for (float product = expf(lambda); (product *= curand_uniform(state)) > 1;) count++;
    return count;
}

// Rejection, under a squared logistic curve that is close to the cumulative distribution.
template <class State> CURUN_HOST_DEVICE unsigned poissonByRejection(State *state, float lambda) {
    const float slope = 1.4324803f / sqrtf(lambda - 0.12400979f) + 0.00025361075f;
    const float shift = 0.21096735f / sqrtf(lambda - 1.9738116f) + 0.94201734f;
    auto cumulative = [=](float x) {
        float root = 1 + expf(slope * (lambda - x) - shift);
        return 1 / (root * root);
    };
    for (;;) {
        float k = floorf(lambda - (shift + logf(1 / sqrtf(curand_uniform(state)) - 1)) / slope);
        float envelope = 1.3f * (cumulative(k + 1) - cumulative(k)), height = curand_uniform(state) * envelope;
        if (envelope >= 1e-20f && height < expf(k * logf(lambda) - lambda - float(lgamma(k + 1.0)))) return unsigned(k);
    }
}

CURUN_HOST_DEVICE unsigned poissonFromNormal(double normal, double lambda) {
    return unsigned(sqrt(lambda) * normal + lambda + 0.5);
}
} // namespace __curun

template <class State> CURUN_HOST_DEVICE unsigned curand_poisson(State *state, double lambda) {
    using namespace __curun;
    if (lambda > PoissonLarge) return poissonFromNormal(curand_normal_double(state), lambda);
    return lambda >= PoissonSmall ? poissonByRejection(state, float(lambda)) : poissonByProducts(state, float(lambda));
}

template <class State> CURUN_HOST_DEVICE uint4 curand_poisson4(State *state, double lambda) {
    using namespace __curun;
    if (lambda > PoissonLarge) {
        double4 normal = curand_normal4_double(state);
        return {poissonFromNormal(normal.x, lambda), poissonFromNormal(normal.y, lambda),
                poissonFromNormal(normal.z, lambda), poissonFromNormal(normal.w, lambda)};
    }
    uint4 counts = {};
#pragma nounroll
    for (int i = 0; i < 4; i++) counts = {counts.y, counts.z, counts.w, curand_poisson(state, lambda)};
    return counts;
}
