// Running a function over indices, and temporary arrays. The algorithms take an executor, which has:
//   isParallel                 whether it launches kernels
//   runBlocks(blocks, body)    if so, calls body(block, thread) in blocks of `blockThreads` threads
//   allocate(bytes), release(pointer), copyBytes(to, from, bytes)
// Each algorithm is one kernel, launched as often as it needs, because every further kernel is a further compile.
// Their loops are not unrolled, for the same reason.
#pragma once

#include <curun/parallel/indexing.h>

namespace __curun::parallel {
constexpr unsigned blockThreads = 256;
constexpr unsigned itemsPerThread = 32;

#ifdef __CUDA__
template <class Body> __global__ void algorithmKernel(Body body) { body(blockIdx.x, threadIdx.x); }
#endif

template <class Body> cudaError_t launchBlocks(size_t blocks, Body &body, cudaStream_t stream) {
#ifdef __CUDA__
    void *arguments[] = {&body};
    return cudaLaunchKernel((const void *)algorithmKernel<Body>, dim3(blocks), dim3(blockThreads), arguments, 0,
                            stream);
#else
    static_assert(sizeof(Body) == 0, "this algorithm runs on the device, so it must be called from a .cu file");
#endif
}

#ifdef __CUDA_ARCH__
// The device's pass must see each kernel that the host's launches, but __host__ __device__ code may not name one.
template <class Body> __host__ __device__ void instantiateKernel() {
    (void)[]() __host__ { (void)launchBlocks<Body>; };
}
#endif
} // namespace __curun::parallel

// Before C++17, Clang reads through a nested namespace ahead of parsing it, so the pragmas must stay outside.
#pragma clang force_cuda_host_device begin
namespace __curun::parallel {
// The calling thread does the work, on the host or in a kernel.
struct Sequential {
    static constexpr bool isParallel = false;
    void *allocate(size_t bytes) const {
        void *memory = ::malloc(bytes ? bytes : 1);
        if (!memory) __builtin_trap();
        return memory;
    }
    void release(void *memory) const { ::free(memory); }
    void copyBytes(void *to, const void *from, size_t bytes) const { __builtin_memmove(to, from, bytes); }
};

template <class Body> struct EachIndex {
    size_t count;
    Body body;
    void operator()(size_t block, size_t thread) {
        size_t index = block * blockThreads + thread;
        if (index < count) body(index);
    }
};

template <class Executor, class Body> void forEachIndex(Executor executor, size_t count, Body body) {
    if constexpr (Executor::isParallel) {
        if (count) executor.runBlocks(groupsOf(blockThreads, count), EachIndex<Body>{count, body});
    } else {
        for (size_t index = 0; index < count; index++) body(index);
    }
}

template <class From, class To> constexpr bool copiesAsBytes() {
    return areLikeArrays<From, To> && std::is_trivially_copyable<typename std::remove_pointer<To>::type>::value;
}

template <class Executor, class From, class To> void assignEach(Executor executor, size_t count, From from, To to) {
    if constexpr (copiesAsBytes<From, To>())
        executor.copyBytes(to, from, count * sizeof *to);
    else
        forEachIndex(executor, count, [=](size_t i) { to[i] = from[i]; });
}

template <class Executor, class From, class T> void constructEach(Executor executor, size_t count, From from, T *to) {
    if constexpr (copiesAsBytes<From, T *>())
        executor.copyBytes(to, from, count * sizeof(T));
    else
        forEachIndex(executor, count, [=](size_t i) { ::new ((void *)(to + i)) T(from[i]); });
}

template <class Executor, class T> void destroyEach(Executor executor, size_t count, T *items) {
    if constexpr (!std::is_trivially_destructible<T>::value)
        forEachIndex(executor, count, [=](size_t i) { items[i].~T(); });
}

// A size that overflows becomes one that can't be allocated.
template <class T> constexpr size_t bytesOf(size_t count) {
    return count > SIZE_MAX / sizeof(T) ? SIZE_MAX : count * sizeof(T);
}

template <class T, class Executor> class Temporary {
    Executor executor;
    size_t constructed = 0;

public:
    T *const items;

    Temporary(Executor executor, size_t count) : executor(executor), items((T *)executor.allocate(bytesOf<T>(count))) {}
    template <class From> Temporary(Executor executor, size_t count, From from) : Temporary(executor, count) {
        constructEach(executor, count, from, items);
        constructed = count;
    }
    Temporary(const Temporary &) = delete;
    ~Temporary() {
        destroyEach(executor, constructed, items);
        executor.release(items);
    }
};
} // namespace __curun::parallel
#pragma clang force_cuda_host_device end
