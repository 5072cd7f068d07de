// libc++'s, except that rounding never makes it 1.
#pragma once
#define generate_canonical __unclamped_canonical
#include_next <__random/generate_canonical.h>
#undef generate_canonical

_LIBCPP_BEGIN_NAMESPACE_STD
template <class _Real, size_t __bits, class _Engine> _Real generate_canonical(_Engine &__engine) {
    _Real __value = std::__unclamped_canonical<_Real, __bits>(__engine);
    return __value < 1 ? __value : 1 - numeric_limits<_Real>::epsilon() / 2;
}

template <class _Real, class _Engine> _Real __draw_fraction(_Engine &__engine) {
    return std::generate_canonical<_Real, numeric_limits<_Real>::digits>(__engine);
}
_LIBCPP_END_NAMESPACE_STD
