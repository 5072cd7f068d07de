// iterator_facade and iterator_adaptor, on which Thrust's iterators and those of programs are built.
#pragma once

#include <__iterator/advance.h>
#include <curun/thrust/policies.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
struct use_default {};

using incrementable_traversal_tag = std::output_iterator_tag;
using single_pass_traversal_tag = std::input_iterator_tag;
using forward_traversal_tag = std::forward_iterator_tag;
using bidirectional_traversal_tag = std::bidirectional_iterator_tag;
using random_access_traversal_tag = std::random_access_iterator_tag;
using random_access_device_iterator_tag = std::random_access_iterator_tag;
using random_access_host_iterator_tag = std::random_access_iterator_tag;

using std::iterator_traits;

#define CURUN_ITERATOR_TRAIT(name, member)                                                                             \
    template <class Iterator> using name##_t = typename iterator_traits<Iterator>::member;                             \
    template <class Iterator> struct name {                                                                            \
        using type = name##_t<Iterator>;                                                                               \
    };
CURUN_ITERATOR_TRAIT(iterator_value, value_type)
CURUN_ITERATOR_TRAIT(iterator_reference, reference)
CURUN_ITERATOR_TRAIT(iterator_pointer, pointer)
CURUN_ITERATOR_TRAIT(iterator_difference, difference_type)
CURUN_ITERATOR_TRAIT(iterator_traversal, iterator_category)
#undef CURUN_ITERATOR_TRAIT

// An iterator befriends this class, and keeps its basic operations private.
class iterator_core_access {
public:
    template <class Iterator> static typename Iterator::reference dereference(const Iterator &iterator) {
        return iterator.dereference();
    }
    template <class Iterator> static void increment(Iterator &iterator) { iterator.increment(); }
    template <class Iterator> static void decrement(Iterator &iterator) { iterator.decrement(); }
    template <class Iterator> static void advance(Iterator &iterator, typename Iterator::difference_type steps) {
        iterator.advance(steps);
    }
    template <class A, class B> static bool equal(const A &a, const B &b) { return a.equal(b); }
    template <class A, class B> static typename A::difference_type distance(const A &from, const B &to) {
        return from.distance_to(to);
    }
};

namespace detail {
template <class Given, class Default> using OrDefault = If<std::is_same<Given, use_default>::value, Default, Given>;

// Lets the operators of two iterators deduce their types.
template <class Derived> struct Facade {
    const Derived &derived() const { return static_cast<const Derived &>(*this); }
    Derived &derived() { return static_cast<Derived &>(*this); }
};

template <class A, class B> typename A::difference_type operator-(const Facade<A> &a, const Facade<B> &b) {
    return iterator_core_access::distance(b.derived(), a.derived());
}
template <class A, class B> bool operator==(const Facade<A> &a, const Facade<B> &b) {
    return iterator_core_access::equal(a.derived(), b.derived());
}
template <class A, class B> bool operator<(const Facade<A> &a, const Facade<B> &b) { return a - b < 0; }
CURUN_DERIVED_COMPARISONS(Facade<A>, Facade<B>, class A, class B)
} // namespace detail

template <class Derived, class Value, class System, class Traversal, class Reference, class Difference = ptrdiff_t>
class iterator_facade : public detail::Facade<Derived> {
    using Access = iterator_core_access;

public:
    using value_type = typename std::remove_const<Value>::type;
    using reference = Reference;
    using pointer = void;
    using difference_type = Difference;
    using iterator_category = Traversal;
    using system_tag = System;

    reference operator*() const { return Access::dereference(this->derived()); }
    reference operator[](difference_type index) const { return *(*this + index); }

    Derived &operator++() { return Access::increment(this->derived()), this->derived(); }
    Derived &operator--() { return Access::decrement(this->derived()), this->derived(); }
    Derived &operator+=(difference_type steps) { return Access::advance(this->derived(), steps), this->derived(); }
    Derived &operator-=(difference_type steps) { return *this += -steps; }
    Derived operator++(int) {
        Derived old = this->derived();
        return ++*this, old;
    }
    Derived operator--(int) {
        Derived old = this->derived();
        return --*this, old;
    }
    Derived operator+(difference_type steps) const {
        Derived moved = this->derived();
        return Access::advance(moved, steps), moved;
    }
    Derived operator-(difference_type steps) const { return *this + -steps; }
    friend Derived operator+(difference_type steps, const iterator_facade &iterator) { return iterator + steps; }
};

namespace detail {
// Everything but dereferencing, for an iterator whose position is a `Base`: another iterator, or a number.
template <class Derived, class Base, class Value, class System, class Reference, class Difference = ptrdiff_t,
          class Traversal = random_access_traversal_tag>
class Positioned : public iterator_facade<Derived, Value, System, Traversal, Reference, Difference> {
    friend class thrust::iterator_core_access;
    template <class, class, class, class, class, class, class> friend class Positioned;
    Base position;

    void increment() { ++position; }
    void decrement() { --position; }
    void advance(Difference steps) { position += steps; }
    template <class... Other> bool equal(const Positioned<Other...> &other) const { return position == other.position; }
    template <class... Other> Difference distance_to(const Positioned<Other...> &other) const {
        if constexpr (std::is_integral<Base>::value)
            return Difference(other.position) - Difference(position);
        else
            return other.position - position;
    }

protected:
    const Base &base_reference() const { return position; }
    Base &base_reference() { return position; }

public:
    using base_type = Base;
    constexpr Positioned() : position() {}
    constexpr explicit Positioned(const Base &position) : position(position) {}
    const Base &base() const { return position; }
};
} // namespace detail

template <class Derived, class Base, class Value = use_default, class System = use_default,
          class Traversal = use_default, class Reference = use_default, class Difference = use_default>
class iterator_adaptor : public detail::Positioned<Derived, Base, detail::OrDefault<Value, iterator_value_t<Base>>,
                                                   detail::OrDefault<System, iterator_system_t<Base>>,
                                                   detail::OrDefault<Reference, iterator_reference_t<Base>>,
                                                   detail::OrDefault<Difference, iterator_difference_t<Base>>,
                                                   detail::OrDefault<Traversal, iterator_traversal_t<Base>>> {
    friend class iterator_core_access;
    typename iterator_adaptor::reference dereference() const { return *this->base(); }

public:
    iterator_adaptor() = default;
    explicit iterator_adaptor(const Base &base) : iterator_adaptor::Positioned(base) {}
};

// Their parameters are as general as can be, so as to yield to their namesakes in std where a call finds both.
template <class First, class Last> iterator_difference_t<First> distance(First first, Last last) {
    if constexpr (detail::isRandomAccess<First>)
        return last - first;
    else
        return detail::lengthOf(first, last);
}
template <class Iterator, class Steps> void advance(Iterator &&iterator, Steps steps) {
    if constexpr (detail::isRandomAccess<detail::Decay<Iterator>>)
        iterator += steps;
    else
        std::advance(iterator, steps);
}
template <class Iterator, class Steps = int> Iterator next(Iterator iterator, Steps steps = 1) {
    return thrust::advance(iterator, steps), iterator;
}
template <class Iterator, class Steps = int> Iterator prev(Iterator iterator, Steps steps = 1) {
    return thrust::advance(iterator, -iterator_difference_t<Iterator>(steps)), iterator;
}
} // namespace thrust
#pragma clang force_cuda_host_device end
