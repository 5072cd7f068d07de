// The operators as function objects, for libcu++, Thrust and CUB.
#pragma once

#include <curun/libcu/base.h>

#define CURUN_BINARY_FUNCTOR(name, Result, expression)                                                                 \
    template <class T = void> struct name {                                                                            \
        using first_argument_type = T;                                                                                 \
        using second_argument_type = T;                                                                                \
        using result_type = Result;                                                                                    \
        constexpr Result operator()(const T &a, const T &b) const { return expression; }                               \
    };                                                                                                                 \
    template <> struct name<void> {                                                                                    \
        using is_transparent = void;                                                                                   \
        template <class A, class B>                                                                                    \
        constexpr auto operator()(const A &a, const B &b) const -> ::__curun::meta::Decay<decltype(expression)> {      \
            return expression;                                                                                         \
        }                                                                                                              \
    };

#define CURUN_UNARY_FUNCTOR(name, Result, expression)                                                                  \
    template <class T = void> struct name {                                                                            \
        using argument_type = T;                                                                                       \
        using result_type = Result;                                                                                    \
        constexpr Result operator()(const T &a) const { return expression; }                                           \
    };                                                                                                                 \
    template <> struct name<void> {                                                                                    \
        template <class A>                                                                                             \
        constexpr auto operator()(const A &a) const -> ::__curun::meta::Decay<decltype(expression)> {                  \
            return expression;                                                                                         \
        }                                                                                                              \
    };

#pragma clang force_cuda_host_device begin
namespace cuda::std {
CURUN_BINARY_FUNCTOR(plus, T, (a + b))
CURUN_BINARY_FUNCTOR(minus, T, (a - b))
CURUN_BINARY_FUNCTOR(multiplies, T, (a * b))
CURUN_BINARY_FUNCTOR(divides, T, (a / b))
CURUN_BINARY_FUNCTOR(modulus, T, (a % b))
CURUN_BINARY_FUNCTOR(bit_and, T, (a & b))
CURUN_BINARY_FUNCTOR(bit_or, T, (a | b))
CURUN_BINARY_FUNCTOR(bit_xor, T, (a ^ b))
CURUN_BINARY_FUNCTOR(equal_to, bool, (a == b))
CURUN_BINARY_FUNCTOR(not_equal_to, bool, (a != b))
CURUN_BINARY_FUNCTOR(less, bool, (a < b))
CURUN_BINARY_FUNCTOR(greater, bool, (a > b))
CURUN_BINARY_FUNCTOR(less_equal, bool, (a <= b))
CURUN_BINARY_FUNCTOR(greater_equal, bool, (a >= b))
CURUN_BINARY_FUNCTOR(logical_and, bool, (a && b))
CURUN_BINARY_FUNCTOR(logical_or, bool, (a || b))
CURUN_UNARY_FUNCTOR(negate, T, -a)
CURUN_UNARY_FUNCTOR(bit_not, T, ~a)
CURUN_UNARY_FUNCTOR(logical_not, bool, !a)

struct identity {
    template <class T> constexpr T &&operator()(T &&value) const { return static_cast<T &&>(value); }
};

template <class Predicate> struct __negation {
    mutable Predicate predicate;
    template <class... Arguments> constexpr bool operator()(Arguments &&...arguments) const {
        return !predicate(static_cast<Arguments &&>(arguments)...);
    }
};
template <class Predicate> constexpr __negation<Predicate> not_fn(Predicate predicate) { return {predicate}; }
} // namespace cuda::std

namespace cuda {
CURUN_BINARY_FUNCTOR(minimum, T, (b < a ? b : a))
CURUN_BINARY_FUNCTOR(maximum, T, (a < b ? b : a))

template <class Result, class Function> struct __returning {
    mutable Function function;
    template <class... Arguments> constexpr Result operator()(Arguments &&...arguments) const {
        return function(static_cast<Arguments &&>(arguments)...);
    }
};
template <class Result, class Function> __returning<Result, Function> proclaim_return_type(Function function) {
    return {function};
}
template <class Function> Function proclaim_copyable_arguments(Function function) { return function; }
} // namespace cuda
#pragma clang force_cuda_host_device end
