// host_vector, device_vector and universal_vector: one class, whose allocator's pointers say where it lives.
#pragma once

#include <curun/thrust/memory.h>
#include <curun/thrust/reductions.h>
#include <initializer_list>
#include <stdexcept>
#include <vector>

namespace thrust {
struct default_init_t {};
struct no_init_t {};
constexpr default_init_t default_init{};
constexpr no_init_t no_init{};

namespace detail {
template <class Pointer> struct ToConst {
    using Type = const typename std::remove_pointer<Pointer>::type *;
};
template <template <class> class Pointer, class T> struct ToConst<Pointer<T>> {
    using Type = Pointer<const T>;
};

template <class T> void constructCopies(Policy<false> policy, T *to, size_t count, const T &value) {
    for (size_t i = 0; i < count; i++) ::new ((void *)(to + i)) T(value);
}

template <class T> void constructCopies(Policy<true> policy, T *to, size_t count, const T &value) {
    if constexpr (std::is_trivially_copyable<T>::value) {
        // Doubling what is there needs no kernel, and so no compile.
        policy.copyBytes(to, __builtin_addressof(value), count ? sizeof(T) : 0);
        for (size_t done = 1; done < count; done *= 2)
            policy.copyBytes(to + done, to, lesser(done, count - done) * sizeof(T));
    } else {
        thrust::uninitialized_fill_n(policy, to, count, value);
    }
}

template <bool OnDevice, class T> void constructDefaults(Policy<OnDevice> policy, T *to, size_t count) {
    if constexpr (std::is_trivial<T>::value)
        constructCopies(policy, to, count, T());
    else
        forEachIndex(policy, count, [=](size_t i) { ::new ((void *)(to + i)) T(); });
}

template <class T, class Allocator> class vector_base {
public:
    using value_type = T;
    using allocator_type = Allocator;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using pointer = decltype(std::declval<Allocator &>().allocate(1));
    using const_pointer = typename ToConst<pointer>::Type;
    using iterator = pointer;
    using const_iterator = const_pointer;
    using reference = ReferenceOf<iterator>;
    using const_reference = ReferenceOf<const_iterator>;
    using reverse_iterator = thrust::reverse_iterator<iterator>;
    using const_reverse_iterator = thrust::reverse_iterator<const_iterator>;

private:
    using Place = PolicyFor<pointer>;
    template <class In> using IfIterator = EnableIf<!std::is_convertible<In, size_t>::value>;

    Allocator allocator;
    T *items = nullptr;
    size_t length = 0, room = 0;

public:
    vector_base() = default;
    explicit vector_base(const Allocator &allocator) : allocator(allocator) {}
    explicit vector_base(size_t count, const Allocator &allocator = {}) : vector_base(allocator) { resize(count); }
    vector_base(size_t count, default_init_t) : vector_base(count) {}
    vector_base(size_t count, no_init_t) : vector_base(count) {}
    vector_base(size_t count, const T &value, const Allocator &allocator = {}) : vector_base(allocator) {
        resize(count, value);
    }
    template <class In, IfIterator<In> = 0>
    vector_base(In first, In last, const Allocator &allocator = {}) : vector_base(allocator) {
        insert(end(), first, last);
    }
    vector_base(std::initializer_list<T> values, const Allocator &allocator = {})
        : vector_base(values.begin(), values.end(), allocator) {}
    vector_base(const vector_base &other) : vector_base(other.begin(), other.end(), other.allocator) {}
    vector_base(vector_base &&other) noexcept : allocator(other.allocator) { swap(other); }
    template <class From, class Other>
    vector_base(const vector_base<From, Other> &other) : vector_base(other.begin(), other.end()) {}
    template <class From, class Other>
    vector_base(const std::vector<From, Other> &other) : vector_base(other.begin(), other.end()) {}
    ~vector_base() { adopt(nullptr, 0); }

    vector_base &operator=(const vector_base &other) {
        if (this != &other) assign(other.begin(), other.end());
        return *this;
    }
    vector_base &operator=(vector_base &&other) noexcept { return vector_base(std::move(other)).swap(*this), *this; }
    template <class From, class Other> vector_base &operator=(const vector_base<From, Other> &other) {
        return assign(other.begin(), other.end()), *this;
    }
    template <class From, class Other> vector_base &operator=(const std::vector<From, Other> &other) {
        return assign(other.begin(), other.end()), *this;
    }
    vector_base &operator=(std::initializer_list<T> values) { return assign(values), *this; }

    void assign(size_t count, T value) { clear(), resize(count, value); }
    void assign(std::initializer_list<T> values) { assign(values.begin(), values.end()); }
    template <class In, IfIterator<In> = 0> void assign(In first, In last) { clear(), insert(end(), first, last); }

    __host__ __device__ size_t size() const { return length; }
    __host__ __device__ bool empty() const { return length == 0; }
    size_t capacity() const { return room; }
    size_t max_size() const { return SIZE_MAX / sizeof(T); }
    Allocator get_allocator() const { return allocator; }

#pragma clang force_cuda_host_device begin
    pointer data() { return pointer(items); }
    const_pointer data() const { return const_pointer(items); }
    iterator begin() { return data(); }
    iterator end() { return pointer(items + length); }
    const_iterator begin() const { return data(); }
    const_iterator end() const { return const_pointer(items + length); }
    const_iterator cbegin() const { return begin(); }
    const_iterator cend() const { return end(); }
    reverse_iterator rbegin() { return reverse_iterator(end()); }
    reverse_iterator rend() { return reverse_iterator(begin()); }
    const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
    const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
    const_reverse_iterator crbegin() const { return rbegin(); }
    const_reverse_iterator crend() const { return rend(); }

    reference operator[](size_t index) { return *pointer(items + index); }
    const_reference operator[](size_t index) const { return *const_pointer(items + index); }
    reference front() { return (*this)[0]; }
    const_reference front() const { return (*this)[0]; }
    reference back() { return (*this)[length - 1]; }
    const_reference back() const { return (*this)[length - 1]; }
#pragma clang force_cuda_host_device end

    void reserve(size_t count) {
        if (count > room) moveTo(count);
    }
    void shrink_to_fit() {
        if (room > length) moveTo(length);
    }
    void clear() { truncate(0); }
    void pop_back() { truncate(length - 1); }
    void push_back(const T &value) { insert(end(), 1, value); }

    void resize(size_t count) {
        if (count <= length) return truncate(count);
        insertWith(end(), count - length, [&](T *gap, size_t added) { constructDefaults(Place(), gap, added); });
    }
    void resize(size_t count, const T &value) {
        if (count <= length)
            truncate(count);
        else
            insert(end(), count - length, value);
    }
    void resize(size_t count, default_init_t) { resize(count); }
    void resize(size_t count, no_init_t) { resize(count); }

    iterator insert(const_iterator position, const T &value) { return insert(position, 1, value); }
    iterator insert(const_iterator position, size_t count, T value) {
        return insertWith(position, count, [&](T *gap, size_t added) { constructCopies(Place(), gap, added, value); });
    }
    template <class In, IfIterator<In> = 0> iterator insert(const_iterator position, In first, In last) {
        if constexpr (std::is_same<CategoryOf<In>, std::input_iterator_tag>::value) {
            std::vector<T> values(first, last);
            return insert(position, values.begin(), values.end());
        } else {
            return insertWith(position, lengthOf(first, last),
                              [&](T *gap, size_t added) { constructRange(Place(), first, added, gap); });
        }
    }

    iterator erase(const_iterator position) { return erase(position, position + 1); }
    iterator erase(const_iterator first, const_iterator last) {
        size_t start = first - cbegin(), following = cend() - last;
        Temporary<T, Place> tail({}, following, items + length - following);
        assignEach(Place(), following, tail.items, items + start);
        truncate(start + following);
        return begin() + start;
    }

    void swap(vector_base &other) {
        std::swap(allocator, other.allocator);
        std::swap(items, other.items);
        std::swap(length, other.length);
        std::swap(room, other.room);
    }

private:
    T *allocate(size_t count) { return count ? thrust::raw_pointer_cast(allocator.allocate(count)) : nullptr; }

    void truncate(size_t count) {
        destroyEach(Place(), length - count, items + count);
        length = count;
    }

    // Gives up the present storage for another, which already holds the elements.
    void adopt(T *storage, size_t capacity) {
        destroyEach(Place(), length, items);
        if (items) allocator.deallocate(pointer(items), room);
        items = storage, room = capacity;
    }

    void moveTo(size_t capacity) {
        T *storage = allocate(capacity);
        constructEach(Place(), length, items, storage);
        adopt(storage, capacity);
    }

    // Opens a gap of `count` elements, for construct(gap, count) to fill.
    template <class Construct> iterator insertWith(const_iterator position, size_t count, Construct construct) {
        size_t start = position - cbegin(), following = length - start;
        if (count > max_size() - length) detail::raise(std::length_error("the vector would exceed max_size()"));
        if (count > room - length) {
            size_t capacity = length + count > 2 * room ? length + count : 2 * room;
            T *storage = allocate(capacity);
            constructEach(Place(), start, items, storage);
            construct(storage + start, count);
            constructEach(Place(), following, items + start, storage + start + count);
            adopt(storage, capacity);
        } else if (following == 0) {
            construct(items + start, count);
        } else {
            Temporary<T, Place> tail({}, following, items + start);
            destroyEach(Place(), following, items + start);
            construct(items + start, count);
            constructEach(Place(), following, tail.items, items + start + count);
        }
        length += count;
        return begin() + start;
    }
};

template <class A, class B> bool haveEqualElements(const A &a, const B &b) {
    if (a.size() != b.size()) return false;
    if constexpr (std::is_same<SystemOf<typename A::iterator>, SystemOf<typename B::iterator>>::value) {
        return thrust::equal(a.begin(), a.end(), b.begin());
    } else {
        using Left = typename A::value_type;
        using Right = typename B::value_type;
        return haveEqualElements(vector_base<Left, std::allocator<Left>>(a),
                                 vector_base<Right, std::allocator<Right>>(b));
    }
}

#define CURUN_VECTOR_EQUALITY(Left, Right)                                                                             \
    template <class A, class AllocatorA, class B, class AllocatorB>                                                    \
    bool operator==(const Left<A, AllocatorA> &a, const Right<B, AllocatorB> &b) {                                     \
        return haveEqualElements(a, b);                                                                                \
    }                                                                                                                  \
    template <class A, class AllocatorA, class B, class AllocatorB>                                                    \
    bool operator!=(const Left<A, AllocatorA> &a, const Right<B, AllocatorB> &b) {                                     \
        return !haveEqualElements(a, b);                                                                               \
    }
CURUN_VECTOR_EQUALITY(vector_base, vector_base)
CURUN_VECTOR_EQUALITY(vector_base, std::vector)
CURUN_VECTOR_EQUALITY(std::vector, vector_base)
#undef CURUN_VECTOR_EQUALITY
} // namespace detail

#define CURUN_VECTOR(name, DefaultAllocator)                                                                           \
    template <class T, class Allocator = DefaultAllocator<T>> class name : public detail::vector_base<T, Allocator> {  \
        using Base = detail::vector_base<T, Allocator>;                                                                \
                                                                                                                       \
    public:                                                                                                            \
        using Base::Base;                                                                                              \
        using Base::operator=;                                                                                         \
        name() = default;                                                                                              \
        name(std::initializer_list<T> values) : Base(values) {}                                                        \
        name(size_t count, const T &value) : Base(count, value) {}                                                     \
    };
CURUN_VECTOR(host_vector, std::allocator)
CURUN_VECTOR(device_vector, device_allocator)
CURUN_VECTOR(universal_vector, universal_allocator)
#undef CURUN_VECTOR

template <class T> using universal_host_pinned_vector = host_vector<T, universal_host_pinned_allocator<T>>;

namespace cuda_cub {
template <class T, class Allocator = device_allocator<T>> using vector = device_vector<T, Allocator>;
using thrust::universal_vector;
} // namespace cuda_cub
} // namespace thrust
