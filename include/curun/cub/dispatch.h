// How CUB's device-wide algorithms run: asynchronously, in storage that the caller first asks the size of.
#pragma once

#include <curun/cub/warp.h>

// The first two parameters of each algorithm.
#define CURUN_STORAGE void *storage, size_t &bytes

namespace cub::detail {
struct Arena {
    char *base; // Null while the algorithm is only being measured.
    size_t used;
    cudaError_t status;
};

struct Executor {
    static constexpr bool isParallel = true;
    static constexpr size_t alignment = 256;
    Arena *arena;
    cudaStream_t stream;

    bool isRunning() const { return arena->base && arena->status == cudaSuccess; }

    template <class Body> void runBlocks(size_t blocks, Body body) const {
        if (isRunning()) arena->status = launchBlocks(blocks, body, stream);
    }
    void copyBytes(void *to, const void *from, size_t bytes) const {
        if (isRunning() && bytes && to != from)
            arena->status = cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream);
    }
    void *allocate(size_t bytes) const {
        size_t start = arena->used;
        arena->used += groupsOf(alignment, bytes) * alignment;
        return (void *)(groupsOf(alignment, size_t(arena->base)) * alignment + start);
    }
    void release(void *) const {}
};

// Goes through run(executor) once to measure its storage, and if there is some, again in earnest.
template <class Run> cudaError_t dispatch(CURUN_STORAGE, cudaStream_t stream, Run run) {
    Arena measured{nullptr, 0, cudaSuccess}, given{(char *)storage, 0, cudaSuccess};
    run(Executor{&measured, stream});
    size_t needed = measured.used + Executor::alignment - 1;
    if (!storage) return bytes = needed, cudaSuccess;
    if (bytes < needed) return cudaErrorInvalidValue;
    run(Executor{&given, stream});
    return given.status;
}

template <class Out, class T> void storeOne(Executor executor, Out out, T value) {
    forEachIndex(executor, 1, [=](size_t) { out[0] = value; });
}

// Calls body(segment, begin, end, lane) in one warp for each segment.
template <class Begins, class Ends, class Body>
void forEachSegment(Executor executor, size_t segments, Begins begins, Ends ends, Body body) {
    if (segments == 0) return;
    auto beginOf = indexed(begins);
    auto endOf = indexed(ends);
    constexpr unsigned warps = blockThreads / 32;
    executor.runBlocks(groupsOf(warps, segments), [=](size_t block, size_t thread) mutable {
        size_t segment = block * warps + thread / 32;
        if (segment >= segments) return;
        size_t begin = beginOf[segment], end = endOf[segment];
        body(segment, begin, end < begin ? begin : end, thread % 32);
    });
}

// The type of an output's elements, or `Fallback` if it takes anything.
template <class Out, class Fallback>
using OutputOr = If<std::is_empty<ValueOf<Out>>::value || std::is_void<ValueOf<Out>>::value, Fallback, ValueOf<Out>>;
} // namespace cub::detail
