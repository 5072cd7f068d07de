// Iterators that pass what is written to them through a function.
#pragma once

#include <curun/thrust/iterators.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {
template <class Write, class Iterator> struct TransformingWriter {
    Iterator target;
    mutable Write write;
    template <class T> const TransformingWriter &operator=(const T &value) const {
        return *target = write(value), *this;
    }
};

template <class Read, class Write, class Iterator> struct TransformingAccessor {
    using Value = ResultOf<Read, ValueOf<Iterator>>;
    Iterator target;
    mutable Read read;
    mutable Write write;
    operator Value() const { return read(ValueOf<Iterator>(*target)); }
    const TransformingAccessor &operator=(const Value &value) const { return *target = write(value), *this; }
    const TransformingAccessor &operator=(const TransformingAccessor &other) const { return *this = Value(other); }
};

template <class Write> struct TabulatingWriter {
    ptrdiff_t index;
    mutable Write write;
    template <class T> const TabulatingWriter &operator=(const T &value) const { return write(index, value), *this; }
};
} // namespace detail

template <class Write, class Iterator>
class transform_output_iterator
    : public iterator_adaptor<transform_output_iterator<Write, Iterator>, Iterator, use_default, use_default,
                              use_default, detail::TransformingWriter<Write, Iterator>> {
    friend class iterator_core_access;
    detail::Assignable<Write> write;
    detail::TransformingWriter<Write, Iterator> dereference() const { return {this->base(), write.function}; }

public:
    transform_output_iterator() = default;
    transform_output_iterator(Iterator base, Write write)
        : transform_output_iterator::iterator_adaptor(base), write(write) {}
};
template <class Write, class Iterator>
transform_output_iterator<Write, Iterator> make_transform_output_iterator(Iterator base, Write write) {
    return {base, write};
}

template <class Read, class Write, class Iterator>
class transform_input_output_iterator
    : public iterator_adaptor<transform_input_output_iterator<Read, Write, Iterator>, Iterator,
                              detail::ResultOf<Read, detail::ValueOf<Iterator>>, use_default, use_default,
                              detail::TransformingAccessor<Read, Write, Iterator>> {
    friend class iterator_core_access;
    detail::Assignable<Read> read;
    detail::Assignable<Write> write;
    detail::TransformingAccessor<Read, Write, Iterator> dereference() const {
        return {this->base(), read.function, write.function};
    }

public:
    transform_input_output_iterator() = default;
    transform_input_output_iterator(Iterator base, Read read, Write write)
        : transform_input_output_iterator::iterator_adaptor(base), read(read), write(write) {}
};
template <class Read, class Write, class Iterator>
transform_input_output_iterator<Read, Write, Iterator> make_transform_input_output_iterator(Iterator base, Read read,
                                                                                            Write write) {
    return {base, read, write};
}

template <class Write>
class tabulate_output_iterator
    : public detail::Positioned<tabulate_output_iterator<Write>, ptrdiff_t, detail::Discarded, any_system_tag,
                                detail::TabulatingWriter<Write>> {
    friend class iterator_core_access;
    detail::Assignable<Write> write;
    detail::TabulatingWriter<Write> dereference() const { return {this->base(), write.function}; }

public:
    tabulate_output_iterator() = default;
    tabulate_output_iterator(Write write) : write(write) {}
};
template <class Write> tabulate_output_iterator<Write> make_tabulate_output_iterator(Write write) { return {write}; }
} // namespace thrust
#pragma clang force_cuda_host_device end
