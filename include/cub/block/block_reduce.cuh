// A reduction over a block, whose result is the first thread's.
#pragma once

#include <curun/cub/warp.h>

namespace cub {
enum BlockReduceAlgorithm {
    BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
    BLOCK_REDUCE_RAKING,
    BLOCK_REDUCE_WARP_REDUCTIONS,
};

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1>
class BlockReduce : public detail::Collective<T[detail::Block<X, Y, Z>::warps], BlockReduce<T, X>> {
    using Block = detail::Block<X, Y, Z>;

public:
    using BlockReduce::Collective::Collective;

    template <class Operator> __device__ T Reduce(T value, Operator combine, int valid = Block::threads) {
        int rank = Block::rank(), warp = rank / 32;
        valid = CUB_MIN(valid, +Block::threads);
        value = detail::Lanes<32>().reduce(value, combine, CUB_MIN(valid - 32 * warp, 32));
        if (rank % 32 == 0) this->shared[warp] = value;
        __syncthreads();
        if (rank == 0)
            for (int other = 1; 32 * other < valid; other++) value = combine(value, this->shared[other]);
        return value;
    }
    template <int Count, class Operator> __device__ T Reduce(const T (&items)[Count], Operator combine) {
        T total = items[0];
        for (int i = 1; i < Count; i++) total = combine(total, T(items[i]));
        return Reduce(total, combine);
    }

    __device__ T Sum(T value, int valid = Block::threads) { return Reduce(value, detail::Plus(), valid); }
    template <int Count> __device__ T Sum(const T (&items)[Count]) { return Reduce(items, detail::Plus()); }
};
} // namespace cub
