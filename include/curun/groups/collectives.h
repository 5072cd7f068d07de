// Reductions and scans over tiles and coalesced groups.
#pragma once

namespace cooperative_groups {
#define CURUN_OPERATION(name, result)                                                                                  \
    template <class T> struct name {                                                                                   \
        CURUN_MEMBER T operator()(T a, T b) const { return result; }                                                   \
    }
CURUN_OPERATION(plus, a + b);
CURUN_OPERATION(less, b < a ? b : a);
CURUN_OPERATION(greater, a < b ? b : a);
CURUN_OPERATION(bit_and, a &b);
CURUN_OPERATION(bit_or, a | b);
CURUN_OPERATION(bit_xor, a ^ b);
#undef CURUN_OPERATION

namespace details {
CURUN_DEVICE WarpTile<32> thisWarp() { return WarpTile<32>(this_thread_block()); }

template <class Group, class T, class Operation>
CURUN_DEVICE T scan(const LaneGroup<Group> &lanes, T value, Operation operation) {
    const Group &group = static_cast<const Group &>(lanes);
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        T before = group.shfl_up(value, distance);
        if (group.thread_rank() >= distance) value = operation(before, value);
    }
    return value;
}

template <unsigned Size, class T, class Operation>
CURUN_DEVICE T scan(const WideTile<Size> &tile, T value, Operation operation) {
    unsigned warp = tile.thread_rank() / 32;
    value = scan(thisWarp(), value, operation);
    T before = tile.__combine(value, 31, 0, warp, operation);
    return warp == 0 ? value : (T)operation(before, value);
}

// The value of the thread that comes before this one.
template <class Group, class T> CURUN_DEVICE T previous(const LaneGroup<Group> &lanes, T value) {
    return static_cast<const Group &>(lanes).shfl_up(value, 1);
}

template <unsigned Size, class T> CURUN_DEVICE T previous(const WideTile<Size> &tile, T value) {
    T inWarp = previous(thisWarp(), value), fromWarpBefore = tile.shfl(value, tile.thread_rank() / 32 * 32 - 1);
    return lane() == 0 ? fromWarpBefore : inWarp;
}

template <unsigned Size, class T, class Operation>
CURUN_DEVICE T total(const WarpTile<Size> &tile, T value, Operation operation) {
#pragma unroll
    for (unsigned distance = Size / 2; distance > 0; distance /= 2)
        value = operation(value, tile.shfl_xor(value, distance));
    return value;
}

template <unsigned Size, class T, class Operation>
CURUN_DEVICE T total(const WideTile<Size> &tile, T value, Operation operation) {
    return tile.__combine(total(thisWarp(), value, operation), 0, 0, Size / 32, operation);
}

template <class T, class Operation> CURUN_DEVICE T total(const coalesced_group &group, T value, Operation operation) {
    return group.shfl(scan(group, value, operation), group.size() - 1);
}

// Combines a value into a cuda::atomic or a cuda::atomic_ref, and returns what that held.
template <class Atomic, class T, class Operation> CURUN_DEVICE T update(Atomic &target, T value, Operation operation) {
    T old = target.load();
    while (!target.compare_exchange_weak(old, operation(old, value))) {
    }
    return old;
}

// Adds the group's total to an atomic. Every thread learns what that held.
template <class Group, class Atomic, class T, class Operation>
CURUN_DEVICE T updateWithLast(const Group &group, Atomic &target, T scanned, Operation operation) {
    unsigned last = group.size() - 1;
    return group.shfl(group.thread_rank() == last ? update(target, scanned, operation) : scanned, last);
}
} // namespace details

template <class Group, class T, class Operation>
CURUN_DEVICE T reduce(const Group &group, T value, Operation operation) {
    return details::total(group, value, operation);
}

template <class Group, class Atomic, class T, class Operation>
CURUN_DEVICE void reduce_update_async(const Group &group, Atomic &&target, T value, Operation operation) {
    value = reduce(group, value, operation);
    if (group.thread_rank() == 0) details::update(target, value, operation);
}

template <class Group, class Atomic, class T, class Operation>
CURUN_DEVICE void reduce_store_async(const Group &group, Atomic &&target, T value, Operation operation) {
    value = reduce(group, value, operation);
    if (group.thread_rank() == 0) target.store(value);
}

template <class Group, class Target, class T, class Operation>
CURUN_DEVICE void reduce_store_async(const Group &group, Target *target, T value, Operation operation) {
    value = reduce(group, value, operation);
    if (group.thread_rank() == 0) *target = value;
}

template <class Group, class T, class Operation = plus<T>>
CURUN_DEVICE T inclusive_scan(const Group &group, T value, Operation operation = {}) {
    return details::scan(group, value, operation);
}

template <class Group, class T, class Operation = plus<T>>
CURUN_DEVICE T exclusive_scan(const Group &group, T value, Operation operation = {}) {
    T before = details::previous(group, details::scan(group, value, operation));
    return group.thread_rank() == 0 ? T{} : before;
}

template <class Group, class Atomic, class T, class Operation = plus<T>>
CURUN_DEVICE T inclusive_scan_update(const Group &group, Atomic &&target, T value, Operation operation = {}) {
    value = details::scan(group, value, operation);
    return operation(details::updateWithLast(group, target, value, operation), value);
}

template <class Group, class Atomic, class T, class Operation = plus<T>>
CURUN_DEVICE T exclusive_scan_update(const Group &group, Atomic &&target, T value, Operation operation = {}) {
    value = details::scan(group, value, operation);
    T old = details::updateWithLast(group, target, value, operation), before = details::previous(group, value);
    return group.thread_rank() == 0 ? old : (T)operation(old, before);
}
} // namespace cooperative_groups
