// Merging, and a stable merge sort.
#pragma once

#include <cuda/std/utility>
#include <curun/parallel/execution.h>

#pragma clang force_cuda_host_device begin
namespace __curun::parallel {
// Makes positions `start` to `start + length` of the merge of two sorted ranges. overtakes(right, left) tells whether
// the right one's element goes strictly first; take(position, isRight, index) receives each choice.
template <class Overtakes, class Take>
void mergeSlice(size_t leftCount, size_t rightCount, size_t start, size_t length, Overtakes &&overtakes, Take &&take) {
    size_t left = firstNotBefore(start > rightCount ? start - rightCount : 0, lesser(start, leftCount),
                                 [&](size_t i) { return !overtakes(start - 1 - i, i); });
    size_t right = start - left;
#pragma nounroll
    for (size_t step = 0; step < length; step++) {
        if (start + step >= leftCount + rightCount) continue;
        bool isRight = left >= leftCount || (right < rightCount && overtakes(right, left));
        take(start + step, isRight, isRight ? right : left);
        right += isRight, left += !isRight;
    }
}

template <class Executor, class Left, class Right, class Compare, class Take>
void mergeIndices(Executor executor, Left left, size_t leftCount, Right right, size_t rightCount, Compare compare,
                  Take take) {
    forEachIndex(executor, groupsOf(itemsPerThread, leftCount + rightCount), [=](size_t slice) mutable {
        auto overtakes = [&](size_t r, size_t l) -> bool { return compare(right[r], left[l]); };
        mergeSlice(leftCount, rightCount, slice * itemsPerThread, itemsPerThread, overtakes, take);
    });
}

// Stands for the values of a sort that has only keys.
struct NoValue {};
template <class Value> constexpr bool hasValues = !std::is_same<Value, NoValue>::value;
constexpr NoValue *noValues = nullptr;

// Merges neighbouring sorted runs of `width` elements, a power of two. One call makes `length` elements of the result.
template <class Key, class Value, class Compare> struct MergePass {
    Key *keys, *mergedKeys;
    Value *values, *mergedValues;
    size_t count, width, length;
    Compare compare;

    void operator()(size_t slice) {
        size_t start = slice * length, left = start & ~(2 * width - 1);
        size_t leftCount = lesser(width, count - left), right = left + leftCount;
        mergeSlice(
            leftCount, lesser(width, count - right), start - left, length,
            [&](size_t r, size_t l) -> bool { return compare(keys[right + r], keys[left + l]); },
            [&](size_t position, bool isRight, size_t index) {
                size_t from = (isRight ? right : left) + index;
                mergedKeys[left + position] = keys[from];
                if constexpr (hasValues<Value>) mergedValues[left + position] = values[from];
            });
    }

    void turnAround() {
        Key *oldKeys = keys;
        Value *oldValues = values;
        keys = mergedKeys, values = mergedValues;
        mergedKeys = oldKeys, mergedValues = oldValues;
    }
};

template <class Key, class Value, class Compare>
void sortByInsertion(size_t count, Key *keys, Value *values, Compare &compare) {
    for (size_t end = 1; end < count; end++) {
        for (size_t i = end; i > 0 && compare(keys[i], keys[i - 1]); i--) {
            ::cuda::std::swap(keys[i], keys[i - 1]);
            if constexpr (hasValues<Value>) ::cuda::std::swap(values[i], values[i - 1]);
        }
    }
}

template <class Executor, class Key, class Value, class Compare>
void sortArrays(Executor executor, size_t count, Key *keys, Value *values, Compare compare) {
    if constexpr (!Executor::isParallel) {
        // Threads that each sort a few elements of their own would exhaust the device's heap.
        if (count <= 64) return sortByInsertion(count, keys, values, compare);
    }
    size_t valueCount = hasValues<Value> ? count : 0;
    Temporary<Key, Executor> spareKeys(executor, count, keys);
    Temporary<Value, Executor> spareValues(executor, valueCount, values);
    MergePass<Key, Value, Compare> pass{keys, spareKeys.items, values, spareValues.items, count, 1, 0, compare};
    // Both arrays hold the input: start from the one that makes the last pass end in the caller's.
    for (size_t width = 1; width < count; width *= 2) pass.turnAround();
    for (; pass.width < count; pass.width *= 2, pass.turnAround()) {
        pass.length = Executor::isParallel ? lesser(2 * pass.width, 4 * itemsPerThread) : 2 * pass.width;
        forEachIndex(executor, groupsOf(pass.length, count), pass);
    }
}

// Calls use(array) with the elements of `items` in contiguous memory, and keeps what it changes.
template <class T, class Executor, class Items, class Use>
void withArray(Executor executor, size_t count, Items items, Use use) {
    if constexpr (std::is_pointer<Items>::value) {
        use(items);
    } else {
        Temporary<T, Executor> array(executor, count, items);
        use(array.items);
        assignEach(executor, count, array.items, items);
    }
}

template <class Executor, class Keys, class Values, class Compare>
void sortIterators(Executor executor, size_t count, Keys keys, Values values, Compare compare) {
    using Key = ValueOf<Keys>;
    using Value = ValueOf<Values>;
    withArray<Key>(executor, count, indexed(keys), [&](Key *keyArray) {
        withArray<Value>(executor, count, indexed(values),
                         [&](Value *valueArray) { sortArrays(executor, count, keyArray, valueArray, compare); });
    });
}
} // namespace __curun::parallel
#pragma clang force_cuda_host_device end
