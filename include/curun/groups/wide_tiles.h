// Tiles of several warps, which meet and exchange values in shared memory.
#pragma once

namespace cooperative_groups {
namespace details {
template <unsigned Size> class WideTile : public thread_group {
public:
    static constexpr unsigned WarpCount = Size / 32;

    template <class Parent>
    CURUN_MEMBER explicit WideTile(const Parent &parent)
        : thread_group(Warps, Size, counter()), siblings(parent.size() / Size), position(parent.thread_rank() / Size) {
        // The first wait lets an earlier tile of this size finish with the counter.
        parent.sync();
        if (thread_rank() == 0) *arrivals = 0;
        parent.sync();
    }

    CURUN_DEVICE constexpr unsigned num_threads() { return Size; }
    CURUN_DEVICE constexpr unsigned size() { return Size; }
    CURUN_DEVICE unsigned thread_rank() { return rankInBlock() % Size; }
    CURUN_MEMBER unsigned meta_group_size() const { return siblings; }
    CURUN_MEMBER unsigned meta_group_rank() const { return position; }
    CURUN_MEMBER void sync() const { meetWarps(arrivals, WarpCount); }

    template <class T> CURUN_MEMBER T shfl(T value, unsigned rank) const {
        return __combine(value, rank % 32, rank % Size / 32, rank % Size / 32 + 1, [](T first, T) { return first; });
    }

    CURUN_MEMBER int any(int predicate) const {
        return __combine(__any_sync(~0u, predicate), 0, 0, WarpCount, [](int a, int b) { return a | b; });
    }

    CURUN_MEMBER int all(int predicate) const { return !any(!predicate); }

    // Each warp offers one lane's value. Returns the combination of those of the warps from `first` up to `end`.
    template <class T, class Operation>
    CURUN_MEMBER T __combine(T value, unsigned giver, unsigned first, unsigned end, Operation operation) const {
        __shared__ __align__(16) char storage[32 * sizeof(T)];
        T *offers = (T *)storage + rankInBlock() / Size * WarpCount;
        if (lane() == giver) offers[thread_rank() / 32] = value;
        sync();
        T result = offers[first];
        for (unsigned warp = first + 1; warp < end; warp++) result = operation(result, offers[warp]);
        sync();
        return result;
    }

private:
    CURUN_DEVICE unsigned *counter() {
        __shared__ unsigned counters[1024 / Size];
        return &counters[rankInBlock() / Size];
    }

    unsigned siblings, position;
};

template <unsigned Size, bool IsWide = (Size > 32)> struct TileOf {
    using type = WarpTile<Size>;
};
template <unsigned Size> struct TileOf<Size, true> {
    using type = WideTile<Size>;
};
} // namespace details
} // namespace cooperative_groups
