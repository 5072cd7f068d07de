// Sorting a tile that the threads of a block or a warp hold. All are stable merge sorts.
#pragma once

#include <curun/cub/tiles.h>
#include <cub/block/block_scan.cuh>

namespace cub {
namespace detail {
template <class Key, class Value, int Size> union SortTile {
    Key keys[Size];
    Value values[Size];
};

template <class Team, class Key, int Count, class Value>
class TileSort : public Collective<SortTile<Key, Value, Team::threads * Count>, TileSort<Team, Key, Count, Value>> {
    static constexpr int size = Team::threads * Count;

protected:
    // Publishes each thread's items in `tile`, then gives it those at `sources`.
    template <class T, class Sources> __device__ void gather(T *tile, T (&items)[Count], const Sources &sources) {
        if constexpr (hasValues<T>) {
            publish(tile, items);
            for (int i = 0; i < Count; i++) items[i] = tile[sources[i]];
        }
    }

    template <class T> __device__ void publish(T *tile, T (&items)[Count]) {
        Team::sync();
        storeTile(blocked(Team::rank(), Count), tile, items);
        Team::sync();
    }

    // Items from `valid` on stay where they are.
    template <class Compare>
    __device__ void sort(Key (&keys)[Count], Value (&values)[Count], Compare compare, int valid = size) {
        const int rank = Team::rank(), first = rank * Count;
        auto validFrom = [&](int start, int most) { return CUB_MIN(CUB_MAX(valid - start, 0), most); };
        sortByInsertion(validFrom(first, Count), keys, values, compare);

        for (int threads = 1; threads < Team::threads; threads *= 2) {
            Key *tile = this->shared.keys;
            int width = threads * Count, left = (rank & ~(2 * threads - 1)) * Count, right = left + width;
            int sources[Count];
            for (int i = 0; i < Count; i++) sources[i] = first + i;
            publish(tile, keys);
            if (first < valid) {
                mergeSlice(
                    validFrom(left, width), validFrom(right, width), first - left, Count,
                    [&](size_t r, size_t l) -> bool { return compare(tile[right + r], tile[left + l]); },
                    [&](size_t to, bool isRight, size_t from) {
                        sources[to - (first - left)] = (isRight ? right : left) + from;
                    });
            }
            for (int i = 0; i < Count; i++) keys[i] = tile[sources[i]];
            gather(this->shared.values, values, sources);
        }
    }

public:
    using TileSort::Collective::Collective;
};

template <class Team, class Key, int Count, class Value> struct TileMergeSort : TileSort<Team, Key, Count, Value> {
    using TileMergeSort::TileSort::TileSort;

    template <class Compare>
    __device__ void Sort(Key (&keys)[Count], Value (&values)[Count], Compare compare, int valid, Key padding) {
        valid = CUB_MIN(valid, Team::threads * Count);
        this->sort(keys, values, compare, valid);
        for (int i = 0; i < Count; i++)
            if (Team::rank() * Count + i >= valid) keys[i] = padding;
    }
    template <class Compare> __device__ void Sort(Key (&keys)[Count], Value (&values)[Count], Compare compare) {
        this->sort(keys, values, compare);
    }
    template <class Compare, class... Guard, EnableIf<std::is_class<Compare>::value> = 0>
    __device__ void Sort(Key (&keys)[Count], Compare compare, Guard... guard) {
        Value unused[Count];
        Sort(keys, unused, compare, guard...);
    }
    template <class... Arguments> __device__ void StableSort(Arguments &&...arguments) { Sort(arguments...); }
};
} // namespace detail

template <class Key, int X, int Count, class Value = NullType, int Y = 1, int Z = 1>
using BlockMergeSort = detail::TileMergeSort<detail::Block<X, Y, Z>, Key, Count, Value>;
template <class Key, int Count, int Width = 32, class Value = NullType>
using WarpMergeSort = detail::TileMergeSort<detail::Warp<Width>, Key, Count, Value>;

template <class Key, int X, int Count, class Value = NullType, int RadixBits = 4, bool Memoize = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int BankSize = 0, int Y = 1, int Z = 1>
struct BlockRadixSort : detail::TileSort<detail::Block<X, Y, Z>, Key, Count, Value> {
    using BlockRadixSort::TileSort::TileSort;

#define CURUN_RADIX_SORT(name, descending, toStriped)                                                                  \
    __device__ void name(Key(&keys)[Count], Value(&values)[Count], int beginBit = 0, int endBit = 8 * sizeof(Key)) {   \
        this->sort(keys, values, detail::RadixOrder<Key>(descending, beginBit, endBit));                               \
        if (toStriped) stripe(keys, values);                                                                           \
    }                                                                                                                  \
    __device__ void name(Key(&keys)[Count], int beginBit = 0, int endBit = 8 * sizeof(Key)) {                          \
        Value unused[Count];                                                                                           \
        name(keys, unused, beginBit, endBit);                                                                          \
    }
    CURUN_RADIX_SORT(Sort, false, false)
    CURUN_RADIX_SORT(SortDescending, true, false)
    CURUN_RADIX_SORT(SortBlockedToStriped, false, true)
    CURUN_RADIX_SORT(SortDescendingBlockedToStriped, true, true)
#undef CURUN_RADIX_SORT

private:
    __device__ void stripe(Key (&keys)[Count], Value (&values)[Count]) {
        detail::Places places = detail::striped(detail::Block<X, Y, Z>::rank(), X * Y * Z);
        this->gather(this->shared.keys, keys, places);
        this->gather(this->shared.values, values, places);
    }
};
} // namespace cub
