// Reductions and scans within a warp, or an equal part of one.
#pragma once

#include <curun/cub/base.h>

namespace cub {
namespace detail {
CURUN_DEVICE unsigned laneId() { return __nvvm_read_ptx_sreg_laneid(); }

// The group of `Width` lanes that the caller is in. Unless that is a power of two, a warp has only one.
template <int Width> struct Lanes {
    static constexpr bool dividesWarp = 32 % Width == 0;
    unsigned rank, first, mask;

    __device__ Lanes()
        : rank(dividesWarp ? laneId() % Width : laneId()), first(laneId() - rank),
          mask(Width == 32 ? ~0u : ~0u >> (32 - Width) << first) {}

    template <class T, class Shuffle> static __device__ T byWords(T value, Shuffle shuffle) {
        unsigned words[(sizeof(T) + 3) / 4] = {};
        __builtin_memcpy(words, &value, sizeof(T));
        for (unsigned &word : words) word = shuffle(word);
        __builtin_memcpy((void *)&value, words, sizeof(T));
        return value;
    }
    static constexpr int span = dividesWarp ? Width : 32;
    template <class T> __device__ T from(T value, unsigned source) const {
        return byWords(value, [&](unsigned word) { return __shfl_sync(mask, word, source, span); });
    }
    template <class T> __device__ T fromBelow(T value, unsigned distance) const {
        return byWords(value, [&](unsigned word) { return __shfl_up_sync(mask, word, distance, span); });
    }
    template <class T> __device__ T fromAbove(T value, unsigned distance) const {
        return byWords(value, [&](unsigned word) { return __shfl_down_sync(mask, word, distance, span); });
    }

    // Combines the values from the caller's lane up to `end`.
    template <class T, class Operator> __device__ T reduce(T value, Operator &combine, int end = Width) const {
        for (int distance = 1; distance < Width; distance *= 2) {
            T above = fromAbove(value, distance);
            if (int(rank) + distance < end) value = combine(value, above);
        }
        return value;
    }

    template <class T, class Operator> __device__ T scan(T value, Operator &combine) const {
        for (unsigned distance = 1; distance < Width; distance *= 2) {
            T below = fromBelow(value, distance);
            if (rank >= distance) value = combine(below, value);
        }
        return value;
    }
};

struct NoStorage {};
} // namespace detail

CURUN_REMOVED("use cuda::ptx::get_sreg_laneid()") CURUN_DEVICE unsigned LaneId() { return detail::laneId(); }

template <int Width, class T> __device__ T ShuffleIndex(T value, int source, unsigned mask) {
    return detail::Lanes<Width>::byWords(value, [&](unsigned word) { return __shfl_sync(mask, word, source, Width); });
}
template <int Width, class T> __device__ T ShuffleUp(T value, int distance, int firstLane, unsigned mask) {
    int rank = detail::laneId() % Width;
    return ShuffleIndex<Width>(value, rank - distance >= firstLane ? rank - distance : rank, mask);
}
template <int Width, class T> __device__ T ShuffleDown(T value, int distance, int lastLane, unsigned mask) {
    int rank = detail::laneId() % Width;
    return ShuffleIndex<Width>(value, rank + distance <= lastLane ? rank + distance : rank, mask);
}

template <class T, int Width = 32> class WarpReduce {
    detail::Lanes<Width> lanes;

public:
    using TempStorage = detail::NoStorage;
    __device__ WarpReduce(TempStorage &) {}

    template <class Operator> __device__ T Reduce(T value, Operator combine, int valid = Width) {
        return lanes.reduce(value, combine, valid < Width ? valid : Width);
    }
    __device__ T Sum(T value, int valid = Width) { return Reduce(value, detail::Plus(), valid); }
    __device__ T Min(T value, int valid = Width) { return Reduce(value, ::cuda::minimum<>(), valid); }
    __device__ T Max(T value, int valid = Width) { return Reduce(value, ::cuda::maximum<>(), valid); }

    template <class Flag, class Operator> __device__ T TailSegmentedReduce(T value, Flag isTail, Operator combine) {
        return reduceToTail(value, __ballot_sync(lanes.mask, isTail != 0), combine);
    }
    template <class Flag, class Operator> __device__ T HeadSegmentedReduce(T value, Flag isHead, Operator combine) {
        return reduceToTail(value, __ballot_sync(lanes.mask, isHead != 0) >> 1, combine);
    }
    template <class Flag> __device__ T TailSegmentedSum(T value, Flag isTail) {
        return TailSegmentedReduce(value, isTail, detail::Plus());
    }
    template <class Flag> __device__ T HeadSegmentedSum(T value, Flag isHead) {
        return HeadSegmentedReduce(value, isHead, detail::Plus());
    }

private:
    template <class Operator> __device__ T reduceToTail(T value, unsigned tails, Operator combine) {
        unsigned ahead = tails >> detail::laneId();
        return Reduce(value, combine, ahead ? lanes.rank + __ffs(ahead) : Width);
    }
};

// Each scan takes a further, optional argument, which receives the total of all lanes.
template <class T, int Width = 32> class WarpScan {
    detail::Lanes<Width> lanes;

    // What is no operator is an initial value.
    template <class Operator> using IfOperator = detail::EnableIf<!std::is_convertible<Operator, T>::value>;

public:
    using TempStorage = detail::NoStorage;
    __device__ WarpScan(TempStorage &) {}

    __device__ T Broadcast(T value, unsigned source) { return lanes.from(value, source); }

    template <class Operator, class... Total, IfOperator<Operator> = 0>
    __device__ void InclusiveScan(T value, T &inclusive, Operator combine, Total &...total) {
        inclusive = lanes.scan(value, combine);
        ((total = Broadcast(inclusive, Width - 1)), ...);
    }
    template <class Operator, class... Total>
    __device__ void InclusiveScan(T value, T &inclusive, T initial, Operator combine, Total &...total) {
        InclusiveScan(value, inclusive, combine, total...);
        inclusive = combine(initial, inclusive);
    }
    template <class Operator, class... Total, IfOperator<Operator> = 0>
    __device__ void ExclusiveScan(T value, T &exclusive, Operator combine, Total &...total) {
        InclusiveScan(value, exclusive, combine, total...);
        exclusive = lanes.fromBelow(exclusive, 1);
    }
    template <class Operator, class... Total>
    __device__ void ExclusiveScan(T value, T &exclusive, T initial, Operator combine, Total &...total) {
        ExclusiveScan(value, exclusive, combine, total...);
        exclusive = lanes.rank == 0 ? initial : T(combine(initial, exclusive));
    }

    template <class Operator> __device__ void Scan(T value, T &inclusive, T &exclusive, Operator combine) {
        InclusiveScan(value, inclusive, combine);
        exclusive = lanes.fromBelow(inclusive, 1);
    }
    template <class Operator> __device__ void Scan(T value, T &inclusive, T &exclusive, T initial, Operator combine) {
        InclusiveScan(value, inclusive, initial, combine);
        exclusive = lanes.fromBelow(inclusive, 1);
        if (lanes.rank == 0) exclusive = initial;
    }

    template <class... Total> __device__ void InclusiveSum(T value, T &inclusive, Total &...total) {
        InclusiveScan(value, inclusive, detail::Plus(), total...);
    }
    template <class... Total> __device__ void ExclusiveSum(T value, T &exclusive, Total &...total) {
        ExclusiveScan(value, exclusive, T(), detail::Plus(), total...);
    }
};

namespace detail {
// The threads that work together in a collective.
template <int X, int Y, int Z> struct Block {
    static constexpr int threads = X * Y * Z, warps = (threads + 31) / 32;
    static __device__ int rank() {
        return threadIdx.x + (Y > 1 ? threadIdx.y * X : 0) + (Z > 1 ? threadIdx.z * X * Y : 0);
    }
    static __device__ void sync() { __syncthreads(); }
};

template <int Width> struct Warp {
    static constexpr int threads = Width;
    static __device__ int rank() { return Lanes<Width>().rank; }
    static __device__ void sync() { __syncwarp(Lanes<Width>().mask); }
};

// A collective's shared memory: the caller's, or else its own, which no other kind of `Owner` uses.
template <class Layout, class Owner> class Collective {
public:
    struct TempStorage : Uninitialized<Layout> {};
    __device__ Collective() : shared(ownStorage().Alias()) {}
    __device__ Collective(TempStorage &storage) : shared(storage.Alias()) {}

protected:
    Layout &shared;

private:
    static __device__ TempStorage &ownStorage() {
        __shared__ TempStorage storage;
        return storage;
    }
};
} // namespace detail
} // namespace cub
