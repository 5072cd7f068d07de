// Set operations on sorted ranges, which may hold repeated elements.
#pragma once

#include <curun/thrust/sorting.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {
// The n-th of several equal elements is shared if the other range has an n-th one too. Shared ones come from the left.
enum SetParts : unsigned { onlyLeft = 1, onlyRight = 2, shared = 4 };

template <class Own, class Other> bool isShared(Own &own, size_t index, Other &other) {
    auto &&element = own.items[index];
    return index - own.lower_bound(element) < other.upper_bound(element) - other.lower_bound(element);
}

template <bool OnDevice, class Left, class Right, class Out>
size_t combineSets(Policy<OnDevice> policy, Left left, Right right, Out out, unsigned parts) {
    struct Source {
        size_t index;
        bool isRight, isKept;
    };
    size_t count = left.count + right.count;
    Temporary<Source, Policy<OnDevice>> merged(policy, count);
    Source *sources = merged.items;
    mergeIndices(policy, left.items, left.count, right.items, right.count, left.compare,
                 [=](size_t to, bool isRight, size_t from) mutable {
                     unsigned part = isRight ? (isShared(right, from, left) ? 0 : onlyRight)
                                             : (isShared(left, from, right) ? shared : onlyLeft);
                     sources[to] = {from, isRight, (part & parts) != 0};
                 });
    auto isKept = [=](size_t i) { return sources[i].isKept; };
    auto place = [=](size_t i, bool kept, size_t rank) {
        if (kept && sources[i].isRight)
            out[rank] = right.items[sources[i].index];
        else if (kept)
            out[rank] = left.items[sources[i].index];
    };
    return countOf(policy, count, [&](size_t *total) { rankIndices(policy, count, isKept, place, total); });
}
} // namespace detail

#define CURUN_SET_OPERATION(name, parts)                                                                               \
    template <bool OnDevice, class Left, class Right, class Out, class Compare = less<>>                               \
    Out name(detail::Policy<OnDevice> policy, Left first1, Left last1, Right first2, Right last2, Out result,          \
             Compare compare = {}) {                                                                                   \
        size_t count =                                                                                                 \
            detail::combineSets(policy, detail::sortedRange(first1, last1, compare),                                   \
                                detail::sortedRange(first2, last2, compare), detail::indexed(result), parts);          \
        return detail::advanced(result, count);                                                                        \
    }                                                                                                                  \
    CURUN_INFER_POLICY(name)

CURUN_SET_OPERATION(set_union, detail::onlyLeft | detail::onlyRight | detail::shared)
CURUN_SET_OPERATION(set_intersection, detail::shared)
CURUN_SET_OPERATION(set_difference, detail::onlyLeft)
CURUN_SET_OPERATION(set_symmetric_difference, detail::onlyLeft | detail::onlyRight)
#undef CURUN_SET_OPERATION

CURUN_MERGE_BY_KEY(set_union)
CURUN_MERGE_BY_KEY(set_difference)
CURUN_MERGE_BY_KEY(set_symmetric_difference)

template <bool OnDevice, class Keys1, class Keys2, class Values, class KeysOut, class ValuesOut, class Compare = less<>>
pair<KeysOut, ValuesOut> set_intersection_by_key(detail::Policy<OnDevice> policy, Keys1 first1, Keys1 last1,
                                                 Keys2 first2, Keys2 last2, Values values, KeysOut keysOut,
                                                 ValuesOut valuesOut, Compare compare = {}) {
    auto left = thrust::make_zip_iterator(first1, values);
    auto right = thrust::make_zip_iterator(first2, constant_iterator<detail::ValueOf<Values>>());
    auto out = thrust::make_zip_iterator(keysOut, valuesOut);
    size_t count = thrust::set_intersection(policy, left, left + (last1 - first1), right, right + (last2 - first2), out,
                                            detail::ByKey<Compare>{compare}) -
                   out;
    return {keysOut + count, valuesOut + count};
}
CURUN_INFER_POLICY(set_intersection_by_key)
} // namespace thrust
#pragma clang force_cuda_host_device end
