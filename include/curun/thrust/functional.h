// Thrust's function objects.
#pragma once

#include <curun/libcu/operators.h>
#include <curun/thrust/iterators.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
using ::cuda::maximum;
using ::cuda::minimum;
using ::cuda::std::bit_and;
using ::cuda::std::bit_or;
using ::cuda::std::bit_xor;
using ::cuda::std::divides;
using ::cuda::std::equal_to;
using ::cuda::std::greater;
using ::cuda::std::greater_equal;
using ::cuda::std::less;
using ::cuda::std::less_equal;
using ::cuda::std::logical_and;
using ::cuda::std::logical_not;
using ::cuda::std::logical_or;
using ::cuda::std::minus;
using ::cuda::std::modulus;
using ::cuda::std::multiplies;
using ::cuda::std::negate;
using ::cuda::std::not_equal_to;
using ::cuda::std::not_fn;
using ::cuda::std::plus;

CURUN_UNARY_FUNCTOR(square, T, (a * a))
CURUN_UNARY_FUNCTOR(identity, T, a)

template <class A = void, class B = void> struct project1st {
    template <class First, class Second> First operator()(const First &a, const Second &) const { return a; }
};
template <class A = void, class B = void> struct project2nd {
    template <class First, class Second> Second operator()(const First &, const Second &b) const { return b; }
};

template <class Argument, class Result> struct CURUN_REMOVED("drop this base class") unary_function {
    using argument_type = Argument;
    using result_type = Result;
};
template <class First, class Second, class Result> struct CURUN_REMOVED("drop this base class") binary_function {
    using first_argument_type = First;
    using second_argument_type = Second;
    using result_type = Result;
};
template <class Predicate>
CURUN_REMOVED("use thrust::not_fn")::cuda::std::__negation<Predicate> not1(Predicate predicate) {
    return {predicate};
}
template <class Predicate>
CURUN_REMOVED("use thrust::not_fn")::cuda::std::__negation<Predicate> not2(Predicate predicate) {
    return {predicate};
}

template <class T, class Compare = less<>> constexpr T min(const T &a, const T &b, Compare compare = {}) {
    return compare(b, a) ? b : a;
}
template <class T, class Compare = less<>> constexpr T max(const T &a, const T &b, Compare compare = {}) {
    return compare(a, b) ? b : a;
}

// Calls a function with a tuple's elements as its arguments.
template <class Function> class zip_function {
    mutable Function function;

public:
    zip_function() = default;
    zip_function(Function function) : function(function) {}
    template <class Tuple>
    auto operator()(Tuple &&all) const -> decltype(::cuda::std::apply(function, static_cast<Tuple &&>(all))) {
        return ::cuda::std::apply(function, static_cast<Tuple &&>(all));
    }
    Function &underlying_function() const { return function; }
};
template <class Function> zip_function<Function> make_zip_function(Function function) { return function; }
} // namespace thrust
#pragma clang force_cuda_host_device end
