// Pointers and references into device memory, which the host can use too.
#pragma once

#include <curun/thrust/facade.h>
#include <iosfwd>

#pragma clang force_cuda_host_device begin
namespace thrust {
template <class T> class device_reference;

namespace detail {
template <class Derived, class T, class Reference>
class Pointer : public Positioned<Derived, T *, T, device_system_tag, Reference> {
public:
    using element_type = T;
    using raw_pointer = T *;
    using pointer = Derived;

    Pointer() = default;
    Pointer(decltype(nullptr)) {}
    template <class From> explicit Pointer(From *address) : Pointer::Positioned(static_cast<T *>(address)) {}
    template <class Other, class From, class OtherReference, EnableIf<std::is_convertible<From *, T *>::value> = 0>
    Pointer(const Pointer<Other, From, OtherReference> &other) : Pointer::Positioned(other.get()) {}

    T *get() const { return this->base_reference(); }
    // These pointers are the vectors' iterators too, and programs ask an iterator for its pointer.
    Derived base() const { return this->derived(); }
    T *operator->() const { return get(); }
    explicit operator bool() const { return get() != nullptr; }

    friend bool operator==(const Derived &pointer, decltype(nullptr)) { return !pointer; }
    friend bool operator!=(const Derived &pointer, decltype(nullptr)) { return bool(pointer); }
    template <class Char, class Traits>
    friend std::basic_ostream<Char, Traits> &operator<<(std::basic_ostream<Char, Traits> &out, const Derived &pointer) {
        return out << (const void *)pointer.get();
    }
};

struct NoReference {};
template <class T>
using ReferenceTo = If<std::is_void<T>::value, NoReference, typename std::add_lvalue_reference<T>::type>;
} // namespace detail

template <class T> class device_ptr : public detail::Pointer<device_ptr<T>, T, device_reference<T>> {
    friend class iterator_core_access;
    device_reference<T> dereference() const { return device_reference<T>(*this); }

public:
    using device_ptr::Pointer::Pointer;
    device_ptr() = default;
};

// Points into managed memory.
template <class T> class universal_ptr : public detail::Pointer<universal_ptr<T>, T, detail::ReferenceTo<T>> {
    friend class iterator_core_access;
    detail::ReferenceTo<T> dereference() const { return *this->get(); }

public:
    using universal_ptr::Pointer::Pointer;
    universal_ptr() = default;
};

#define CURUN_UPDATE(symbol)                                                                                           \
    template <class Operand> device_reference &operator symbol(const Operand &operand) {                               \
        value_type value = *this;                                                                                      \
        value symbol static_cast<const typename detail::Proxy<Operand>::Value &>(operand);                             \
        return *this = value;                                                                                          \
    }

// On the host, each access is a copy from or to the device.
template <class T> class device_reference {
    T *address;

public:
    using value_type = typename std::remove_const<T>::type;
    using pointer = device_ptr<T>;

    explicit device_reference(const pointer &target) : address(target.get()) {}
    device_reference(const device_reference &) = default;
    template <class From, detail::EnableIf<std::is_convertible<From *, T *>::value> = 0>
    device_reference(const device_reference<From> &other) : address((&other).get()) {}

    pointer operator&() const { return pointer(address); }

    operator value_type() const {
#ifdef __CUDA_ARCH__
        return *address;
#else
        return device_system_tag().read(address);
#endif
    }

    device_reference &operator=(const value_type &value) {
#ifdef __CUDA_ARCH__
        *address = value;
#else
        device_system_tag().copyBytes(address, __builtin_addressof(value), sizeof(T));
#endif
        return *this;
    }
    device_reference &operator=(const device_reference &other) { return *this = other.operator value_type(); }
    template <class From> device_reference &operator=(const device_reference<From> &other) {
        return *this = value_type(other.operator typename device_reference<From>::value_type());
    }

    CURUN_UPDATE(+=)
    CURUN_UPDATE(-=)
    CURUN_UPDATE(*=)
    CURUN_UPDATE(/=)
    CURUN_UPDATE(%=)
    CURUN_UPDATE(&=)
    CURUN_UPDATE(|=)
    CURUN_UPDATE(^=)
    CURUN_UPDATE(<<=)
    CURUN_UPDATE(>>=)
    device_reference &operator++() { return *this += 1; }
    device_reference &operator--() { return *this -= 1; }
    value_type operator++(int) {
        value_type old = *this;
        return ++*this, old;
    }
    value_type operator--(int) {
        value_type old = *this;
        return --*this, old;
    }
    void swap(device_reference other) {
        value_type old = *this;
        *this = other;
        other = old;
    }
};
#undef CURUN_UPDATE

template <class T> void swap(device_reference<T> a, device_reference<T> b) { a.swap(b); }

template <class Char, class Traits, class T>
std::basic_ostream<Char, Traits> &operator<<(std::basic_ostream<Char, Traits> &out, const device_reference<T> &value) {
    return out << value.operator typename device_reference<T>::value_type();
}

template <class T> T *raw_pointer_cast(T *pointer) { return pointer; }
template <class Derived, class T, class Reference>
T *raw_pointer_cast(const detail::Pointer<Derived, T, Reference> &pointer) {
    return pointer.get();
}
template <class T> device_ptr<T> device_pointer_cast(T *pointer) { return device_ptr<T>(pointer); }
template <class T> device_ptr<T> device_pointer_cast(const device_ptr<T> &pointer) { return pointer; }

template <class T> T &raw_reference_cast(T &reference) { return reference; }
template <class T> T &raw_reference_cast(device_reference<T> reference) { return *(&reference).get(); }
template <class T> T *addressof(T &object) { return __builtin_addressof(object); }
} // namespace thrust

template <class T> struct __curun::meta::Proxy<thrust::device_reference<T>> {
    using Value = Decay<T>;
    using Raw = T &;
    static T &unwrap(const thrust::device_reference<T> &reference) { return *(&reference).get(); }
};

template <class T> struct __curun::parallel::Indexing<thrust::device_ptr<T>, true> {
    static T *of(thrust::device_ptr<T> first) { return first.get(); }
};
template <class T> struct __curun::parallel::Indexing<thrust::universal_ptr<T>, true> {
    static T *of(thrust::universal_ptr<T> first) { return first.get(); }
};
#pragma clang force_cuda_host_device end
