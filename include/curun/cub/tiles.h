// Loading, storing and rearranging a tile of items, of which each thread of a block or a warp holds an array.
#pragma once

#include <curun/cub/warp.h>

namespace cub {
enum BlockLoadAlgorithm {
    BLOCK_LOAD_DIRECT,
    BLOCK_LOAD_STRIPED,
    BLOCK_LOAD_VECTORIZE,
    BLOCK_LOAD_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED,
};
enum BlockStoreAlgorithm {
    BLOCK_STORE_DIRECT,
    BLOCK_STORE_STRIPED,
    BLOCK_STORE_VECTORIZE,
    BLOCK_STORE_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED,
};
enum WarpLoadAlgorithm { WARP_LOAD_DIRECT, WARP_LOAD_STRIPED, WARP_LOAD_VECTORIZE, WARP_LOAD_TRANSPOSE };
enum WarpStoreAlgorithm { WARP_STORE_DIRECT, WARP_STORE_STRIPED, WARP_STORE_VECTORIZE, WARP_STORE_TRANSPOSE };

namespace detail {
// Where in the tile a thread's items are.
struct Places {
    int first, stride;
    __device__ int operator[](int item) const { return first + item * stride; }
};
CURUN_DEVICE Places blocked(int rank, int count) { return {rank * count, 1}; }
CURUN_DEVICE Places striped(int rank, int threads) { return {rank, threads}; }
CURUN_DEVICE Places warpStriped(int rank, int count) { return {rank / 32 * 32 * count + rank % 32, 32}; }

template <class In, class T, int Count> __device__ void loadTile(Places places, In in, T (&items)[Count]) {
    for (int i = 0; i < Count; i++) items[i] = in[places[i]];
}
template <class In, class T, int Count, class... Fallback>
__device__ void loadTile(Places places, In in, T (&items)[Count], int valid, Fallback... fallback) {
    for (int i = 0; i < Count; i++) {
        if (places[i] < valid)
            items[i] = in[places[i]];
        else
            ((items[i] = fallback), ...);
    }
}

template <class Out, class T, int Count> __device__ void storeTile(Places places, Out out, const T (&items)[Count]) {
    for (int i = 0; i < Count; i++) out[places[i]] = items[i];
}
template <class Out, class T, int Count>
__device__ void storeTile(Places places, Out out, const T (&items)[Count], int valid) {
    for (int i = 0; i < Count; i++)
        if (places[i] < valid) out[places[i]] = items[i];
}

// The algorithms that transpose end with the same arrangement as the direct one, so they are that.
template <class Team, class T, int Count, bool IsStriped> struct TileAccess {
    using TempStorage = NoStorage;
    TileAccess() = default;
    __device__ TileAccess(TempStorage &) {}

    static __device__ Places places() {
        return IsStriped ? striped(Team::rank(), Team::threads) : blocked(Team::rank(), Count);
    }
    template <class In, class... Guard> __device__ void Load(In in, T (&items)[Count], Guard... guard) {
        loadTile(places(), in, items, guard...);
    }
    template <class Out, class... Guard> __device__ void Store(Out out, const T (&items)[Count], Guard... guard) {
        storeTile(places(), out, items, guard...);
    }
};

// Through shared memory, moves each thread's items from some places of a tile to others. Negative ones are skipped.
template <class Team, class T, class In, class Out, int Count, class From, class To>
__device__ void rearrange(T *tile, const In (&input)[Count], const From &from, Out (&output)[Count], const To &to) {
    for (int i = 0; i < Count; i++)
        if (from[i] >= 0) tile[from[i]] = input[i];
    Team::sync();
    loadTile(to, tile, output);
}

template <class Team, class T, int Count>
class Exchange : public Collective<T[Team::threads * Count], Exchange<Team, T, Count>> {
    static __device__ Places Blocked() { return blocked(Team::rank(), Count); }
    static __device__ Places Striped() { return striped(Team::rank(), Team::threads); }
    static __device__ Places WarpStriped() { return warpStriped(Team::rank(), Count); }

public:
    using Exchange::Collective::Collective;

#define CURUN_EXCHANGE(from, to)                                                                                       \
    template <class Out> __device__ void from##To##to(const T(&input)[Count], Out(&output)[Count]) {                   \
        rearrange<Team>(this->shared, input, from(), output, to());                                                    \
    }                                                                                                                  \
    __device__ void from##To##to(T(&items)[Count]) { from##To##to(items, items); }
#define CURUN_SCATTER(name, to)                                                                                        \
    template <class Out, class Rank>                                                                                   \
    __device__ void name(const T(&input)[Count], Out(&output)[Count], Rank(&ranks)[Count]) {                           \
        rearrange<Team>(this->shared, input, ranks, output, to());                                                     \
    }                                                                                                                  \
    template <class Rank> __device__ void name(T(&items)[Count], Rank(&ranks)[Count]) { name(items, items, ranks); }
    CURUN_EXCHANGE(Blocked, Striped)
    CURUN_EXCHANGE(Striped, Blocked)
    CURUN_EXCHANGE(Blocked, WarpStriped)
    CURUN_EXCHANGE(WarpStriped, Blocked)
    CURUN_SCATTER(ScatterToBlocked, Blocked)
    CURUN_SCATTER(ScatterToStriped, Striped)
    CURUN_SCATTER(ScatterToStripedGuarded, Striped)
#undef CURUN_SCATTER
#undef CURUN_EXCHANGE
};
} // namespace detail

template <class T, int X, int Count, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT, int Y = 1, int Z = 1>
using BlockLoad = detail::TileAccess<detail::Block<X, Y, Z>, T, Count, Algorithm == BLOCK_LOAD_STRIPED>;
template <class T, int X, int Count, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT, int Y = 1, int Z = 1>
using BlockStore = detail::TileAccess<detail::Block<X, Y, Z>, T, Count, Algorithm == BLOCK_STORE_STRIPED>;
template <class T, int Count, WarpLoadAlgorithm Algorithm = WARP_LOAD_DIRECT, int Width = 32>
using WarpLoad = detail::TileAccess<detail::Warp<Width>, T, Count, Algorithm == WARP_LOAD_STRIPED>;
template <class T, int Count, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int Width = 32>
using WarpStore = detail::TileAccess<detail::Warp<Width>, T, Count, Algorithm == WARP_STORE_STRIPED>;
template <class T, int X, int Count, bool TimeSliced = false, int Y = 1, int Z = 1>
using BlockExchange = detail::Exchange<detail::Block<X, Y, Z>, T, Count>;
template <class T, int Count, int Width = 32> using WarpExchange = detail::Exchange<detail::Warp<Width>, T, Count>;

#define CURUN_DIRECT_ACCESS(Arrangement, places)                                                                       \
    template <int Threads = 0, class In, class T, int Count, class... Guard>                                           \
    __device__ void LoadDirect##Arrangement(int rank, In in, T(&items)[Count], Guard... guard) {                       \
        detail::loadTile(places, in, items, guard...);                                                                 \
    }                                                                                                                  \
    template <int Threads = 0, class Out, class T, int Count, class... Guard>                                          \
    __device__ void StoreDirect##Arrangement(int rank, Out out, T(&items)[Count], Guard... guard) {                    \
        detail::storeTile(places, out, items, guard...);                                                               \
    }
CURUN_DIRECT_ACCESS(Blocked, detail::blocked(rank, Count))
CURUN_DIRECT_ACCESS(BlockedVectorized, detail::blocked(rank, Count))
CURUN_DIRECT_ACCESS(Striped, detail::striped(rank, Threads))
CURUN_DIRECT_ACCESS(WarpStriped, detail::warpStriped(rank, Count))
#undef CURUN_DIRECT_ACCESS
} // namespace cub
