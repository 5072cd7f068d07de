// The fancy iterators.
#pragma once

#include <cuda/std/tuple>
#include <curun/thrust/facade.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
using ::cuda::std::get;
using ::cuda::std::make_pair;
using ::cuda::std::make_tuple;
using ::cuda::std::pair;
using ::cuda::std::swap;
using ::cuda::std::tie;
using ::cuda::std::tuple;
using std::tuple_element;
using std::tuple_size;

namespace detail {
// Wide enough for the distance between any two values.
template <class T>
using CountDifference = If<(sizeof(T) > sizeof(int) || std::is_unsigned<T>::value), long long, ptrdiff_t>;

// Keeps an iterator assignable when its function is a lambda, which is not.
template <class Function> struct Assignable {
    mutable Function function;
    Assignable() = default;
    Assignable(const Function &function) : function(function) {}
    Assignable(const Assignable &) = default;
    Assignable &operator=(const Assignable &other) {
        if (this == &other) return *this;
        this->~Assignable();
        return *::new ((void *)this) Assignable(other);
    }
};

struct Discarded {
    Discarded() = default;
    template <class T> Discarded(const T &) {}
};
} // namespace detail

template <class T, class System = use_default, class Traversal = use_default, class Difference = use_default>
class counting_iterator
    : public detail::Positioned<counting_iterator<T, System, Traversal, Difference>, detail::Decay<T>, T,
                                detail::OrDefault<System, any_system_tag>, detail::Decay<T>,
                                detail::OrDefault<Difference, detail::CountDifference<T>>> {
    friend class iterator_core_access;
    detail::Decay<T> dereference() const { return this->base(); }

public:
    counting_iterator() = default;
    constexpr explicit counting_iterator(T first) : counting_iterator::Positioned(first) {}
    template <class OtherSystem>
    counting_iterator(const counting_iterator<T, OtherSystem, Traversal, Difference> &other)
        : counting_iterator::Positioned(other.base()) {}
};
template <class T> counting_iterator<T> make_counting_iterator(T first) { return counting_iterator<T>(first); }

template <class T, class Index = use_default, class System = use_default>
class constant_iterator : public detail::Positioned<constant_iterator<T, Index, System>, ptrdiff_t, T,
                                                    detail::OrDefault<System, any_system_tag>, T> {
    friend class iterator_core_access;
    T constant;
    T dereference() const { return constant; }

public:
    constant_iterator() : constant() {}
    constant_iterator(const T &value, ptrdiff_t index = 0) : constant_iterator::Positioned(index), constant(value) {}
    const T &value() const { return constant; }
};
template <class T> constant_iterator<T> make_constant_iterator(T value, ptrdiff_t index = 0) { return {value, index}; }

template <class System = use_default>
class discard_iterator : public detail::Positioned<discard_iterator<System>, ptrdiff_t, detail::Discarded,
                                                   detail::OrDefault<System, any_system_tag>, detail::Discarded> {
    friend class iterator_core_access;
    detail::Discarded dereference() const { return {}; }

public:
    discard_iterator(ptrdiff_t index = 0) : discard_iterator::Positioned(index) {}
};
inline discard_iterator<> make_discard_iterator(ptrdiff_t index = 0) { return {index}; }

namespace detail {
template <class Function, class Iterator, class Reference>
using Transformed = OrDefault<Reference, ResultOf<Function, ValueOf<Iterator> &>>;
}

template <class Function, class Iterator, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public iterator_adaptor<
          transform_iterator<Function, Iterator, Reference, Value>, Iterator,
          detail::OrDefault<Value, detail::Decay<detail::Transformed<Function, Iterator, Reference>>>, use_default,
          use_default, detail::Transformed<Function, Iterator, Reference>> {
    friend class iterator_core_access;
    detail::Assignable<Function> held;

    typename transform_iterator::reference dereference() const {
        // A proxy is read into a value first, so that templated functors see the element's own type.
        using Element = decltype(*this->base());
        detail::If<std::is_reference<Element>::value, Element, detail::ValueOf<Iterator>> element = *this->base();
        return held.function(element);
    }

public:
    transform_iterator() = default;
    transform_iterator(Iterator base, Function function) : transform_iterator::iterator_adaptor(base), held(function) {}
    explicit transform_iterator(Iterator base) : transform_iterator(base, Function()) {}
    template <class From>
    transform_iterator(const transform_iterator<Function, From, Reference, Value> &other)
        : transform_iterator(other.base(), other.functor()) {}
    Function functor() const { return held.function; }
};
template <class Function, class Iterator>
transform_iterator<Function, Iterator> make_transform_iterator(Iterator base, Function function) {
    return {base, function};
}

template <class Elements, class Indices>
class permutation_iterator
    : public iterator_adaptor<permutation_iterator<Elements, Indices>, Indices, iterator_value_t<Elements>,
                              detail::CommonSystem<Elements, Indices>, use_default, iterator_reference_t<Elements>> {
    friend class iterator_core_access;
    template <class, class> friend class permutation_iterator;
    Elements elements;
    iterator_reference_t<Elements> dereference() const {
        return *(elements + iterator_value_t<Indices>(*this->base()));
    }

public:
    permutation_iterator() = default;
    permutation_iterator(Elements elements, Indices indices)
        : permutation_iterator::iterator_adaptor(indices), elements(elements) {}
    template <class OtherElements, class OtherIndices>
    permutation_iterator(const permutation_iterator<OtherElements, OtherIndices> &other)
        : permutation_iterator(other.elements, other.base()) {}
};
template <class Elements, class Indices>
permutation_iterator<Elements, Indices> make_permutation_iterator(Elements elements, Indices indices) {
    return {elements, indices};
}

template <class Iterator> class reverse_iterator : public iterator_adaptor<reverse_iterator<Iterator>, Iterator> {
    friend class iterator_core_access;
    iterator_reference_t<Iterator> dereference() const {
        Iterator previous = this->base();
        return *--previous;
    }
    void increment() { --this->base_reference(); }
    void decrement() { ++this->base_reference(); }
    void advance(iterator_difference_t<Iterator> steps) { this->base_reference() -= steps; }
    template <class Other> iterator_difference_t<Iterator> distance_to(const Other &other) const {
        return this->base() - other.base();
    }

public:
    reverse_iterator() = default;
    explicit reverse_iterator(Iterator base) : reverse_iterator::iterator_adaptor(base) {}
    template <class From>
    reverse_iterator(const reverse_iterator<From> &other) : reverse_iterator(Iterator(other.base())) {}
};
template <class Iterator> reverse_iterator<Iterator> make_reverse_iterator(Iterator base) {
    return reverse_iterator<Iterator>(base);
}

template <class Tuple> class zip_iterator;
template <class... Iterators>
class zip_iterator<tuple<Iterators...>>
    : public iterator_facade<zip_iterator<tuple<Iterators...>>, tuple<iterator_value_t<Iterators>...>,
                             detail::CommonSystem<Iterators...>, random_access_traversal_tag,
                             tuple<iterator_reference_t<Iterators>...>> {
    friend class iterator_core_access;
    using References = tuple<iterator_reference_t<Iterators>...>;
    using All = detail::IndicesBelow<sizeof...(Iterators)>;
    tuple<Iterators...> iterators;

    template <size_t... Index> References dereference(detail::Indices<Index...>) const {
        return References(*thrust::get<Index>(iterators)...);
    }
    template <size_t... Index> void advance(ptrdiff_t steps, detail::Indices<Index...>) {
        (thrust::advance(thrust::get<Index>(iterators), steps), ...);
    }
    References dereference() const { return dereference(All()); }
    void advance(ptrdiff_t steps) { advance(steps, All()); }
    void increment() { advance(1); }
    void decrement() { advance(-1); }
    template <class Other> bool equal(const Other &other) const {
        return thrust::get<0>(iterators) == thrust::get<0>(other.get_iterator_tuple());
    }
    template <class Other> ptrdiff_t distance_to(const Other &other) const {
        return thrust::distance(thrust::get<0>(iterators), thrust::get<0>(other.get_iterator_tuple()));
    }

public:
    using iterator_tuple = tuple<Iterators...>;
    zip_iterator() = default;
    zip_iterator(tuple<Iterators...> iterators) : iterators(iterators) {}
    zip_iterator(Iterators... iterators) : iterators(iterators...) {}
    template <class From> zip_iterator(const zip_iterator<From> &other) : iterators(other.get_iterator_tuple()) {}
    const tuple<Iterators...> &get_iterator_tuple() const { return iterators; }
};
#if __cplusplus >= 201703L
template <class... Iterators> zip_iterator(tuple<Iterators...>) -> zip_iterator<tuple<Iterators...>>;
template <class... Iterators> zip_iterator(Iterators...) -> zip_iterator<tuple<Iterators...>>;
#endif
template <class... Iterators> zip_iterator<tuple<Iterators...>> make_zip_iterator(tuple<Iterators...> iterators) {
    return iterators;
}
template <class... Iterators> zip_iterator<tuple<Iterators...>> make_zip_iterator(Iterators... iterators) {
    return tuple<Iterators...>(iterators...);
}
} // namespace thrust
#pragma clang force_cuda_host_device end
