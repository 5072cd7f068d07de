// Prefix scans over a block, of one item or an array of items for each thread.
#pragma once

#include <curun/cub/warp.h>

namespace cub {
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

// Each scan takes a further, optional argument: either a `T` that receives the block's total, or a function that the
// first warp calls with that total, and that returns the value to start from.
template <class T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
class BlockScan : public detail::Collective<T[detail::Block<X, Y, Z>::warps + 1], BlockScan<T, X>> {
    using Block = detail::Block<X, Y, Z>;
    template <class Operator> using IfOperator = detail::EnableIf<!std::is_convertible<Operator, T>::value>;

    // All that comes before some point, if anything does.
    struct Prefix {
        bool exists;
        T value;
        template <class Operator> __device__ void append(T next, Operator &combine) {
            value = exists ? T(combine(value, next)) : next;
            exists = true;
        }
    };

    static __device__ T itemOf(const T &only, int) { return only; }
    static __device__ T itemOf(const T *items, int index) { return items[index]; }

    __device__ void finish(Prefix &, const T &) {}
    __device__ void finish(Prefix &, const T &total, T &result) { result = total; }
    template <class Callback> __device__ void finish(Prefix &start, const T &total, Callback &callback) {
        if (Block::rank() < 32) {
            T initial = callback(total);
            if (Block::rank() == 0) this->shared[Block::warps] = initial;
        }
        __syncthreads();
        start = {true, this->shared[Block::warps]};
    }

    template <bool Inclusive, class In, class Out, class Operator, class... Extra>
    __device__ void scan(const In &input, Out &output, Prefix prefix, Operator combine, Extra &...extra) {
        constexpr int count = sizeof(Out) / sizeof(T);
        static_assert(std::is_same<typename std::remove_extent<Out>::type, T>::value, "the output must be of type T");
        int rank = Block::rank(), warp = rank / 32;
        T own = itemOf(input, 0);
        for (int i = 1; i < count; i++) own = combine(own, itemOf(input, i));

        detail::Lanes<32> lanes;
        T throughLane = lanes.scan(own, combine), belowLane = lanes.fromBelow(throughLane, 1);
        if (rank % 32 == 31 || rank == Block::threads - 1) this->shared[warp] = throughLane;
        __syncthreads();
        T total = this->shared[0], belowWarp = total;
        for (int other = 1; other < Block::warps; other++) {
            if (other == warp) belowWarp = total;
            total = combine(total, this->shared[other]);
        }

        finish(prefix, total, extra...);
        if (warp > 0) prefix.append(belowWarp, combine);
        if (rank % 32 > 0) prefix.append(belowLane, combine);
        for (int i = 0; i < count; i++) {
            T before = prefix.value;
            prefix.append(itemOf(input, i), combine);
            reinterpret_cast<T *>(&output)[i] = Inclusive ? prefix.value : before;
        }
    }

public:
    using BlockScan::Collective::Collective;

#define CURUN_BLOCK_SCAN(name, inclusive)                                                                              \
    template <class In, class Out, class Operator, class... Extra, IfOperator<Operator> = 0>                           \
    __device__ void name(const In &input, Out &output, Operator combine, Extra &...extra) {                            \
        scan<inclusive>(input, output, {false, itemOf(input, 0)}, combine, extra...);                                  \
    }                                                                                                                  \
    template <class In, class Out, class Operator, class... Total>                                                     \
    __device__ void name(const In &input, Out &output, T initial, Operator combine, Total &...total) {                 \
        scan<inclusive>(input, output, {true, initial}, combine, total...);                                            \
    }
    CURUN_BLOCK_SCAN(InclusiveScan, true)
    CURUN_BLOCK_SCAN(ExclusiveScan, false)
#undef CURUN_BLOCK_SCAN

    template <class In, class Out, class... Extra>
    __device__ void InclusiveSum(const In &input, Out &output, Extra &...extra) {
        InclusiveScan(input, output, detail::Plus(), extra...);
    }
    template <class In, class Out, class... Extra>
    __device__ void ExclusiveSum(const In &input, Out &output, Extra &...extra) {
        ExclusiveScan(input, output, T(), detail::Plus(), extra...);
    }
};
} // namespace cub
