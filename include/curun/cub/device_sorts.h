// Sorting a whole array, or each segment of one. All are stable merge sorts.
#pragma once

#include <curun/cub/dispatch.h>

namespace cub {
namespace detail {
// The arrays that a sort reads and writes, which may be the same.
template <class Key, class Value> struct SortArrays {
    const Key *keys;
    Key *sortedKeys;
    const Value *values;
    Value *sortedValues;
};

template <class Key, class Value>
cudaError_t radixSort(bool descending, SortArrays<Key, Value> arrays, CURUN_STORAGE, long long n, int beginBit,
                      int endBit, cudaStream_t stream) {
    size_t count = checkedCount(n);
    return dispatch(storage, bytes, stream, [&](Executor executor) {
        assignEach(executor, count, arrays.keys, arrays.sortedKeys);
        if (hasValues<Value>) assignEach(executor, count, arrays.values, arrays.sortedValues);
        sortArrays(executor, count, arrays.sortedKeys, arrays.sortedValues,
                   RadixOrder<Key>(descending, beginBit, endBit));
    });
}

// An item is marked with where its segment begins, so that one sort of everything leaves the segments in place.
template <class Key> struct Marked {
    size_t segment;
    Key key;
    bool isInSegment;
};

template <class Key, class Value, class Begins, class Ends>
cudaError_t sortSegments(bool descending, SortArrays<Key, Value> arrays, CURUN_STORAGE, long long n, long long segments,
                         Begins begins, Ends ends, int beginBit, int endBit, cudaStream_t stream) {
    size_t count = checkedCount(n);
    RadixOrder<Key> order(descending, beginBit, endBit);
    return dispatch(storage, bytes, stream, [&](Executor executor) {
        Temporary<Marked<Key>, Executor> markedKeys(executor, count);
        Temporary<Value, Executor> valueCopy(executor, hasValues<Value> ? count : 0, arrays.values);
        Marked<Key> *marked = markedKeys.items;
        Value *values = valueCopy.items;
        forEachIndex(executor, count, [=](size_t i) { marked[i] = {i, arrays.keys[i], false}; });
        forEachSegment(executor, checkedCount(segments), begins, ends,
                       [=](size_t, size_t begin, size_t end, size_t lane) {
                           for (size_t i = begin + lane; i < end; i += 32)
                               marked[i].segment = begin, marked[i].isInSegment = true;
                       });
        sortArrays(executor, count, marked, values, [=](const Marked<Key> &a, const Marked<Key> &b) {
            return a.segment == b.segment ? order(a.key, b.key) : a.segment < b.segment;
        });
        forEachIndex(executor, count, [=](size_t i) {
            if (!marked[i].isInSegment) return;
            arrays.sortedKeys[i] = marked[i].key;
            if (hasValues<Value>) arrays.sortedValues[i] = values[i];
        });
    });
}

} // namespace detail

// Defines the forms that every family of sorts has. The family defines CURUN_TYPES, its further template parameters;
// CURUN_PARAMETERS, those after the arrays; and CURUN_SORT(descending, arrays), its call.
#define CURUN_SORT_FORMS(Keys, Pairs, descending)                                                                      \
    template <class Key, class Value, CURUN_TYPES>                                                                     \
    static cudaError_t Pairs(CURUN_STORAGE, const Key *keys, Key *sortedKeys, const Value *values,                     \
                             Value *sortedValues, CURUN_PARAMETERS) {                                                  \
        detail::SortArrays<Key, Value> arrays{keys, sortedKeys, values, sortedValues};                                 \
        return CURUN_SORT(descending, arrays);                                                                         \
    }                                                                                                                  \
    template <class Key, class Value, CURUN_TYPES>                                                                     \
    static cudaError_t Pairs(CURUN_STORAGE, DoubleBuffer<Key> &keys, DoubleBuffer<Value> &values, CURUN_PARAMETERS) {  \
        detail::SortArrays<Key, Value> arrays{keys.Current(), keys.Current(), values.Current(), values.Current()};     \
        return CURUN_SORT(descending, arrays);                                                                         \
    }                                                                                                                  \
    template <class Key, CURUN_TYPES>                                                                                  \
    static cudaError_t Keys(CURUN_STORAGE, const Key *keys, Key *sortedKeys, CURUN_PARAMETERS) {                       \
        detail::SortArrays<Key, NullType> arrays{keys, sortedKeys, nullptr, nullptr};                                  \
        return CURUN_SORT(descending, arrays);                                                                         \
    }                                                                                                                  \
    template <class Key, CURUN_TYPES>                                                                                  \
    static cudaError_t Keys(CURUN_STORAGE, DoubleBuffer<Key> &keys, CURUN_PARAMETERS) {                                \
        detail::SortArrays<Key, NullType> arrays{keys.Current(), keys.Current(), nullptr, nullptr};                    \
        return CURUN_SORT(descending, arrays);                                                                         \
    }
#define CURUN_SORTS(Name)                                                                                              \
    CURUN_SORT_FORMS(Name##Keys, Name##Pairs, false) CURUN_SORT_FORMS(Name##KeysDescending, Name##PairsDescending, true)
#define CURUN_BITS int beginBit = 0, int endBit = 8 * sizeof(Key)
#define CURUN_SEGMENTS long long count, long long segments, Begins begins, Ends ends

#define CURUN_TYPES class Count
#define CURUN_PARAMETERS Count count, CURUN_BITS, cudaStream_t stream = 0
#define CURUN_SORT(...) detail::radixSort(__VA_ARGS__, storage, bytes, count, beginBit, endBit, stream)
struct DeviceRadixSort {
    CURUN_SORTS(Sort)
};
#undef CURUN_SORT
#undef CURUN_PARAMETERS
#undef CURUN_TYPES

#define CURUN_TYPES class Begins, class Ends
#define CURUN_PARAMETERS CURUN_SEGMENTS, CURUN_BITS, cudaStream_t stream = 0
#define CURUN_SORT(...)                                                                                                \
    detail::sortSegments(__VA_ARGS__, storage, bytes, count, segments, begins, ends, beginBit, endBit, stream)
struct DeviceSegmentedRadixSort {
    CURUN_SORTS(Sort)
};
#undef CURUN_SORT
#undef CURUN_PARAMETERS

#define CURUN_PARAMETERS CURUN_SEGMENTS, cudaStream_t stream = 0
#define CURUN_SORT(...)                                                                                                \
    detail::sortSegments(__VA_ARGS__, storage, bytes, count, segments, begins, ends, 0, 8 * sizeof(Key), stream)
struct DeviceSegmentedSort {
    CURUN_SORTS(Sort)
    CURUN_SORTS(StableSort)
};
#undef CURUN_SORT
#undef CURUN_PARAMETERS
#undef CURUN_TYPES
#undef CURUN_SEGMENTS
#undef CURUN_BITS
#undef CURUN_SORTS
#undef CURUN_SORT_FORMS

struct DeviceMergeSort {
    template <class KeysIn, class ValuesIn, class Keys, class Values, class Compare>
    static cudaError_t SortPairsCopy(CURUN_STORAGE, KeysIn keysIn, ValuesIn valuesIn, Keys keys, Values values,
                                     long long n, Compare compare, cudaStream_t stream = 0) {
        size_t count = detail::checkedCount(n);
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            detail::assignEach(executor, count, detail::indexed(keysIn), detail::indexed(keys));
            if (detail::hasValues<detail::ValueOf<Values>>)
                detail::assignEach(executor, count, detail::indexed(valuesIn), detail::indexed(values));
            detail::sortIterators(executor, count, keys, values, compare);
        });
    }

#define CURUN_MERGE_SORTS(Name)                                                                                        \
    template <class Keys, class Values, class Compare>                                                                 \
    static cudaError_t Name##Pairs(CURUN_STORAGE, Keys keys, Values values, long long count, Compare compare,          \
                                   cudaStream_t stream = 0) {                                                          \
        return SortPairsCopy(storage, bytes, keys, values, keys, values, count, compare, stream);                      \
    }                                                                                                                  \
    template <class In, class Keys, class Compare>                                                                     \
    static cudaError_t Name##KeysCopy(CURUN_STORAGE, In in, Keys keys, long long count, Compare compare,               \
                                      cudaStream_t stream = 0) {                                                       \
        return SortPairsCopy(storage, bytes, in, detail::noValues, keys, detail::noValues, count, compare, stream);    \
    }                                                                                                                  \
    template <class Keys, class Compare>                                                                               \
    static cudaError_t Name##Keys(CURUN_STORAGE, Keys keys, long long count, Compare compare,                          \
                                  cudaStream_t stream = 0) {                                                           \
        return Name##KeysCopy(storage, bytes, keys, keys, count, compare, stream);                                     \
    }
    CURUN_MERGE_SORTS(Sort)
    CURUN_MERGE_SORTS(StableSort)
#undef CURUN_MERGE_SORTS
};
} // namespace cub
