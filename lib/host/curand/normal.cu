// Filling arrays with normal, log-normal and Poisson numbers.
#include "generator.h"

namespace curun::random {
template <class T> struct Normals {
    using Number = T;
    static constexpr unsigned Count = 2;
    T mean, deviation;
    bool isLogNormal;

    template <class State> CURUN_SHARED void operator()(State *state, T *numbers) const {
        auto [x, y] = [&]() __attribute__((always_inline)) {
            if constexpr (sizeof(T) == sizeof(float))
                return curand_normal2(state);
            else
                return curand_normal2_double(state);
        }();
        numbers[0] = mean + deviation * x, numbers[1] = mean + deviation * y;
        if (isLogNormal) numbers[0] = exp(numbers[0]), numbers[1] = exp(numbers[1]);
    }
};

struct PoissonCounts {
    using Number = unsigned;
    static constexpr unsigned Count = 1;
    double lambda;

    template <class State> CURUN_SHARED void operator()(State *state, unsigned *count) const {
        *count = curand_poisson(state, lambda);
    }
};
} // namespace curun::random

using namespace curun::random;

#define CURUN_NORMALS(name, T, isLogNormal)                                                                            \
    Status name(Generator generator, T *output, size_t count, T mean, T deviation) {                                   \
        return fill(generator, output, count, Normals<T>{mean, deviation, isLogNormal});                               \
    }

CURUN_NORMALS(curandGenerateNormal, float, false)
CURUN_NORMALS(curandGenerateNormalDouble, double, false)
CURUN_NORMALS(curandGenerateLogNormal, float, true)
CURUN_NORMALS(curandGenerateLogNormalDouble, double, true)

Status curandGeneratePoisson(Generator generator, unsigned *output, size_t count, double lambda) {
    constexpr double LargestLambda = 400000;
    if (!(lambda > 0 && lambda <= LargestLambda)) return CURAND_STATUS_OUT_OF_RANGE;
    static bool isNoted = (noteOtherNumbers("curandGeneratePoisson"), true);
    return fill(generator, output, count, PoissonCounts{lambda});
}
