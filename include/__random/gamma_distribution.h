// libc++'s class, drawing as libstdc++ does: by Marsaglia and Tsang's method.
#pragma once
#include <__random/normal_distribution.h>

#define gamma_distribution __gamma_base
#include_next <__random/gamma_distribution.h>
#undef gamma_distribution

_LIBCPP_BEGIN_NAMESPACE_STD
template <class _Real = double> class gamma_distribution : public __gamma_base<_Real> {
    typedef __gamma_base<_Real> _Base;
    normal_distribution<_Real> __normal_;

    // For a shape of 1 or more.
    template <class _Engine> _Real __standard(_Engine &__engine, _Real __shape) {
        const _Real __d = __shape - _Real(1) / 3, __c = 1 / std::sqrt(9 * __d);
        for (;;) {
            _Real __x = __normal_(__engine), __root = 1 + __c * __x;
            if (__root <= 0) continue;
            _Real __v = __root * __root * __root, __u = std::__draw_fraction<_Real>(__engine);
            if (__u <= 1 - 0.0331 * __x * __x * __x * __x) return __d * __v;
            if (std::log(__u) <= 0.5 * __x * __x + __d * (1.0 - __v + std::log(__v))) return __d * __v;
        }
    }

public:
    using typename _Base::param_type;

    gamma_distribution() {}
    explicit gamma_distribution(_Real __alpha, _Real __beta = 1) : _Base(__alpha, __beta) {}
    explicit gamma_distribution(const param_type &__shape) : _Base(__shape) {}

    void reset() { __normal_.reset(); }
    template <class _Engine> _Real operator()(_Engine &__engine) { return (*this)(__engine, this->param()); }
    template <class _Engine> _Real operator()(_Engine &__engine, const param_type &__shape) {
        if (__shape.alpha() >= 1) return __standard(__engine, __shape.alpha()) * __shape.beta();
        _Real __boosted = __standard(__engine, __shape.alpha() + 1), __u = 0;
        while (__u == 0) __u = std::__draw_fraction<_Real>(__engine);
        return std::pow(__u, 1 / __shape.alpha()) * __boosted * __shape.beta();
    }
};
_LIBCPP_END_NAMESPACE_STD
