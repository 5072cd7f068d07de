// libc++'s class, drawing as libstdc++ does: Marsaglia's polar method, with the second number of each pair first.
#pragma once
#define normal_distribution __normal_base
#include_next <__random/normal_distribution.h>
#undef normal_distribution

_LIBCPP_BEGIN_NAMESPACE_STD
template <class _Real = double> class normal_distribution : public __normal_base<_Real> {
    typedef __normal_base<_Real> _Base;
    _Real __spare_ = 0;
    bool __has_spare_ = false;

    template <class _Engine> _Real __standard(_Engine &__engine) {
        __has_spare_ = !__has_spare_;
        if (!__has_spare_) return __spare_;
        for (;;) {
            _Real __x = 2 * std::__draw_fraction<_Real>(__engine) - 1;
            _Real __y = 2 * std::__draw_fraction<_Real>(__engine) - 1;
            _Real __square = __x * __x + __y * __y;
            if (__square > 1 || __square == 0) continue;
            _Real __scale = std::sqrt(-2 * std::log(__square) / __square);
            __spare_ = __x * __scale;
            return __y * __scale;
        }
    }

public:
    using typename _Base::param_type;

    normal_distribution() {}
    explicit normal_distribution(_Real __mean, _Real __deviation = 1) : _Base(__mean, __deviation) {}
    explicit normal_distribution(const param_type &__shape) : _Base(__shape) {}

    void reset() { __has_spare_ = false; }
    template <class _Engine> _Real operator()(_Engine &__engine) { return (*this)(__engine, this->param()); }
    template <class _Engine> _Real operator()(_Engine &__engine, const param_type &__shape) {
        return __standard(__engine) * __shape.stddev() + __shape.mean();
    }
};
_LIBCPP_END_NAMESPACE_STD
