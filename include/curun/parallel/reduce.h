// Reduction with a commutative operator.
#pragma once

#include <curun/parallel/execution.h>

#pragma clang force_cuda_host_device begin
namespace __curun::parallel {
// Calls finish(total) on the device, where `total` combines load(0) to load(count - 1). `count` must not be zero.
template <class T, class Executor, class Load, class Operator, class Finish>
void reduceIndices(Executor executor, size_t count, Load load, Operator combine, Finish finish) {
    // Each pass leaves a partial result for every `itemsPerThread` values, in a level of its own.
    Temporary<T, Executor> levels(executor, count / (itemsPerThread - 1) + 8);
    T *from = nullptr, *to = levels.items;
    for (;;) {
        size_t partials = groupsOf(itemsPerThread, count);
        executor.runBlocks(groupsOf(blockThreads, partials), [=](size_t block, size_t thread) mutable {
            const size_t tile = blockThreads * itemsPerThread;
            size_t start = block * tile, length = lesser(tile, count - start);
            size_t threads = groupsOf(itemsPerThread, length);
            if (thread >= threads) return;
            auto valueAt = [&](size_t i) -> T { return from ? from[i] : T(load(i)); };
            T total = valueAt(start + thread);
#pragma nounroll
            for (size_t offset = threads; offset < length; offset += threads) {
                if (offset + thread >= length) continue;
                T value = valueAt(start + offset + thread);
                total = combine(total, value);
            }
            if (partials == 1)
                finish(total);
            else
                ::new ((void *)(to + block * blockThreads + thread)) T(total);
        });
        if (partials == 1) return;
        from = to, to += partials, count = partials;
    }
}

template <class T> struct Candidate {
    T value;
    size_t index;
};

// Picks the candidate that `precedes` the other, and the earlier of two equal ones.
template <class Compare> struct FirstBest {
    Compare precedes;
    template <class T> Candidate<T> operator()(const Candidate<T> &a, const Candidate<T> &b) {
        if (precedes(a.value, b.value)) return a;
        return precedes(b.value, a.value) || b.index < a.index ? b : a;
    }
};

template <class Compare> struct Reversed {
    mutable Compare compare;
    template <class A, class B> bool operator()(A &&a, B &&b) const { return compare(b, a); }
};
} // namespace __curun::parallel
#pragma clang force_cuda_host_device end
