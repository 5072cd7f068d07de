// Copying, within a system and between the host and the device.
#pragma once

#include <curun/thrust/functional.h>
#include <curun/thrust/pointers.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {
template <class Iterator, bool OnDevice>
constexpr bool isOutOfReach = std::is_same<SystemOf<Iterator>, Policy<!OnDevice>>::value;

// Constructs `count` elements in `destination`'s memory, from an iterator of either system.
template <bool OnDevice, class In, class T>
void constructRange(Policy<OnDevice> destination, In first, size_t count, T *to) {
    if constexpr (!isOutOfReach<In, OnDevice>) {
        constructEach(destination, count, indexed(first), to);
    } else if constexpr (areLikeArrays<Indexed<In>, T *>) {
        Policy<true>().copyBytes(to, indexed(first), count * sizeof(T));
    } else {
        Temporary<T, Policy<!OnDevice>> staged({}, count, indexed(first));
        Policy<true>().copyBytes(to, staged.items, count * sizeof(T));
    }
}

template <class In, class Out> void copyBetweenSystems(In first, size_t count, Out result) {
    using Destination = SystemOf<Out>;
    if constexpr (std::is_pointer<Indexed<Out>>::value) {
        constructRange(Destination(), first, count, indexed(result));
    } else {
        Temporary<ValueOf<In>, Destination> arrived({}, count);
        constructRange(Destination(), first, count, arrived.items);
        assignEach(Destination(), count, arrived.items, indexed(result));
    }
}
} // namespace detail

template <bool OnDevice, class In, class Count, class Out>
Out copy_n(detail::Policy<OnDevice> policy, In first, Count n, Out result) {
    size_t count = detail::checkedCount(n);
    detail::assignEach(policy, count, detail::indexed(first), detail::indexed(result));
    return detail::advanced(result, count);
}

template <class In, class Count, class Out> Out copy_n(In first, Count n, Out result) {
    if constexpr (detail::involves<host_system_tag, In, Out> && detail::involves<device_system_tag, In, Out>) {
        size_t count = detail::checkedCount(n);
        detail::copyBetweenSystems(first, count, result);
        return detail::advanced(result, count);
    } else {
        return thrust::copy_n(detail::PolicyFor<In, Out>(), first, n, result);
    }
}

template <bool OnDevice, class In, class Out> Out copy(detail::Policy<OnDevice> policy, In first, In last, Out result) {
    return thrust::copy_n(policy, first, detail::lengthOf(first, last), result);
}

template <class In, class Out> Out copy(In first, In last, Out result) {
    if constexpr (std::is_same<detail::CategoryOf<In>, std::input_iterator_tag>::value) {
        // Counting a stream's elements would use them up.
        for (; first != last; ++first, ++result) *result = *first;
        return result;
    } else {
        return thrust::copy_n(first, detail::lengthOf(first, last), result);
    }
}

template <bool OnDevice, class In, class Count, class Out>
Out uninitialized_copy_n(detail::Policy<OnDevice> policy, In first, Count n, Out result) {
    size_t count = detail::checkedCount(n);
    detail::constructEach(policy, count, detail::indexed(first), detail::indexed(result));
    return result + count;
}
template <class In, class Count, class Out> Out uninitialized_copy_n(In first, Count n, Out result) {
    size_t count = detail::checkedCount(n);
    detail::constructRange(detail::PolicyFor<Out>(), first, count, detail::indexed(result));
    return result + count;
}

template <bool OnDevice, class In, class Out>
Out uninitialized_copy(detail::Policy<OnDevice> policy, In first, In last, Out result) {
    return thrust::uninitialized_copy_n(policy, first, detail::lengthOf(first, last), result);
}
template <class In, class Out> Out uninitialized_copy(In first, In last, Out result) {
    return thrust::uninitialized_copy_n(first, detail::lengthOf(first, last), result);
}

template <bool OnDevice, class Out, class Count, class T>
Out uninitialized_fill_n(detail::Policy<OnDevice> policy, Out first, Count n, const T &value) {
    return thrust::uninitialized_copy_n(policy, constant_iterator<detail::ValueOf<Out>>(value), n, first);
}
CURUN_INFER_POLICY(uninitialized_fill_n)

template <bool OnDevice, class Out, class T>
void uninitialized_fill(detail::Policy<OnDevice> policy, Out first, Out last, const T &value) {
    thrust::uninitialized_fill_n(policy, first, last - first, value);
}
CURUN_INFER_POLICY(uninitialized_fill)
} // namespace thrust
#pragma clang force_cuda_host_device end
