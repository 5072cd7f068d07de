// The algorithms that treat each element by itself.
#pragma once

#include <curun/thrust/copy.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {
// A value given as `vector[i]` is read before the algorithm starts.
template <class T> using Plain = typename Proxy<T>::Value;

template <class T> struct Equals {
    T value;
    template <class Element> bool operator()(const Element &element) const { return element == value; }
};
template <class T> Equals<Plain<T>> equals(const T &value) { return {value}; }

template <class T> struct Always {
    T value;
    template <class... Ignored> T operator()(const Ignored &...) const { return value; }
};
template <class T> Always<Plain<T>> always(const T &value) { return {value}; }
} // namespace detail

template <bool OnDevice, class In, class Count, class Function>
In for_each_n(detail::Policy<OnDevice> policy, In first, Count n, Function function) {
    auto in = detail::indexed(first);
    size_t count = detail::checkedCount(n);
    detail::forEachIndex(policy, count, [=](size_t i) mutable { function(in[i]); });
    return detail::advanced(first, count);
}
CURUN_INFER_POLICY(for_each_n)

template <bool OnDevice, class In, class Function>
In for_each(detail::Policy<OnDevice> policy, In first, In last, Function function) {
    return thrust::for_each_n(policy, first, detail::lengthOf(first, last), function);
}
CURUN_INFER_POLICY(for_each)

template <bool OnDevice, class In, class Out, class Function>
Out transform(detail::Policy<OnDevice> policy, In first, In last, Out result, Function function) {
    auto in = detail::indexed(first);
    auto out = detail::indexed(result);
    size_t count = detail::lengthOf(first, last);
    detail::forEachIndex(policy, count, [=](size_t i) mutable { out[i] = function(in[i]); });
    return detail::advanced(result, count);
}
template <bool OnDevice, class Left, class Right, class Out, class Function>
Out transform(detail::Policy<OnDevice> policy, Left first, Left last, Right second, Out result, Function function) {
    auto left = detail::indexed(first);
    auto right = detail::indexed(second);
    auto out = detail::indexed(result);
    size_t count = detail::lengthOf(first, last);
    detail::forEachIndex(policy, count, [=](size_t i) mutable { out[i] = function(left[i], right[i]); });
    return detail::advanced(result, count);
}
CURUN_INFER_POLICY(transform)

template <bool OnDevice, class In, class Stencil, class Out, class Function, class Predicate>
Out transform_if(detail::Policy<OnDevice> policy, In first, In last, Stencil stencil, Out result, Function function,
                 Predicate predicate) {
    auto in = detail::indexed(first);
    auto tested = detail::indexed(stencil);
    auto out = detail::indexed(result);
    size_t count = detail::lengthOf(first, last);
    detail::forEachIndex(policy, count, [=](size_t i) mutable {
        if (predicate(tested[i])) out[i] = function(in[i]);
    });
    return detail::advanced(result, count);
}
template <bool OnDevice, class In, class Out, class Function, class Predicate>
Out transform_if(detail::Policy<OnDevice> policy, In first, In last, Out result, Function function,
                 Predicate predicate) {
    return thrust::transform_if(policy, first, last, first, result, function, predicate);
}
template <bool OnDevice, class Left, class Right, class Stencil, class Out, class Function, class Predicate>
Out transform_if(detail::Policy<OnDevice> policy, Left first, Left last, Right second, Stencil stencil, Out result,
                 Function function, Predicate predicate) {
    auto both = thrust::make_zip_iterator(first, second);
    return thrust::transform_if(policy, both, both + detail::lengthOf(first, last), stencil, result,
                                thrust::make_zip_function(function), predicate);
}
CURUN_INFER_POLICY(transform_if)

template <bool OnDevice, class Out, class Count, class Generator>
Out generate_n(detail::Policy<OnDevice> policy, Out first, Count n, Generator generator) {
    auto out = detail::indexed(first);
    size_t count = detail::checkedCount(n);
    detail::forEachIndex(policy, count, [=](size_t i) mutable { out[i] = generator(); });
    return detail::advanced(first, count);
}
CURUN_INFER_POLICY(generate_n)

template <bool OnDevice, class Out, class Generator>
void generate(detail::Policy<OnDevice> policy, Out first, Out last, Generator generator) {
    thrust::generate_n(policy, first, detail::lengthOf(first, last), generator);
}
CURUN_INFER_POLICY(generate)

template <bool OnDevice, class Out, class Count, class T>
Out fill_n(detail::Policy<OnDevice> policy, Out first, Count n, T value) {
    return thrust::generate_n(policy, first, detail::checkedCount(n), detail::always(value));
}
CURUN_INFER_POLICY(fill_n)

template <bool OnDevice, class Out, class T> void fill(detail::Policy<OnDevice> policy, Out first, Out last, T value) {
    thrust::generate(policy, first, last, detail::always(value));
}
CURUN_INFER_POLICY(fill)

template <bool OnDevice, class Out, class Function>
void tabulate(detail::Policy<OnDevice> policy, Out first, Out last, Function function) {
    auto out = detail::indexed(first);
    detail::forEachIndex(policy, detail::lengthOf(first, last),
                         [=](size_t i) mutable { out[i] = function(iterator_difference_t<Out>(i)); });
}
CURUN_INFER_POLICY(tabulate)

template <bool OnDevice, class Out, class T = detail::ValueOf<Out>>
void sequence(detail::Policy<OnDevice> policy, Out first, Out last, T initial = T(0), T step = T(1)) {
    auto out = detail::indexed(first);
    detail::forEachIndex(policy, detail::lengthOf(first, last), [=](size_t i) {
        if constexpr (std::is_arithmetic<T>::value)
            out[i] = initial + step * T(i);
        else
            out[i] = initial + step * i;
    });
}
CURUN_INFER_POLICY(sequence)

template <bool OnDevice, class Items, class Stencil, class Predicate, class T>
void replace_if(detail::Policy<OnDevice> policy, Items first, Items last, Stencil stencil, Predicate predicate,
                T value) {
    thrust::transform_if(policy, first, last, stencil, first, detail::always(value), predicate);
}
template <bool OnDevice, class Items, class Predicate, class T>
void replace_if(detail::Policy<OnDevice> policy, Items first, Items last, Predicate predicate, T value) {
    thrust::replace_if(policy, first, last, first, predicate, value);
}
CURUN_INFER_POLICY(replace_if)

template <bool OnDevice, class Items, class T>
void replace(detail::Policy<OnDevice> policy, Items first, Items last, T old, T value) {
    thrust::replace_if(policy, first, last, detail::equals(old), value);
}
CURUN_INFER_POLICY(replace)

template <bool OnDevice, class In, class Stencil, class Out, class Predicate, class T>
Out replace_copy_if(detail::Policy<OnDevice> policy, In first, In last, Stencil stencil, Out result,
                    Predicate predicate, T value) {
    auto in = detail::indexed(first);
    auto tested = detail::indexed(stencil);
    auto out = detail::indexed(result);
    detail::Plain<T> replacement = value;
    size_t count = detail::lengthOf(first, last);
    detail::forEachIndex(policy, count, [=](size_t i) mutable {
        if (predicate(tested[i]))
            out[i] = replacement;
        else
            out[i] = in[i];
    });
    return detail::advanced(result, count);
}
template <bool OnDevice, class In, class Out, class Predicate, class T>
Out replace_copy_if(detail::Policy<OnDevice> policy, In first, In last, Out result, Predicate predicate, T value) {
    return thrust::replace_copy_if(policy, first, last, first, result, predicate, value);
}
CURUN_INFER_POLICY(replace_copy_if)

template <bool OnDevice, class In, class Out, class T>
Out replace_copy(detail::Policy<OnDevice> policy, In first, In last, Out result, T old, T value) {
    return thrust::replace_copy_if(policy, first, last, result, detail::equals(old), value);
}
CURUN_INFER_POLICY(replace_copy)

template <bool OnDevice, class In, class Out, class Operator = minus<detail::ValueOf<In>>>
Out adjacent_difference(detail::Policy<OnDevice> policy, In first, In last, Out result, Operator subtract = {}) {
    size_t count = detail::lengthOf(first, last);
    // The result may overwrite the input.
    detail::Temporary<detail::ValueOf<In>, decltype(policy)> original(policy, count, detail::indexed(first));
    auto in = original.items;
    auto out = detail::indexed(result);
    detail::forEachIndex(policy, count, [=](size_t i) mutable {
        if (i == 0)
            out[i] = in[i];
        else
            out[i] = subtract(in[i], in[i - 1]);
    });
    return detail::advanced(result, count);
}
CURUN_INFER_POLICY(adjacent_difference)

template <bool OnDevice, class Left, class Right>
Right swap_ranges(detail::Policy<OnDevice> policy, Left first, Left last, Right second) {
    auto left = detail::indexed(first);
    auto right = detail::indexed(second);
    size_t count = detail::lengthOf(first, last);
    detail::forEachIndex(policy, count, [=](size_t i) { ::cuda::std::swap(left[i], right[i]); });
    return detail::advanced(second, count);
}
CURUN_INFER_POLICY(swap_ranges)

template <bool OnDevice, class Items> void reverse(detail::Policy<OnDevice> policy, Items first, Items last) {
    Items middle = detail::advanced(first, detail::lengthOf(first, last) / 2);
    thrust::swap_ranges(policy, first, middle, thrust::make_reverse_iterator(last));
}
CURUN_INFER_POLICY(reverse)

template <bool OnDevice, class In, class Out>
Out reverse_copy(detail::Policy<OnDevice> policy, In first, In last, Out result) {
    return thrust::copy(policy, thrust::make_reverse_iterator(last), thrust::make_reverse_iterator(first), result);
}
CURUN_INFER_POLICY(reverse_copy)

template <bool OnDevice, class Map, class In, class Out>
Out gather(detail::Policy<OnDevice> policy, Map first, Map last, In input, Out result) {
    return thrust::copy_n(policy, thrust::make_permutation_iterator(input, first), detail::lengthOf(first, last),
                          result);
}
CURUN_INFER_POLICY(gather)

template <bool OnDevice, class Map, class Stencil, class In, class Out, class Predicate = identity<>>
Out gather_if(detail::Policy<OnDevice> policy, Map first, Map last, Stencil stencil, In input, Out result,
              Predicate predicate = {}) {
    return thrust::transform_if(policy, thrust::make_permutation_iterator(input, first),
                                thrust::make_permutation_iterator(input, last), stencil, result, identity<>(),
                                predicate);
}
CURUN_INFER_POLICY(gather_if)

template <bool OnDevice, class In, class Map, class Out>
void scatter(detail::Policy<OnDevice> policy, In first, In last, Map map, Out result) {
    thrust::copy(policy, first, last, thrust::make_permutation_iterator(result, map));
}
CURUN_INFER_POLICY(scatter)

template <bool OnDevice, class In, class Map, class Stencil, class Out, class Predicate = identity<>>
void scatter_if(detail::Policy<OnDevice> policy, In first, In last, Map map, Stencil stencil, Out result,
                Predicate predicate = {}) {
    thrust::transform_if(policy, first, last, stencil, thrust::make_permutation_iterator(result, map), identity<>(),
                         predicate);
}
CURUN_INFER_POLICY(scatter_if)
} // namespace thrust
#pragma clang force_cuda_host_device end
