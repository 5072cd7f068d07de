// Collectives that compare each item of a block's tile with the one before or after it.
#pragma once

#include <curun/cub/warp.h>

namespace cub {
namespace detail {
template <class Team, class T> class Neighbours : public Collective<T[2][Team::threads], Neighbours<Team, T>> {
protected:
    // Calls visit(i, neighbour) for each item that has one, `Step` away, and lonely(i) for an item that has none.
    // `outside` may give the neighbour beyond the tile. Items are visited in an order that lets them be overwritten.
    template <int Step, int Count, class Visit, class Lonely, class... Outside>
    __device__ void visitNeighbours(const T (&items)[Count], Visit visit, Lonely lonely, Outside... outside) {
        constexpr int edge = Step < 0 ? 0 : Count - 1, farEdge = Count - 1 - edge;
        T *edges = this->shared[Step > 0];
        int next = Team::rank() + Step;
        edges[Team::rank()] = items[farEdge];
        __syncthreads();
        for (int i = farEdge; i != edge; i += Step) visit(i, items[i + Step]);
        if (next >= 0 && next < Team::threads)
            visit(edge, edges[next]);
        else if (sizeof...(outside) == 0)
            lonely(edge);
        else
            (visit(edge, outside), ...);
    }

public:
    using Neighbours::Collective::Collective;
};
} // namespace detail

template <class T, int X, int Y = 1, int Z = 1>
struct BlockDiscontinuity : detail::Neighbours<detail::Block<X, Y, Z>, T> {
    using BlockDiscontinuity::Neighbours::Neighbours;

    template <int Count, class Flag, class Differ, class... Outside>
    __device__ void FlagHeads(Flag (&heads)[Count], const T (&items)[Count], Differ differ, Outside... before) {
        this->template visitNeighbours<-1>(
            items, [&](int i, T previous) { heads[i] = differ(previous, items[i]); }, [&](int i) { heads[i] = 1; },
            before...);
    }
    template <int Count, class Flag, class Differ, class... Outside>
    __device__ void FlagTails(Flag (&tails)[Count], const T (&items)[Count], Differ differ, Outside... after) {
        this->template visitNeighbours<1>(
            items, [&](int i, T next) { tails[i] = differ(items[i], next); }, [&](int i) { tails[i] = 1; }, after...);
    }
    template <int Count, class Flag, class Differ>
    __device__ void FlagHeadsAndTails(Flag (&heads)[Count], Flag (&tails)[Count], const T (&items)[Count],
                                      Differ differ) {
        FlagHeads(heads, items, differ);
        FlagTails(tails, items, differ);
    }
};

template <class T, int X, int Y = 1, int Z = 1>
struct BlockAdjacentDifference : detail::Neighbours<detail::Block<X, Y, Z>, T> {
    using BlockAdjacentDifference::Neighbours::Neighbours;

#define CURUN_SUBTRACT(name, step)                                                                                     \
    template <int Count, class Out, class Subtract, class... Outside>                                                  \
    __device__ void name(const T(&items)[Count], Out(&output)[Count], Subtract subtract, Outside... outside) {         \
        this->template visitNeighbours<step>(                                                                          \
            items, [&](int i, T other) { output[i] = subtract(items[i], other); },                                     \
            [&](int i) { output[i] = items[i]; }, outside...);                                                         \
    }
    CURUN_SUBTRACT(SubtractLeft, -1)
    CURUN_SUBTRACT(SubtractRight, 1)
#undef CURUN_SUBTRACT
};
} // namespace cub
