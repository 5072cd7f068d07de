// Prefix sums, plain and by key, and reduce_by_key.
#pragma once

#include <curun/parallel/scan.h>
#include <curun/thrust/transformations.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {
// Runs produce(total), which stores a count to the memory of the policy's system, and returns that count.
template <bool OnDevice, class Produce> size_t countOf(Policy<OnDevice> policy, size_t inputs, Produce produce) {
    if (inputs == 0) return 0;
    if constexpr (OnDevice) {
        Temporary<size_t, Policy<true>> total(policy, 1);
        produce(total.items);
        return policy.read(total.items);
    } else {
        size_t total;
        produce(&total);
        return total;
    }
}
} // namespace detail

template <bool OnDevice, class In, class Out, class Operator = plus<>>
Out inclusive_scan(detail::Policy<OnDevice> policy, In first, In last, Out result, Operator combine = {}) {
    size_t count = detail::lengthOf(first, last);
    detail::scanInclusively<detail::ValueOf<In>>(policy, count, detail::indexed(first), detail::indexed(result),
                                                 combine);
    return detail::advanced(result, count);
}
template <bool OnDevice, class In, class Out, class T, class Operator>
Out inclusive_scan(detail::Policy<OnDevice> policy, In first, In last, Out result, T initial, Operator combine) {
    size_t count = detail::lengthOf(first, last);
    detail::scanFrom<true, detail::ResultOf<Operator, T &, detail::ValueOf<In> &>>(
        policy, count, detail::indexed(first), detail::indexed(result), initial, combine);
    return detail::advanced(result, count);
}
CURUN_INFER_POLICY(inclusive_scan)

template <bool OnDevice, class In, class Out, class T = detail::ValueOf<In>, class Operator = plus<>>
Out exclusive_scan(detail::Policy<OnDevice> policy, In first, In last, Out result, T initial = T(),
                   Operator combine = {}) {
    size_t count = detail::lengthOf(first, last);
    detail::scanFrom<false, detail::Plain<T>>(policy, count, detail::indexed(first), detail::indexed(result), initial,
                                              combine);
    return detail::advanced(result, count);
}
CURUN_INFER_POLICY(exclusive_scan)

template <bool OnDevice, class In, class Out, class Function, class... Rest>
Out transform_inclusive_scan(detail::Policy<OnDevice> policy, In first, In last, Out result, Function function,
                             Rest... rest) {
    return thrust::inclusive_scan(policy, thrust::make_transform_iterator(first, function),
                                  thrust::make_transform_iterator(last, function), result, rest...);
}
CURUN_INFER_POLICY(transform_inclusive_scan)

template <bool OnDevice, class In, class Out, class Function, class T, class Operator>
Out transform_exclusive_scan(detail::Policy<OnDevice> policy, In first, In last, Out result, Function function,
                             T initial, Operator combine) {
    return thrust::exclusive_scan(policy, thrust::make_transform_iterator(first, function),
                                  thrust::make_transform_iterator(last, function), result, initial, combine);
}
CURUN_INFER_POLICY(transform_exclusive_scan)

template <bool OnDevice, class Keys, class In, class Out, class Equal = equal_to<>, class Operator = plus<>>
Out inclusive_scan_by_key(detail::Policy<OnDevice> policy, Keys first, Keys last, In values, Out result,
                          Equal equal = {}, Operator combine = {}) {
    size_t count = detail::lengthOf(first, last);
    detail::scanRunsInclusively<detail::ValueOf<In>>(policy, count, detail::startsRun(detail::indexed(first), equal),
                                                     detail::indexed(values), detail::indexed(result), combine);
    return detail::advanced(result, count);
}
CURUN_INFER_POLICY(inclusive_scan_by_key)

template <bool OnDevice, class Keys, class In, class Out, class T = detail::ValueOf<In>, class Equal = equal_to<>,
          class Operator = plus<>>
Out exclusive_scan_by_key(detail::Policy<OnDevice> policy, Keys first, Keys last, In values, Out result,
                          T initial = T(), Equal equal = {}, Operator combine = {}) {
    size_t count = detail::lengthOf(first, last);
    detail::scanRunsExclusively(policy, count, detail::startsRun(detail::indexed(first), equal),
                                detail::indexed(values), detail::indexed(result), initial, combine);
    return detail::advanced(result, count);
}
CURUN_INFER_POLICY(exclusive_scan_by_key)

namespace detail {
template <bool OnDevice, class Key, class Value, class KeysOut, class ValuesOut, class Equal, class Operator>
size_t reduceArraysByKey(Policy<OnDevice> policy, size_t count, Key *keys, Value *values, KeysOut keysOut,
                         ValuesOut valuesOut, Equal equal, Operator combine) {
    auto load = [=](size_t i) { return values[i]; };
    auto emit = [=](size_t run, size_t start, const Value &total) {
        keysOut[run] = keys[start];
        valuesOut[run] = total;
    };
    return countOf(policy, count, [&](size_t *total) {
        reduceRuns<Value>(policy, count, startsRun(keys, equal), load, combine, emit, total);
    });
}
} // namespace detail

template <bool OnDevice, class Keys, class Values, class KeysOut, class ValuesOut, class Equal = equal_to<>,
          class Operator = plus<>>
pair<KeysOut, ValuesOut> reduce_by_key(detail::Policy<OnDevice> policy, Keys first, Keys last, Values values,
                                       KeysOut keysOut, ValuesOut valuesOut, Equal equal = {}, Operator combine = {}) {
    size_t count = detail::lengthOf(first, last);
    // Programs reduce in place, which Thrust doesn't promise but a GPU lets pass.
    detail::Temporary<detail::ValueOf<Keys>, decltype(policy)> keyCopy(policy, count, detail::indexed(first));
    detail::Temporary<detail::ValueOf<Values>, decltype(policy)> valueCopy(policy, count, detail::indexed(values));
    size_t runs = detail::reduceArraysByKey(policy, count, keyCopy.items, valueCopy.items, detail::indexed(keysOut),
                                            detail::indexed(valuesOut), equal, combine);
    return {detail::advanced(keysOut, runs), detail::advanced(valuesOut, runs)};
}
CURUN_INFER_POLICY(reduce_by_key)
} // namespace thrust
#pragma clang force_cuda_host_device end
