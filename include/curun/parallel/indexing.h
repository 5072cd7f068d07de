// Thrust and CUB are written over indices. This turns any iterator into something to subscript.
#pragma once

#include <__iterator/iterator_traits.h> // All of <iterator> takes seconds to parse.
#include <__iterator/wrap_iter.h>
#include <curun/libcu/base.h>
#include <stdio.h>
#include <stdlib.h>

#pragma clang force_cuda_host_device begin
namespace __curun::parallel {
using namespace meta;

template <class Iterator> using ValueOf = Decay<typename std::iterator_traits<Iterator>::value_type>;
template <class Iterator> using ReferenceOf = typename std::iterator_traits<Iterator>::reference;
template <class Iterator> using DifferenceOf = typename std::iterator_traits<Iterator>::difference_type;
template <class Iterator> using CategoryOf = typename std::iterator_traits<Iterator>::iterator_category;
template <class Iterator>
constexpr bool isRandomAccess = std::is_convertible<CategoryOf<Iterator>, std::random_access_iterator_tag>::value;

// Gives functors plain references where the iterator gives proxies.
template <class Iterator> struct Subscripted {
    mutable Iterator first;
    using Reference = Proxy<decltype(*first)>;
    typename Reference::Raw operator[](size_t index) const { return Reference::unwrap(*(first + index)); }
};

// For lists, inserters and streams. Sequential algorithms mostly visit indices in order, so stepping is cheap.
template <class Iterator> struct Stepped {
    Iterator first;
    mutable Iterator current;
    mutable size_t position;
    decltype(*current) operator[](size_t index) const {
        if (index < position) current = first, position = 0;
        for (; position < index; position++) ++current;
        return *current;
    }
};

// Iterators over contiguous memory become pointers.
template <class Iterator, bool = isRandomAccess<Iterator>> struct Indexing {
    static Subscripted<Iterator> of(Iterator first) { return {first}; }
};
template <class Iterator> struct Indexing<Iterator, false> {
    static Stepped<Iterator> of(Iterator first) { return {first, first, 0}; }
};
template <class T> struct Indexing<T *, true> {
    static T *of(T *first) { return first; }
};
template <class T> struct Indexing<std::__wrap_iter<T *>, true> {
    static T *of(std::__wrap_iter<T *> first) { return first.operator->(); }
};

template <class Iterator> using Indexed = decltype(Indexing<Iterator>::of(std::declval<Iterator>()));
template <class Iterator> Indexed<Iterator> indexed(Iterator first) { return Indexing<Iterator>::of(first); }

// Whether `From` and `To` point to arrays of one type.
template <class From, class To> constexpr bool areLikeArrays = false;
template <class T> constexpr bool areLikeArrays<T *, T *> = true;
template <class T> constexpr bool areLikeArrays<const T *, T *> = true;

template <class Iterator> Iterator advanced(Iterator iterator, size_t steps) {
    if constexpr (isRandomAccess<Iterator>) {
        return iterator + steps;
    } else {
        while (steps--) ++iterator;
        return iterator;
    }
}

[[noreturn]] inline void refuseLongRange(unsigned long long count) {
#ifdef __CUDA_ARCH__
    __builtin_trap();
#else
    fprintf(stderr, "error: Thrust or CUB was given %llu elements, but curun's size_t has 32 bits\n", count);
    exit(1);
#endif
}

template <class Count> size_t checkedCount(Count count) {
    if constexpr (sizeof count > sizeof(size_t)) {
        if (count > Count(SIZE_MAX)) refuseLongRange(count);
    }
    return count > 0 ? size_t(count) : 0;
}

template <class Iterator> size_t lengthOf(Iterator first, Iterator last) {
    if constexpr (isRandomAccess<Iterator>) {
        return checkedCount(last - first);
    } else {
        static_assert(!std::is_same<CategoryOf<Iterator>, std::input_iterator_tag>::value,
                      "curun's Thrust reads this range twice, so copy the stream into a vector first");
        size_t length = 0;
        for (; first != last; ++first) length++;
        return length;
    }
}

constexpr size_t lesser(size_t a, size_t b) { return a < b ? a : b; }
constexpr size_t groupsOf(size_t size, size_t count) { return count / size + (count % size != 0); }

// The first index of [low, high) that is not `isBefore`.
template <class Predicate> size_t firstNotBefore(size_t low, size_t high, Predicate &&isBefore) {
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        bool before = isBefore(middle);
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    return low;
}
} // namespace __curun::parallel
#pragma clang force_cuda_host_device end
