// CUB's iterators, which are Thrust's, and its loads and stores with cache hints.
#pragma once

#include <curun/cub/base.h>
#include <curun/thrust/iterators.h>

#pragma clang force_cuda_host_device begin
namespace cub {
template <class T, class Offset = ptrdiff_t>
using CountingInputIterator CURUN_REMOVED("use thrust::counting_iterator") = thrust::counting_iterator<T>;
template <class T, class Offset = ptrdiff_t>
using ConstantInputIterator CURUN_REMOVED("use thrust::constant_iterator") = thrust::constant_iterator<T>;
template <class Offset = ptrdiff_t>
using DiscardOutputIterator CURUN_REMOVED("use thrust::discard_iterator") = thrust::discard_iterator<>;
template <class T, class Function, class Iterator, class Offset = ptrdiff_t>
using TransformInputIterator
    CURUN_REMOVED("use thrust::transform_iterator") = thrust::transform_iterator<Function, Iterator, T>;

template <class Iterator, class Offset = ptrdiff_t, class T = detail::ValueOf<Iterator>>
class ArgIndexInputIterator
    : public thrust::detail::Positioned<ArgIndexInputIterator<Iterator, Offset, T>, Offset, KeyValuePair<Offset, T>,
                                        thrust::any_system_tag, KeyValuePair<Offset, T>> {
    friend class thrust::iterator_core_access;
    Iterator items;
    KeyValuePair<Offset, T> dereference() const { return {this->base(), items[this->base()]}; }

public:
    ArgIndexInputIterator(Iterator items, Offset offset = 0)
        : ArgIndexInputIterator::Positioned(offset), items(items) {}
};

enum CacheLoadModifier { LOAD_DEFAULT, LOAD_CA, LOAD_CG, LOAD_CS, LOAD_CV, LOAD_LDG, LOAD_VOLATILE };
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

// Those that go past the cache are for what other blocks write or read meanwhile, so the compiler must not merge them.
template <CacheLoadModifier Modifier, class Iterator> detail::ValueOf<Iterator> ThreadLoad(Iterator from) {
    if (Modifier == LOAD_CG || Modifier == LOAD_CV || Modifier == LOAD_VOLATILE)
        __atomic_thread_fence(__ATOMIC_ACQUIRE);
    return *from;
}
template <CacheStoreModifier Modifier, class Iterator, class T> void ThreadStore(Iterator to, T value) {
    *to = value;
    if (Modifier == STORE_CG || Modifier == STORE_WT || Modifier == STORE_VOLATILE)
        __atomic_thread_fence(__ATOMIC_RELEASE);
}

template <CacheLoadModifier, class T, class Offset = ptrdiff_t> using CacheModifiedInputIterator = const T *;
template <CacheStoreModifier, class T, class Offset = ptrdiff_t> using CacheModifiedOutputIterator = T *;
} // namespace cub
#pragma clang force_cuda_host_device end
