// Thrust's distributions, which turn an engine's numbers into the same values as the original's do.
#pragma once

#include <curun/thrust/core.h>
#include <curun/thrust/engines.h>

#pragma clang force_cuda_host_device begin
namespace thrust::random {
template <class Distribution, class T> class __two_parameters {
protected:
    pair<T, T> parameters;

public:
    using result_type = T;
    using param_type = pair<T, T>;

    explicit __two_parameters(const param_type &parameters) : parameters(parameters) {}
    param_type param() const { return parameters; }
    void param(const param_type &changed) { parameters = changed; }
    void reset() {}
    template <class Engine> T operator()(Engine &engine) const { return (*this)(engine, parameters); }
    template <class Engine> T operator()(Engine &engine, const param_type &given) const {
        return Distribution::draw(engine, given.first, given.second);
    }
    bool operator==(const __two_parameters &other) const { return parameters == other.parameters; }
    bool operator!=(const __two_parameters &other) const { return parameters != other.parameters; }
};

template <class Distribution, class T> struct __uniform : __two_parameters<Distribution, T> {
    using __two_parameters<Distribution, T>::__two_parameters;
    T a() const { return this->parameters.first; }
    T b() const { return this->parameters.second; }
    T min() const { return a(); }
    T max() const { return b(); }
};

template <class Real = double> struct uniform_real_distribution : __uniform<uniform_real_distribution<Real>, Real> {
    using uniform_real_distribution::__uniform::__uniform;
    explicit uniform_real_distribution(Real a = 0, Real b = 1) : uniform_real_distribution::__uniform({a, b}) {}

    template <class Engine> static Real draw(Engine &engine, Real a, Real b) {
        Real fraction = Real(engine() - Engine::min) / (Real(Engine::max - Engine::min) + 1);
        return fraction * (b - a) + a;
    }
};

template <class Int = int> struct uniform_int_distribution : __uniform<uniform_int_distribution<Int>, Int> {
    using uniform_int_distribution::__uniform::__uniform;
    explicit uniform_int_distribution(Int a = 0, Int b = std::numeric_limits<Int>::max())
        : uniform_int_distribution::__uniform({a, b}) {}

    template <class Engine> static Int draw(Engine &engine, Int a, Int b) {
        return Int(uniform_real_distribution<double>::draw(engine, a, double(b) + 1));
    }
};

template <class Real = double> struct normal_distribution : __two_parameters<normal_distribution<Real>, Real> {
    using normal_distribution::__two_parameters::__two_parameters;
    explicit normal_distribution(Real mean = 0, Real deviation = 1)
        : normal_distribution::__two_parameters({mean, deviation}) {}
    Real mean() const { return this->parameters.first; }
    Real stddev() const { return this->parameters.second; }
    Real min() const { return -max(); }
    Real max() const { return std::numeric_limits<Real>::max(); }

    // The inverse of the cumulative distribution, taken from the nearer tail.
    template <class Engine> static Real draw(Engine &engine, Real mean, Real deviation) {
        constexpr auto range = Engine::max - Engine::min;
        constexpr Real step = 1.0 / range, rootOfTwo = 1.4142135623730951;
        auto number = engine() - Engine::min;
        bool isAbove = number > range / 2;
        Real tail = (isAbove ? range - number : number) * step + step / 2;
        return mean + deviation * (isAbove ? rootOfTwo : -rootOfTwo) * ::erfcinv(2 * tail);
    }
};
} // namespace thrust::random
#pragma clang force_cuda_host_device end
