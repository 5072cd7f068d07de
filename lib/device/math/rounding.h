// Directed rounding, from the nearest result and the side of it that the exact one lies on.
#pragma once

#include "floats.h"

namespace math {
enum Rounding { Nearest, TowardZero, Up, Down };

template <class T> struct Inexact {
    T nearest;
    // Has the sign of the exact result less the nearest. Zero or NaN if there is nothing to correct.
    T excess;
};

template <Rounding rounding, class T> CURUN_DEVICE T directed(Inexact<T> result) {
    if (rounding == Nearest) return result.nearest;
    bool isNegative = hasSignBit(result.nearest);
    bool goesUp = rounding == TowardZero ? isNegative : rounding == Up;
    bool moves = goesUp ? result.excess > 0 : result.excess < 0;
    Bits<T> bits = bitsOf(result.nearest);
    return moves ? fromBits<T>(goesUp == isNegative ? bits - 1 : bits + 1) : result.nearest;
}
} // namespace math

// `define` gets the function's suffix and its rounding, and then the other arguments.
#define CURUN_FOR_ROUNDINGS(define, ...)                                                                               \
    define(_rn, math::Nearest, __VA_ARGS__) define(_rz, math::TowardZero, __VA_ARGS__)                                 \
        define(_ru, math::Up, __VA_ARGS__) define(_rd, math::Down, __VA_ARGS__)
