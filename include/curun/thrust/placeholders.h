// Placeholders, which build function objects from expressions such as `2 * _1 + _2`.
#pragma once

#include <curun/thrust/iterators.h>

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail::expressions {
// A node's evaluate() takes the tuple of the call's arguments.
template <size_t Index> struct Argument {
    template <class Arguments> auto evaluate(const Arguments &all) const -> decltype(thrust::get<Index>(all)) {
        return thrust::get<Index>(all);
    }
};

template <class T> struct Constant {
    T value;
    template <class Arguments> T evaluate(const Arguments &) const { return value; }
};

template <class Operator, class Operand> struct Unary {
    Operand operand;
    template <class Arguments>
    auto evaluate(const Arguments &all) const -> decltype(Operator()(operand.evaluate(all))) {
        return Operator()(operand.evaluate(all));
    }
};

template <class Operator, class Left, class Right> struct Binary {
    Left left;
    Right right;
    template <class Arguments>
    auto evaluate(const Arguments &all) const -> decltype(Operator()(left.evaluate(all), right.evaluate(all))) {
        return Operator()(left.evaluate(all), right.evaluate(all));
    }
};

template <class Node> struct Expression;

template <class T> struct Operand {
    using Node = Constant<typename Proxy<T>::Value>;
    static Node nodeOf(const T &value) { return {value}; }
};
template <class Inner> struct Operand<Expression<Inner>> {
    using Node = Inner;
    static Node nodeOf(const Expression<Inner> &expression) { return expression.node; }
};

template <class T> constexpr bool isExpression = false;
template <class Node> constexpr bool isExpression<Expression<Node>> = true;

template <class Operator, class A, class B>
using Combined = Expression<Binary<Operator, typename Operand<A>::Node, typename Operand<B>::Node>>;

#define CURUN_OPERATION(Name, symbol)                                                                                  \
    struct Name {                                                                                                      \
        template <class A, class B> auto operator()(A &&a, B &&b) const -> Decay<decltype(a symbol b)> {               \
            return a symbol b;                                                                                         \
        }                                                                                                              \
    };
#define CURUN_BINARY(Name, symbol)                                                                                     \
    CURUN_OPERATION(Name, symbol)                                                                                      \
    template <class A, class B, EnableIf<isExpression<A> || isExpression<B>> = 0>                                      \
    Combined<Name, A, B> operator symbol(const A &a, const B &b) {                                                     \
        return {{Operand<A>::nodeOf(a), Operand<B>::nodeOf(b)}};                                                       \
    }
#define CURUN_ARITHMETIC(Name, symbol) CURUN_BINARY(Name, symbol) CURUN_BINARY(Name##Assign, symbol## =)
#define CURUN_UNARY(Name, symbol, expression, ...)                                                                     \
    struct Name {                                                                                                      \
        template <class A> auto operator()(A &&a) const -> Decay<decltype(expression)> { return expression; }          \
    };                                                                                                                 \
    template <class Node> Expression<Unary<Name, Node>> operator symbol(const Expression<Node> &a, ##__VA_ARGS__) {    \
        return {{a.node}};                                                                                             \
    }

CURUN_OPERATION(Assign, =)

template <class Node> struct Expression {
    Node node;
    template <class... Arguments>
    auto operator()(Arguments &&...arguments) const -> Decay<decltype(node.evaluate(thrust::tie(arguments...)))> {
        return node.evaluate(thrust::tie(arguments...));
    }
    template <class B> Combined<Assign, Expression, B> operator=(const B &b) const {
        return {{node, Operand<B>::nodeOf(b)}};
    }
};

CURUN_ARITHMETIC(Add, +)
CURUN_ARITHMETIC(Subtract, -)
CURUN_ARITHMETIC(Multiply, *)
CURUN_ARITHMETIC(Divide, /)
CURUN_ARITHMETIC(Remainder, %)
CURUN_ARITHMETIC(BitAnd, &)
CURUN_ARITHMETIC(BitOr, |)
CURUN_ARITHMETIC(BitXor, ^)
CURUN_ARITHMETIC(ShiftLeft, <<)
CURUN_ARITHMETIC(ShiftRight, >>)
CURUN_BINARY(Equal, ==)
CURUN_BINARY(Unequal, !=)
CURUN_BINARY(Less, <)
CURUN_BINARY(Greater, >)
CURUN_BINARY(AtMost, <=)
CURUN_BINARY(AtLeast, >=)
CURUN_BINARY(And, &&)
CURUN_BINARY(Or, ||)
CURUN_UNARY(Positive, +, +a)
CURUN_UNARY(Negative, -, -a)
CURUN_UNARY(Not, !, !a)
CURUN_UNARY(Complement, ~, ~a)
CURUN_UNARY(Increment, ++, ++a)
CURUN_UNARY(Decrement, --, --a)
CURUN_UNARY(IncrementAfter, ++, a++, int)
CURUN_UNARY(DecrementAfter, --, a--, int)

#undef CURUN_UNARY
#undef CURUN_ARITHMETIC
#undef CURUN_BINARY
#undef CURUN_OPERATION

template <size_t Index> using Placeholder = Expression<Argument<Index>>;
} // namespace detail::expressions

namespace placeholders {
constexpr detail::expressions::Placeholder<0> _1{};
constexpr detail::expressions::Placeholder<1> _2{};
constexpr detail::expressions::Placeholder<2> _3{};
constexpr detail::expressions::Placeholder<3> _4{};
constexpr detail::expressions::Placeholder<4> _5{};
constexpr detail::expressions::Placeholder<5> _6{};
} // namespace placeholders
} // namespace thrust
#pragma clang force_cuda_host_device end
