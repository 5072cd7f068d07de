// A histogram of the items that a block's threads hold.
#pragma once

#include <curun/cub/warp.h>

namespace cub {
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int X, int Count, int Bins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT, int Y = 1, int Z = 1>
struct BlockHistogram {
    using TempStorage = detail::NoStorage;
    BlockHistogram() = default;
    __device__ BlockHistogram(TempStorage &) {}

    template <class Counter> __device__ void InitHistogram(Counter *histogram) {
        for (int bin = detail::Block<X, Y, Z>::rank(); bin < Bins; bin += X * Y * Z) histogram[bin] = 0;
    }
    // Programs count on the barriers that the sorting algorithm has.
    template <class Counter> __device__ void Composite(const T (&items)[Count], Counter *histogram) {
        __syncthreads();
        for (T bin : items) atomicAdd(histogram + bin, Counter(1));
        __syncthreads();
    }
    template <class Counter> __device__ void Histogram(const T (&items)[Count], Counter *histogram) {
        InitHistogram(histogram);
        Composite(items, histogram);
    }
};
} // namespace cub
