// shuffle and random_shuffle, making the swaps that libstdc++ makes.
#pragma once
#include <__algorithm/iter_swap.h>
#include <__random/uniform_int_distribution.h>
#include <__type_traits/remove_reference.h>
#include <cstdlib>

#define shuffle __libcxx_shuffle
#define random_shuffle __libcxx_random_shuffle
#include_next <__algorithm/shuffle.h>
#undef shuffle
#undef random_shuffle

_LIBCPP_BEGIN_NAMESPACE_STD
template <class _Iterator, class _Engine> void shuffle(_Iterator __first, _Iterator __last, _Engine &&__engine) {
    const uint64_t __count = __last - __first;
    if (__count == 0) return;
    // If the engine has the bits for it, one number places two elements.
    const bool __in_pairs = std::__span_of<typename remove_reference<_Engine>::type>() / __count >= __count;
    uint64_t __next = 1;
    auto __place = [&](uint64_t __at) { std::iter_swap(__first + ptrdiff_t(__next++), __first + ptrdiff_t(__at)); };
    while (__next < __count) {
        if (__in_pairs && (__count - __next) % 2 == 0) {
            const uint64_t __choices = __next + 2, __both = std::__draw_up_to(__engine, (__next + 1) * __choices - 1);
            __place(__both / __choices);
            __place(__both % __choices);
        } else {
            __place(std::__draw_up_to(__engine, __next));
        }
    }
}

template <class _Iterator, class _Chooser>
void random_shuffle(_Iterator __first, _Iterator __last, _Chooser &&__below) {
    for (ptrdiff_t __i = 1; __i < __last - __first; __i++) {
        ptrdiff_t __other = __below(__i + 1);
        if (__other != __i) std::iter_swap(__first + __i, __first + __other);
    }
}

template <class _Iterator> void random_shuffle(_Iterator __first, _Iterator __last) {
    std::random_shuffle(__first, __last, [](ptrdiff_t __count) { return std::rand() % __count; });
}
_LIBCPP_END_NAMESPACE_STD
