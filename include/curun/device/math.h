// The math library. Every run parses this twice, so it only declares: lib/device/math has the bodies.
#pragma once

// Overloads that mean the same function, such as expf(float) and exp(float), share the symbol of one body.
#define CURUN_BODY(symbol) __asm__("__curun_" #symbol)
#define CURUN_PURE __device__ __attribute__((const, noconvergent))
#define CURUN_IMPURE __device__ __attribute__((noconvergent))

namespace __curun {
template <bool condition, class Result> struct Enable {};
template <class Result> struct Enable<true, Result> {
    typedef Result type;
};

// As in <cmath>, arguments that are not all floats are taken as doubles.
template <class Result, class A, class B = int, class C = int>
using IfNumbers = typename Enable<__is_arithmetic(A) && __is_arithmetic(B) && __is_arithmetic(C), Result>::type;
} // namespace __curun

#include <curun/device/math/classification.h>
#include <curun/device/math/min_max.h>
#include <curun/device/math/standard.h>
#include <curun/device/math/power.h>
#include <curun/device/math/extensions.h>
#include <curun/device/math/intrinsics.h>
