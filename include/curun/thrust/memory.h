// Allocators, and allocating device memory by hand.
#pragma once

#include <curun/thrust/copy.h>

namespace thrust {
namespace detail {
template <class T, template <class> class PointerTo, Memory Kind> struct CudaAllocator {
    using value_type = T;
    using pointer = PointerTo<T>;
    using const_pointer = PointerTo<const T>;
    using size_type = size_t;
    using difference_type = ptrdiff_t;

    CudaAllocator() = default;
    template <class Other> CudaAllocator(const CudaAllocator<Other, PointerTo, Kind> &) {}

    pointer allocate(size_t count) { return pointer((T *)allocateBytes(Kind, bytesOf<T>(count))); }
    void deallocate(pointer memory, size_t) noexcept {
        if (Kind == Memory::pinned)
            cudaFreeHost(thrust::raw_pointer_cast(memory));
        else
            cudaFree(thrust::raw_pointer_cast(memory));
    }
    size_t max_size() const { return SIZE_MAX / sizeof(T); }
    bool operator==(const CudaAllocator &) const { return true; }
    bool operator!=(const CudaAllocator &) const { return false; }
};

template <class T> using RawPointer = T *;
} // namespace detail

#define CURUN_ALLOCATOR(name, PointerTo, kind)                                                                         \
    template <class T> struct name : detail::CudaAllocator<T, PointerTo, detail::Memory::kind> {                       \
        using name::CudaAllocator::CudaAllocator;                                                                      \
        template <class Other> struct rebind {                                                                         \
            using other = name<Other>;                                                                                 \
        };                                                                                                             \
    };
CURUN_ALLOCATOR(device_allocator, device_ptr, device)
CURUN_ALLOCATOR(device_malloc_allocator, device_ptr, device)
CURUN_ALLOCATOR(device_new_allocator, device_ptr, device)
CURUN_ALLOCATOR(universal_allocator, universal_ptr, managed)
CURUN_ALLOCATOR(universal_host_pinned_allocator, detail::RawPointer, pinned)
#undef CURUN_ALLOCATOR

namespace cuda_cub {
template <class T> using pointer = device_ptr<T>;
template <class T> using allocator = device_allocator<T>;
using thrust::universal_allocator;
using thrust::universal_host_pinned_allocator;
namespace experimental {
template <class T>
using pinned_allocator
    CURUN_REMOVED("use thrust::universal_host_pinned_allocator") = universal_host_pinned_allocator<T>;
}
} // namespace cuda_cub

template <class T> device_ptr<T> device_malloc(size_t count) { return device_allocator<T>().allocate(count); }
inline device_ptr<void> device_malloc(size_t bytes) { return device_malloc<char>(bytes); }
inline void device_free(device_ptr<void> memory) { detail::check(cudaFree(memory.get()), "CUDA free failed"); }

template <class T> device_ptr<T> device_new(device_ptr<void> memory, const T &value, size_t count = 1) {
    device_ptr<T> first((T *)memory.get());
    thrust::uninitialized_fill_n(first, count, value);
    return first;
}
template <class T> device_ptr<T> device_new(device_ptr<void> memory, size_t count = 1) {
    return thrust::device_new<T>(memory, T(), count);
}
template <class T> device_ptr<T> device_new(size_t count = 1) {
    return thrust::device_new<T>(device_malloc<T>(count), count);
}
template <class T> void device_delete(device_ptr<T> first, size_t count = 1) {
    detail::destroyEach(device_system_tag(), count, first.get());
    device_free(first);
}
} // namespace thrust
