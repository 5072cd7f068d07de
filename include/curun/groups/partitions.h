// Dividing a group into smaller ones.
#pragma once

namespace cooperative_groups {
template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size> class thread_block_tile<Size, void> : public details::TileOf<Size>::type {
    static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0, "a tile's size is a power of two, up to 1024");
    using Tile = typename details::TileOf<Size>::type;

public:
    CURUN_MEMBER explicit thread_block_tile(const Tile &tile) : Tile(tile) {}
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size, void> {
public:
    CURUN_MEMBER explicit thread_block_tile(const Parent &parent)
        : thread_block_tile<Size, void>(typename details::TileOf<Size>::type(parent)) {}
};

template <unsigned Size, class Parent>
CURUN_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return thread_block_tile<Size, Parent>(parent);
}

CURUN_DEVICE thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }

CURUN_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
    if (size == 0 || size > 32 || (size & (size - 1))) __trap();
    unsigned lanes = parent.__lanes(), first = details::rankAmong(lanes) / size * size;
    unsigned fromFirst = lanes & ~details::lowBits(details::laneOfRank(lanes, first));
    unsigned tile = fromFirst & details::lowBits(details::laneOfRank(fromFirst, size - 1) + 1);
    return coalesced_group(tile, (parent.size() + size - 1) / size, parent.thread_rank() / size);
}

template <class Group, class Label> CURUN_DEVICE coalesced_group labeled_partition(const Group &parent, Label label) {
    unsigned lanes = parent.__lanes();
    unsigned peers = __match_any_sync(lanes, (unsigned long long)label), leader = peers & -peers;
    unsigned leaders = __ballot_sync(lanes, details::rankAmong(peers) == 0);
    return coalesced_group(peers, __builtin_popcount(leaders), __builtin_popcount(leaders & (leader - 1)));
}

template <class Group> CURUN_DEVICE coalesced_group binary_partition(const Group &parent, bool predicate) {
    unsigned lanes = parent.__lanes(), chosen = __ballot_sync(lanes, predicate) & lanes;
    bool isSplit = chosen != 0 && chosen != lanes;
    return coalesced_group(predicate ? chosen : lanes & ~chosen, 1 + isSplit, isSplit && predicate);
}
} // namespace cooperative_groups
