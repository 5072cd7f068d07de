// Groups within one warp: tiles, and any set of lanes.
#pragma once

namespace cooperative_groups {
namespace details {
// Moves a value of any size, a word at a time.
template <class T, class Move> CURUN_DEVICE T byWords(T value, Move move) {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, (const void *)&value, sizeof(T));
#pragma unroll
    for (unsigned &word : words) word = move(word);
    __builtin_memcpy((void *)&value, words, sizeof(T));
    return value;
}

// The lane that has this rank among some lanes.
CURUN_DEVICE unsigned laneOfRank(unsigned lanes, unsigned rank) {
    unsigned lane = 0;
#pragma unroll
    for (unsigned step = 16; step > 0; step /= 2)
        if (__builtin_popcount(lanes & lowBits(lane + step)) <= rank) lane += step;
    return lane;
}

// What tiles and coalesced groups share. `Group` turns a mask of lanes into one of ranks.
template <class Group> class LaneGroup : public thread_group {
public:
    CURUN_MEMBER void sync() const { __syncwarp(members); }
    CURUN_MEMBER unsigned meta_group_size() const { return siblings; }
    CURUN_MEMBER unsigned meta_group_rank() const { return position; }
    CURUN_MEMBER int any(int predicate) const { return __any_sync(members, predicate); }
    CURUN_MEMBER int all(int predicate) const { return __all_sync(members, predicate); }
    CURUN_MEMBER unsigned ballot(int predicate) const { return ranksOf(__ballot_sync(members, predicate)); }
    template <class T> CURUN_MEMBER unsigned match_any(T value) const {
        return ranksOf(__match_any_sync(members, value));
    }
    template <class T> CURUN_MEMBER unsigned match_all(T value, int &allEqual) const {
        return ranksOf(__match_all_sync(members, value, &allEqual));
    }

protected:
    CURUN_MEMBER LaneGroup(unsigned lanes, unsigned siblings, unsigned position)
        : thread_group(Lanes, lanes), siblings(siblings), position(position) {}

private:
    CURUN_MEMBER unsigned ranksOf(unsigned lanes) const {
        return static_cast<const Group *>(this)->__ranks(lanes & members);
    }

    unsigned siblings, position;
};

template <unsigned Size> class WarpTile : public LaneGroup<WarpTile<Size>> {
public:
    template <class Parent>
    CURUN_MEMBER explicit WarpTile(const Parent &parent)
        : WarpTile::LaneGroup(lowBits(Size) << firstLane(), (parent.size() + Size - 1) / Size,
                              parent.thread_rank() / Size) {}

    CURUN_DEVICE constexpr unsigned num_threads() { return Size; }
    CURUN_DEVICE constexpr unsigned size() { return Size; }
    CURUN_DEVICE unsigned thread_rank() { return lane() % Size; }
    CURUN_DEVICE unsigned __ranks(unsigned lanes) { return lanes >> firstLane(); }

#define CURUN_TILE_SHUFFLE(name)                                                                                       \
    template <class T> CURUN_MEMBER T name(T value, unsigned other) const {                                            \
        unsigned lanes = this->members;                                                                                \
        return byWords(value, [=](unsigned word) { return __##name##_sync(lanes, word, other, Size); });               \
    }
    CURUN_TILE_SHUFFLE(shfl)
    CURUN_TILE_SHUFFLE(shfl_up)
    CURUN_TILE_SHUFFLE(shfl_down)
    CURUN_TILE_SHUFFLE(shfl_xor)
#undef CURUN_TILE_SHUFFLE

private:
    CURUN_DEVICE unsigned firstLane() { return Size == 32 ? 0 : lane() / Size * Size; }
};
} // namespace details

class coalesced_group : public details::LaneGroup<coalesced_group> {
public:
    CURUN_MEMBER explicit coalesced_group(unsigned lanes, unsigned siblings = 1, unsigned position = 0)
        : LaneGroup(lanes, siblings, position) {}

    CURUN_MEMBER unsigned num_threads() const { return __builtin_popcount(members); }
    CURUN_MEMBER unsigned size() const { return num_threads(); }
    CURUN_MEMBER unsigned thread_rank() const { return details::rankAmong(members); }

    template <class T> CURUN_MEMBER T shfl(T value, unsigned rank) const {
        unsigned lanes = members, source = details::laneOfRank(lanes, rank % size());
        return details::byWords(value, [=](unsigned word) { return __shfl_sync(lanes, word, source); });
    }

    template <class T> CURUN_MEMBER T shfl_up(T value, unsigned delta) const {
        return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
    }

    template <class T> CURUN_MEMBER T shfl_down(T value, unsigned delta) const {
        return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
    }

    CURUN_MEMBER unsigned __ranks(unsigned lanes) const {
        unsigned ranks = 0;
        for (unsigned left = members, bit = 1; left; left &= left - 1, bit *= 2)
            if (lanes & left & -left) ranks |= bit;
        return ranks;
    }
};

CURUN_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
} // namespace cooperative_groups
