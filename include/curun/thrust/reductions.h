// The algorithms that boil a range down to a value or a position.
#pragma once

#include <curun/parallel/reduce.h>
#include <curun/thrust/transformations.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {
template <class T, bool OnDevice, class Load, class Operator>
T fold(Policy<OnDevice> policy, size_t count, Load load, T initial, Operator combine) {
    if constexpr (OnDevice) {
        if (count == 0) return initial;
        Temporary<T, Policy<true>> result(policy, 1);
        T *place = result.items;
        // On the device the operator's result type holds the sum, even if the initial value's is narrower.
        using Sum = ResultOf<Operator, T &, ResultOf<Load, size_t> &>;
        reduceIndices<Sum>(policy, count, load, combine,
                           [=](Sum total) mutable { ::new ((void *)place) T(combine(initial, total)); });
        return policy.read(place);
    } else {
        for (size_t i = 0; i < count; i++) initial = combine(initial, load(i));
        return initial;
    }
}

// The first index that passes a test, or `count`.
template <bool OnDevice, class Test> size_t findIndex(Policy<OnDevice> policy, size_t count, Test test) {
    if constexpr (OnDevice) {
        return fold(policy, count, [=](size_t i) mutable { return test(i) ? i : count; }, count, minimum<size_t>());
    } else {
        size_t i = 0;
        while (i < count && !test(i)) i++;
        return i;
    }
}
} // namespace detail

template <bool OnDevice, class In, class Function, class T, class Operator>
detail::Plain<T> transform_reduce(detail::Policy<OnDevice> policy, In first, In last, Function function, T initial,
                                  Operator combine) {
    auto in = detail::indexed(first);
    return detail::fold<detail::Plain<T>>(
        policy, detail::lengthOf(first, last), [=](size_t i) mutable { return function(in[i]); }, initial, combine);
}
CURUN_INFER_POLICY(transform_reduce)

template <bool OnDevice, class In, class T = detail::ValueOf<In>, class Operator = plus<detail::Plain<T>>>
detail::Plain<T> reduce(detail::Policy<OnDevice> policy, In first, In last, T initial = T(), Operator combine = {}) {
    return thrust::transform_reduce(policy, first, last, identity<detail::ValueOf<In>>(), initial, combine);
}
CURUN_INFER_POLICY(reduce)

template <bool OnDevice, class Left, class Right, class T, class Add = plus<T>, class Multiply = multiplies<T>>
T inner_product(detail::Policy<OnDevice> policy, Left first, Left last, Right second, T initial, Add add = {},
                Multiply multiply = {}) {
    auto left = detail::indexed(first);
    auto right = detail::indexed(second);
    return detail::fold(
        policy, detail::lengthOf(first, last), [=](size_t i) mutable { return multiply(left[i], right[i]); }, initial,
        add);
}
CURUN_INFER_POLICY(inner_product)

template <bool OnDevice, class In, class Predicate>
iterator_difference_t<In> count_if(detail::Policy<OnDevice> policy, In first, In last, Predicate predicate) {
    auto in = detail::indexed(first);
    auto weigh = [=](size_t i) mutable -> size_t { return predicate(in[i]) ? 1 : 0; };
    return detail::fold(policy, detail::lengthOf(first, last), weigh, size_t(0), plus<size_t>());
}
CURUN_INFER_POLICY(count_if)

template <bool OnDevice, class In, class T>
iterator_difference_t<In> count(detail::Policy<OnDevice> policy, In first, In last, T value) {
    return thrust::count_if(policy, first, last, detail::equals(value));
}
CURUN_INFER_POLICY(count)

template <bool OnDevice, class In, class Compare = less<>>
In min_element(detail::Policy<OnDevice> policy, In first, In last, Compare compare = {}) {
    auto in = detail::indexed(first);
    size_t count = detail::lengthOf(first, last), best = 0;
    if constexpr (OnDevice) {
        if (count == 0) return last;
        using Candidate = detail::Candidate<detail::ValueOf<In>>;
        detail::Temporary<size_t, decltype(policy)> result(policy, 1);
        size_t *place = result.items;
        detail::reduceIndices<Candidate>(
            policy, count, [=](size_t i) { return Candidate{in[i], i}; }, detail::FirstBest<Compare>{compare},
            [=](const Candidate &winner) { *place = winner.index; });
        best = policy.read(place);
    } else {
        auto earlier = in;
        for (size_t i = 1; i < count; i++)
            if (compare(in[i], earlier[best])) best = i;
    }
    return detail::advanced(first, best);
}
CURUN_INFER_POLICY(min_element)

template <bool OnDevice, class In, class Compare = less<>>
In max_element(detail::Policy<OnDevice> policy, In first, In last, Compare compare = {}) {
    return thrust::min_element(policy, first, last, detail::Reversed<Compare>{compare});
}
CURUN_INFER_POLICY(max_element)

template <bool OnDevice, class In, class Compare = less<>>
pair<In, In> minmax_element(detail::Policy<OnDevice> policy, In first, In last, Compare compare = {}) {
    return {thrust::min_element(policy, first, last, compare), thrust::max_element(policy, first, last, compare)};
}
CURUN_INFER_POLICY(minmax_element)

template <bool OnDevice, class In, class Predicate>
In find_if(detail::Policy<OnDevice> policy, In first, In last, Predicate predicate) {
    auto in = detail::indexed(first);
    auto test = [=](size_t i) mutable -> bool { return predicate(in[i]); };
    return detail::advanced(first, detail::findIndex(policy, detail::lengthOf(first, last), test));
}
CURUN_INFER_POLICY(find_if)

template <bool OnDevice, class In, class Predicate>
In find_if_not(detail::Policy<OnDevice> policy, In first, In last, Predicate predicate) {
    return thrust::find_if(policy, first, last, thrust::not_fn(predicate));
}
CURUN_INFER_POLICY(find_if_not)

template <bool OnDevice, class In, class T> In find(detail::Policy<OnDevice> policy, In first, In last, T value) {
    return thrust::find_if(policy, first, last, detail::equals(value));
}
CURUN_INFER_POLICY(find)

template <bool OnDevice, class In, class Predicate>
bool any_of(detail::Policy<OnDevice> policy, In first, In last, Predicate predicate) {
    return thrust::find_if(policy, first, last, predicate) != last;
}
CURUN_INFER_POLICY(any_of)

template <bool OnDevice, class In, class Predicate>
bool none_of(detail::Policy<OnDevice> policy, In first, In last, Predicate predicate) {
    return !thrust::any_of(policy, first, last, predicate);
}
CURUN_INFER_POLICY(none_of)

template <bool OnDevice, class In, class Predicate>
bool all_of(detail::Policy<OnDevice> policy, In first, In last, Predicate predicate) {
    return thrust::find_if_not(policy, first, last, predicate) == last;
}
CURUN_INFER_POLICY(all_of)

template <bool OnDevice, class Left, class Right, class Equal = equal_to<>>
pair<Left, Right> mismatch(detail::Policy<OnDevice> policy, Left first, Left last, Right second, Equal equal = {}) {
    auto left = detail::indexed(first);
    auto right = detail::indexed(second);
    size_t index = detail::findIndex(policy, detail::lengthOf(first, last),
                                     [=](size_t i) mutable { return !equal(left[i], right[i]); });
    return {detail::advanced(first, index), detail::advanced(second, index)};
}
CURUN_INFER_POLICY(mismatch)

template <bool OnDevice, class Left, class Right, class Equal = equal_to<>>
bool equal(detail::Policy<OnDevice> policy, Left first, Left last, Right second, Equal areEqual = {}) {
    return thrust::mismatch(policy, first, last, second, areEqual).first == last;
}
CURUN_INFER_POLICY(equal)

template <bool OnDevice, class In, class Compare = less<>>
In is_sorted_until(detail::Policy<OnDevice> policy, In first, In last, Compare compare = {}) {
    if (first == last) return last;
    return thrust::mismatch(policy, thrust::next(first), last, first, thrust::not_fn(compare)).first;
}
CURUN_INFER_POLICY(is_sorted_until)

template <bool OnDevice, class In, class Compare = less<>>
bool is_sorted(detail::Policy<OnDevice> policy, In first, In last, Compare compare = {}) {
    return thrust::is_sorted_until(policy, first, last, compare) == last;
}
CURUN_INFER_POLICY(is_sorted)

template <bool OnDevice, class In, class Predicate>
In partition_point(detail::Policy<OnDevice> policy, In first, In last, Predicate predicate) {
    return thrust::find_if_not(policy, first, last, predicate);
}
CURUN_INFER_POLICY(partition_point)

template <bool OnDevice, class In, class Predicate>
bool is_partitioned(detail::Policy<OnDevice> policy, In first, In last, Predicate predicate) {
    return thrust::none_of(policy, thrust::find_if_not(policy, first, last, predicate), last, predicate);
}
CURUN_INFER_POLICY(is_partitioned)
} // namespace thrust
#pragma clang force_cuda_host_device end
