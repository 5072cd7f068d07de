// libc++'s class, drawing as libstdc++ does.
#pragma once
#define uniform_int_distribution __uniform_int_base
#include_next <__random/uniform_int_distribution.h>
#undef uniform_int_distribution

_LIBCPP_BEGIN_NAMESPACE_STD
template <class _Engine> constexpr uint64_t __span_of() { return uint64_t((_Engine::max)()) - (_Engine::min)(); }

// Lemire's method, for an engine that fills a word: the high half of a product, unless the low half shows a bias.
template <class _Word, class _Product, class _Engine> _Word __draw_below(_Engine &__engine, _Word __count) {
    for (;;) {
        _Product __product = _Product(__engine()) * __count;
        _Word __low = _Word(__product);
        if (__low >= __count || __low >= _Word(-__count) % __count) return __product >> (8 * sizeof(_Word));
    }
}

// A number from 0 to __last, inclusive.
template <class _Engine> uint64_t __draw_up_to(_Engine &__engine, uint64_t __last) {
    const uint64_t __span = std::__span_of<_Engine>(), __first = (_Engine::min)();
    if (__last == __span) return __engine() - __first;
    if (__last > __span) {
        for (;;) {
            uint64_t __high = (__span + 1) * std::__draw_up_to(__engine, __last / (__span + 1));
            uint64_t __value = __high + (__engine() - __first);
            if (__value <= __last && __value >= __high) return __value;
        }
    }
    if (__span == UINT64_MAX) return std::__draw_below<uint64_t, __uint128_t>(__engine, __last + 1);
    if (__span == UINT32_MAX) return std::__draw_below<uint32_t, uint64_t>(__engine, __last + 1);
    for (const uint64_t __bucket = __span / (__last + 1);;) {
        uint64_t __value = (__engine() - __first) / __bucket;
        if (__value <= __last) return __value;
    }
}

template <class _Int = int> class uniform_int_distribution : public __uniform_int_base<_Int> {
    typedef __uniform_int_base<_Int> _Base;

public:
    using typename _Base::param_type;

    uniform_int_distribution() {}
    explicit uniform_int_distribution(_Int __a, _Int __b = (numeric_limits<_Int>::max)()) : _Base(__a, __b) {}
    explicit uniform_int_distribution(const param_type &__range) : _Base(__range) {}

    template <class _Engine> _Int operator()(_Engine &__engine) { return (*this)(__engine, this->param()); }
    template <class _Engine> _Int operator()(_Engine &__engine, const param_type &__range) {
        return _Int(std::__draw_up_to(__engine, uint64_t(__range.b()) - uint64_t(__range.a())) + __range.a());
    }
};
_LIBCPP_END_NAMESPACE_STD
