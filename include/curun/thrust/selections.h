// The algorithms that keep some elements of a range: copy_if, remove, unique and partition.
#pragma once

#include <curun/thrust/reductions.h>
#include <curun/thrust/scans.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {
template <class Stencil, class Predicate> struct Passes {
    Stencil stencil;
    Predicate predicate;
    bool operator()(size_t i) { return bool(predicate(stencil[i])); }
};
template <class Stencil, class Predicate>
Passes<Indexed<Stencil>, Predicate> passes(Stencil stencil, Predicate predicate) {
    return {indexed(stencil), predicate};
}

// Copies the elements whose index passes `test` to `accepted`, and the others to `rejected`. Returns how many passed.
template <bool OnDevice, class In, class Test, class Accepted, class Rejected = discard_iterator<>>
size_t split(Policy<OnDevice> policy, In first, size_t count, Test test, Accepted accepted, Rejected rejected = {}) {
    auto in = indexed(first);
    auto yes = indexed(accepted);
    auto no = indexed(rejected);
    auto place = [=](size_t i, bool isAccepted, size_t rank) {
        if (isAccepted)
            yes[rank] = in[i];
        else
            no[i - rank] = in[i];
    };
    return countOf(policy, count, [&](size_t *total) { rankIndices(policy, count, test, place, total); });
}

// The same within a range. The rejected elements follow the others if `KeepsAll`.
template <bool KeepsAll, bool OnDevice, class Items, class Test>
Items splitInPlace(Policy<OnDevice> policy, Items first, Items last, Test test) {
    size_t count = lengthOf(first, last);
    // `test` may read the range, so nothing is written to it until all are tested.
    Temporary<ValueOf<Items>, Policy<OnDevice>> accepted(policy, count, indexed(first));
    size_t kept;
    if constexpr (KeepsAll) {
        Temporary<ValueOf<Items>, Policy<OnDevice>> rejected(policy, count, accepted.items);
        kept = split(policy, first, count, test, accepted.items, rejected.items);
        assignEach(policy, count - kept, rejected.items, indexed(advanced(first, kept)));
    } else {
        kept = split(policy, first, count, test, accepted.items);
    }
    assignEach(policy, kept, accepted.items, indexed(first));
    return advanced(first, kept);
}
} // namespace detail

template <bool OnDevice, class In, class Stencil, class Out, class Predicate>
Out copy_if(detail::Policy<OnDevice> policy, In first, In last, Stencil stencil, Out result, Predicate predicate) {
    size_t count = detail::lengthOf(first, last);
    return detail::advanced(result, detail::split(policy, first, count, detail::passes(stencil, predicate), result));
}
template <bool OnDevice, class In, class Out, class Predicate>
Out copy_if(detail::Policy<OnDevice> policy, In first, In last, Out result, Predicate predicate) {
    return thrust::copy_if(policy, first, last, first, result, predicate);
}
CURUN_INFER_POLICY(copy_if)

template <bool OnDevice, class In, class Stencil, class Out, class Predicate>
Out remove_copy_if(detail::Policy<OnDevice> policy, In first, In last, Stencil stencil, Out result,
                   Predicate predicate) {
    return thrust::copy_if(policy, first, last, stencil, result, thrust::not_fn(predicate));
}
template <bool OnDevice, class In, class Out, class Predicate>
Out remove_copy_if(detail::Policy<OnDevice> policy, In first, In last, Out result, Predicate predicate) {
    return thrust::remove_copy_if(policy, first, last, first, result, predicate);
}
CURUN_INFER_POLICY(remove_copy_if)

template <bool OnDevice, class In, class Out, class T>
Out remove_copy(detail::Policy<OnDevice> policy, In first, In last, Out result, T value) {
    return thrust::remove_copy_if(policy, first, last, result, detail::equals(value));
}
CURUN_INFER_POLICY(remove_copy)

template <bool OnDevice, class Items, class Stencil, class Predicate>
Items remove_if(detail::Policy<OnDevice> policy, Items first, Items last, Stencil stencil, Predicate predicate) {
    return detail::splitInPlace<false>(policy, first, last, detail::passes(stencil, thrust::not_fn(predicate)));
}
template <bool OnDevice, class Items, class Predicate>
Items remove_if(detail::Policy<OnDevice> policy, Items first, Items last, Predicate predicate) {
    return thrust::remove_if(policy, first, last, first, predicate);
}
CURUN_INFER_POLICY(remove_if)

template <bool OnDevice, class Items, class T>
Items remove(detail::Policy<OnDevice> policy, Items first, Items last, T value) {
    return thrust::remove_if(policy, first, last, detail::equals(value));
}
CURUN_INFER_POLICY(remove)

template <bool OnDevice, class Items, class Equal = equal_to<>>
Items unique(detail::Policy<OnDevice> policy, Items first, Items last, Equal equal = {}) {
    return detail::splitInPlace<false>(policy, first, last, detail::startsRun(detail::indexed(first), equal));
}
CURUN_INFER_POLICY(unique)

template <bool OnDevice, class In, class Out, class Equal = equal_to<>>
Out unique_copy(detail::Policy<OnDevice> policy, In first, In last, Out result, Equal equal = {}) {
    auto starts = detail::startsRun(detail::indexed(first), equal);
    return detail::advanced(result, detail::split(policy, first, detail::lengthOf(first, last), starts, result));
}
CURUN_INFER_POLICY(unique_copy)

template <bool OnDevice, class In, class Equal = equal_to<>>
iterator_difference_t<In> unique_count(detail::Policy<OnDevice> policy, In first, In last, Equal equal = {}) {
    return detail::fold(policy, detail::lengthOf(first, last), detail::startsRun(detail::indexed(first), equal),
                        size_t(0), plus<size_t>());
}
CURUN_INFER_POLICY(unique_count)

template <bool OnDevice, class Keys, class Values, class Equal = equal_to<>>
pair<Keys, Values> unique_by_key(detail::Policy<OnDevice> policy, Keys first, Keys last, Values values,
                                 Equal equal = {}) {
    auto both = thrust::make_zip_iterator(first, values);
    auto starts = detail::startsRun(detail::indexed(first), equal);
    size_t kept = detail::splitInPlace<false>(policy, both, both + detail::lengthOf(first, last), starts) - both;
    return {detail::advanced(first, kept), detail::advanced(values, kept)};
}
CURUN_INFER_POLICY(unique_by_key)

template <bool OnDevice, class Keys, class Values, class KeysOut, class ValuesOut, class Equal = equal_to<>>
pair<KeysOut, ValuesOut> unique_by_key_copy(detail::Policy<OnDevice> policy, Keys first, Keys last, Values values,
                                            KeysOut keysOut, ValuesOut valuesOut, Equal equal = {}) {
    size_t kept =
        detail::split(policy, thrust::make_zip_iterator(first, values), detail::lengthOf(first, last),
                      detail::startsRun(detail::indexed(first), equal), thrust::make_zip_iterator(keysOut, valuesOut));
    return {detail::advanced(keysOut, kept), detail::advanced(valuesOut, kept)};
}
CURUN_INFER_POLICY(unique_by_key_copy)

template <bool OnDevice, class Items, class Stencil, class Predicate>
Items stable_partition(detail::Policy<OnDevice> policy, Items first, Items last, Stencil stencil, Predicate predicate) {
    return detail::splitInPlace<true>(policy, first, last, detail::passes(stencil, predicate));
}
template <bool OnDevice, class Items, class Predicate>
Items stable_partition(detail::Policy<OnDevice> policy, Items first, Items last, Predicate predicate) {
    return thrust::stable_partition(policy, first, last, first, predicate);
}
CURUN_INFER_POLICY(stable_partition)

// The order within the parts is unspecified, but programs print it, so it is Thrust's: on the device the second part
// is reversed, and on the host each accepted element is swapped forward.
template <bool OnDevice, class Items, class Stencil, class Predicate>
Items partition(detail::Policy<OnDevice> policy, Items first, Items last, Stencil stencil, Predicate predicate) {
    if constexpr (OnDevice) {
        Items middle = thrust::stable_partition(policy, first, last, stencil, predicate);
        thrust::reverse(policy, middle, last);
        return middle;
    } else {
        Items middle = first;
        for (; first != last; ++first, ++stencil)
            if (predicate(detail::indexed(stencil)[0])) ::cuda::std::swap(*middle++, *first);
        return middle;
    }
}
template <bool OnDevice, class Items, class Predicate>
Items partition(detail::Policy<OnDevice> policy, Items first, Items last, Predicate predicate) {
    return thrust::partition(policy, first, last, first, predicate);
}
CURUN_INFER_POLICY(partition)

template <bool OnDevice, class In, class Stencil, class Accepted, class Rejected, class Predicate>
pair<Accepted, Rejected> partition_copy(detail::Policy<OnDevice> policy, In first, In last, Stencil stencil,
                                        Accepted accepted, Rejected rejected, Predicate predicate) {
    size_t count = detail::lengthOf(first, last);
    size_t kept = detail::split(policy, first, count, detail::passes(stencil, predicate), accepted, rejected);
    return {detail::advanced(accepted, kept), detail::advanced(rejected, count - kept)};
}
template <bool OnDevice, class In, class Accepted, class Rejected, class Predicate>
pair<Accepted, Rejected> partition_copy(detail::Policy<OnDevice> policy, In first, In last, Accepted accepted,
                                        Rejected rejected, Predicate predicate) {
    return thrust::partition_copy(policy, first, last, first, accepted, rejected, predicate);
}
CURUN_INFER_POLICY(partition_copy)

template <class... Arguments>
auto stable_partition_copy(Arguments... arguments) -> decltype(thrust::partition_copy(arguments...)) {
    return thrust::partition_copy(arguments...);
}
} // namespace thrust
#pragma clang force_cuda_host_device end
