// Sorting, merging and binary searches.
#pragma once

#include <curun/parallel/sort.h>
#include <curun/thrust/scans.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
template <bool OnDevice, class Keys, class Values, class Compare = less<>>
void stable_sort_by_key(detail::Policy<OnDevice> policy, Keys first, Keys last, Values values, Compare compare = {}) {
    detail::sortIterators(policy, detail::lengthOf(first, last), first, values, compare);
}
CURUN_INFER_POLICY(stable_sort_by_key)

template <bool OnDevice, class Keys, class Compare = less<>>
void stable_sort(detail::Policy<OnDevice> policy, Keys first, Keys last, Compare compare = {}) {
    thrust::stable_sort_by_key(policy, first, last, detail::noValues, compare);
}
CURUN_INFER_POLICY(stable_sort)

template <class... Arguments> auto sort(Arguments... arguments) -> decltype(thrust::stable_sort(arguments...)) {
    thrust::stable_sort(arguments...);
}
template <class... Arguments> void sort_by_key(Arguments... arguments) { thrust::stable_sort_by_key(arguments...); }

template <bool OnDevice, class Left, class Right, class Out, class Compare = less<>>
Out merge(detail::Policy<OnDevice> policy, Left first1, Left last1, Right first2, Right last2, Out result,
          Compare compare = {}) {
    auto left = detail::indexed(first1);
    auto right = detail::indexed(first2);
    auto out = detail::indexed(result);
    size_t leftCount = detail::lengthOf(first1, last1), rightCount = detail::lengthOf(first2, last2);
    detail::mergeIndices(policy, left, leftCount, right, rightCount, compare,
                         [=](size_t to, bool isRight, size_t from) {
                             if (isRight)
                                 out[to] = right[from];
                             else
                                 out[to] = left[from];
                         });
    return detail::advanced(result, leftCount + rightCount);
}
CURUN_INFER_POLICY(merge)

namespace detail {
template <class Compare> struct ByKey {
    mutable Compare compare;
    template <class A, class B> bool operator()(const A &a, const B &b) const {
        return compare(thrust::get<0>(a), thrust::get<0>(b));
    }
};
} // namespace detail

// Defines `name##_by_key`, as `name` over keys zipped with their values.
#define CURUN_MERGE_BY_KEY(name)                                                                                       \
    template <bool OnDevice, class Keys1, class Keys2, class Values1, class Values2, class KeysOut, class ValuesOut,   \
              class Compare = less<>>                                                                                  \
    pair<KeysOut, ValuesOut> name##_by_key(detail::Policy<OnDevice> policy, Keys1 first1, Keys1 last1, Keys2 first2,   \
                                           Keys2 last2, Values1 values1, Values2 values2, KeysOut keysOut,             \
                                           ValuesOut valuesOut, Compare compare = {}) {                                \
        auto left = thrust::make_zip_iterator(first1, values1);                                                        \
        auto right = thrust::make_zip_iterator(first2, values2);                                                       \
        auto out = thrust::make_zip_iterator(keysOut, valuesOut);                                                      \
        size_t count = thrust::name(policy, left, left + (last1 - first1), right, right + (last2 - first2), out,       \
                                    detail::ByKey<Compare>{compare}) -                                                 \
                       out;                                                                                            \
        return {keysOut + count, valuesOut + count};                                                                   \
    }                                                                                                                  \
    CURUN_INFER_POLICY(name##_by_key)

CURUN_MERGE_BY_KEY(merge)

namespace detail {
template <class Items, class Compare> struct SortedRange {
    Items items;
    size_t count;
    Compare compare;

    template <class T> size_t lower_bound(const T &value) {
        return firstNotBefore(0, count, [&](size_t i) -> bool { return compare(items[i], value); });
    }
    template <class T> size_t upper_bound(const T &value) {
        return firstNotBefore(0, count, [&](size_t i) { return !compare(value, items[i]); });
    }
    template <class T> bool binary_search(const T &value) {
        size_t i = lower_bound(value);
        return i < count && !compare(value, items[i]);
    }
};
template <class In, class Compare> SortedRange<Indexed<In>, Compare> sortedRange(In first, In last, Compare compare) {
    return {indexed(first), lengthOf(first, last), compare};
}

// The result of one call of `compute`, made where the policy says.
template <bool OnDevice, class Compute> size_t computeOnce(Policy<OnDevice> policy, Compute compute) {
    return countOf(policy, 1, [&](size_t *result) {
        forEachIndex(policy, 1, [compute, result](size_t) mutable { *result = compute(); });
    });
}
} // namespace detail

// Defines a search for one value, whose `answer` is made from `found`, and for a range of values.
#define CURUN_SEARCH(name, Result, answer)                                                                             \
    template <bool OnDevice, class In, class T, class Compare = less<>>                                                \
    Result name(detail::Policy<OnDevice> policy, In first, In last, T value, Compare compare = {}) {                   \
        auto range = detail::sortedRange(first, last, compare);                                                        \
        detail::Plain<T> sought = value;                                                                               \
        size_t found = detail::computeOnce(policy, [=]() mutable { return range.name(sought); });                      \
        return answer;                                                                                                 \
    }                                                                                                                  \
    template <bool OnDevice, class In, class Values, class Out, class Compare = less<>>                                \
    Out name(detail::Policy<OnDevice> policy, In first, In last, Values firstValue, Values lastValue, Out result,      \
             Compare compare = {}) {                                                                                   \
        auto range = detail::sortedRange(first, last, compare);                                                        \
        return thrust::transform(policy, firstValue, lastValue, result,                                                \
                                 [=](const detail::ValueOf<Values> &value) mutable { return range.name(value); });     \
    }                                                                                                                  \
    CURUN_INFER_POLICY(name)

CURUN_SEARCH(lower_bound, In, detail::advanced(first, found))
CURUN_SEARCH(upper_bound, In, detail::advanced(first, found))
CURUN_SEARCH(binary_search, bool, found != 0)
#undef CURUN_SEARCH

template <bool OnDevice, class In, class T, class Compare = less<>>
pair<In, In> equal_range(detail::Policy<OnDevice> policy, In first, In last, T value, Compare compare = {}) {
    return {thrust::lower_bound(policy, first, last, value, compare),
            thrust::upper_bound(policy, first, last, value, compare)};
}
CURUN_INFER_POLICY(equal_range)
} // namespace thrust
#pragma clang force_cuda_host_device end
