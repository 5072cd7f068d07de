// Uniform, normal and log-normal numbers from any generator. Uniform ones lie in (0, 1].
#pragma once

namespace __curun {
typedef curandStatePhilox4_32_10 PhiloxState;

constexpr float WordStep = 1.0f / (1ULL << 32), FullTurn = 6.2831855f;

// The middle of the word's own one of 2^32 equal parts of the range.
CURUN_HOST_DEVICE float spreadOver(float range, unsigned word) {
    return word * (range * WordStep) + range * WordStep / 2;
}

CURUN_HOST_DEVICE double uniformOf53Bits(unsigned low, unsigned high) {
    const double step = 1.0 / (1ULL << 53);
    return (low ^ (unsigned long long)high << 21) * step + step / 2;
}

// The transform of Box and Muller. The angle is in radians for floats and in turns for doubles.
CURUN_HOST_DEVICE float2 normalPair(float uniform, float angle) {
    float radius = sqrtf(-2 * logf(uniform));
#ifdef __CUDA_ARCH__
    return make_float2(__sinf(angle) * radius, __cosf(angle) * radius);
#else
    return make_float2(sinf(angle) * radius, cosf(angle) * radius);
#endif
}

CURUN_HOST_DEVICE double2 normalPair(double uniform, double turns) {
    double radius = sqrt(-2 * log(uniform));
#ifdef __CUDA_ARCH__
    return make_double2(sinpi(2 * turns) * radius, cospi(2 * turns) * radius);
#else
    return make_double2(sin(2 * turns * M_PI) * radius, cos(2 * turns * M_PI) * radius);
#endif
}

CURUN_HOST_DEVICE float2 normalPairOfWords(unsigned a, unsigned b) {
    return normalPair(spreadOver(1, a), spreadOver(FullTurn, b));
}

enum { NoSpare, SpareNormal, SpareLogNormal };

template <class T, class Pair> CURUN_HOST_DEVICE T keepSecond(Pair pair, int kind, int &flag, T &spare) {
    flag = kind, spare = pair.y;
    return pair.x;
}

template <class T> CURUN_HOST_DEVICE T takeSpare(int &flag, T spare) { return flag = NoSpare, spare; }

template <class Pair, class T> CURUN_HOST_DEVICE Pair logNormalPair(Pair normal, T mean, T deviation) {
    return {T(exp(mean + deviation * normal.x)), T(exp(mean + deviation * normal.y))};
}

template <class Four, class Pair> CURUN_HOST_DEVICE Four joined(Pair a, Pair b) { return {a.x, a.y, b.x, b.y}; }
} // namespace __curun

#define CURUN_DRAW template <class State> CURUN_HOST_DEVICE

CURUN_HOST_DEVICE float _curand_uniform(unsigned word) { return __curun::spreadOver(1, word); }

CURUN_HOST_DEVICE double curand_uniform_double(curandState *state) {
    unsigned low = curand(state);
    return __curun::uniformOf53Bits(low, curand(state));
}
CURUN_HOST_DEVICE double curand_uniform_double(__curun::PhiloxState *state) {
    return (curand(state) + 1.0) * __curun::WordStep;
}
CURUN_HOST_DEVICE double curand_uniform_double(curandStateMRG32k3a *state) {
    return curand_MRG32k3a(state) * 2.3283065498378288e-10;
}

CURUN_DRAW float curand_uniform(State *state) { return _curand_uniform(curand(state)); }
CURUN_HOST_DEVICE float curand_uniform(curandStateMRG32k3a *state) { return float(curand_uniform_double(state)); }

CURUN_HOST_DEVICE float4 curand_uniform4(__curun::PhiloxState *state) {
    uint4 words = curand4(state);
    return make_float4(_curand_uniform(words.x), _curand_uniform(words.y), _curand_uniform(words.z),
                       _curand_uniform(words.w));
}

CURUN_HOST_DEVICE double2 curand_uniform2_double(__curun::PhiloxState *state) {
    uint4 words = curand4(state);
    return make_double2(__curun::uniformOf53Bits(words.x, words.y), __curun::uniformOf53Bits(words.z, words.w));
}

CURUN_HOST_DEVICE double4 curand_uniform4_double(__curun::PhiloxState *state) {
    double2 first = curand_uniform2_double(state);
    return __curun::joined<double4>(first, curand_uniform2_double(state));
}

CURUN_DRAW float2 curand_normal2(State *state) {
    unsigned first = curand(state);
    return __curun::normalPairOfWords(first, curand(state));
}
CURUN_HOST_DEVICE float2 curand_normal2(curandStateMRG32k3a *state) {
    float first = curand_uniform(state);
    return __curun::normalPair(first, curand_uniform(state) * __curun::FullTurn);
}

CURUN_DRAW double2 curand_normal2_double(State *state) {
    double first = curand_uniform_double(state);
    return __curun::normalPair(first, curand_uniform_double(state));
}
CURUN_HOST_DEVICE double2 curand_normal2_double(__curun::PhiloxState *state) {
    double2 uniform = curand_uniform2_double(state);
    return __curun::normalPair(uniform.x, uniform.y);
}

CURUN_HOST_DEVICE float4 curand_normal4(__curun::PhiloxState *state) {
    uint4 words = curand4(state);
    return __curun::joined<float4>(__curun::normalPairOfWords(words.x, words.y),
                                   __curun::normalPairOfWords(words.z, words.w));
}
CURUN_HOST_DEVICE double4 curand_normal4_double(__curun::PhiloxState *state) {
    double2 first = curand_normal2_double(state);
    return __curun::joined<double4>(first, curand_normal2_double(state));
}

#define CURUN_NORMALS(T, suffix)                                                                                       \
    CURUN_DRAW T##2 curand_log_normal2##suffix(State *state, T mean, T deviation) {                                    \
        return __curun::logNormalPair(curand_normal2##suffix(state), mean, deviation);                                 \
    }                                                                                                                  \
    CURUN_DRAW T##4 curand_log_normal4##suffix(State *state, T mean, T deviation) {                                    \
        using namespace __curun;                                                                                       \
        T##4 normal = curand_normal4##suffix(state);                                                                   \
        return joined<T##4>(logNormalPair(T##2 {normal.x, normal.y}, mean, deviation),                                 \
                            logNormalPair(T##2 {normal.z, normal.w}, mean, deviation));                                \
    }                                                                                                                  \
    CURUN_ONE_OF_PAIR(suffix, SpareNormal, T curand_normal##suffix(State *state), curand_normal2##suffix(state))       \
    CURUN_ONE_OF_PAIR(suffix, SpareLogNormal, T curand_log_normal##suffix(State *state, T mean, T deviation),          \
                      curand_log_normal2##suffix(state, mean, deviation))

#define CURUN_ONE_OF_PAIR(suffix, kind, signature, pair)                                                               \
    CURUN_DRAW signature {                                                                                             \
        int &flag = state->boxmuller_flag##suffix;                                                                     \
        auto &spare = state->boxmuller_extra##suffix;                                                                  \
        return flag == __curun::kind ? __curun::takeSpare(flag, spare)                                                 \
                                     : __curun::keepSecond(pair, __curun::kind, flag, spare);                          \
    }

CURUN_NORMALS(float, )
CURUN_NORMALS(double, _double)

#undef CURUN_ONE_OF_PAIR
#undef CURUN_NORMALS
#undef CURUN_DRAW
