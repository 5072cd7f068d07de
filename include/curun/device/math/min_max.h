// min, max and abs. The first two are templates, so that a program may define its own with the same parameters.
#pragma once

#define CURUN_EXTREME(name, T, choice)                                                                                 \
    template <class = void> CURUN_HOST_DEVICE T name(T a, T b) { return choice; }
#define CURUN_INTEGER_EXTREMES(prefix, T)                                                                              \
    CURUN_EXTREME(prefix##min, T, a < b ? a : b) CURUN_EXTREME(prefix##max, T, a > b ? a : b)

CURUN_INTEGER_EXTREMES(, int)
CURUN_INTEGER_EXTREMES(, unsigned)
CURUN_INTEGER_EXTREMES(, long)
CURUN_INTEGER_EXTREMES(, unsigned long)
CURUN_INTEGER_EXTREMES(, long long)
CURUN_INTEGER_EXTREMES(, unsigned long long)
CURUN_INTEGER_EXTREMES(u, unsigned)
CURUN_INTEGER_EXTREMES(ll, long long)
CURUN_INTEGER_EXTREMES(ull, unsigned long long)
CURUN_EXTREME(min, float, __builtin_fminf(a, b))
CURUN_EXTREME(max, float, __builtin_fmaxf(a, b))
CURUN_EXTREME(min, double, __builtin_fmin(a, b))
CURUN_EXTREME(max, double, __builtin_fmax(a, b))
#undef CURUN_INTEGER_EXTREMES
#undef CURUN_EXTREME

namespace __curun {
template <class A, class B>
using Common =
    typename Enable<!__is_same(A, B) && !__is_class(A) && !__is_class(B), decltype(true ? +A() : +B())>::type;
template <class A, class B> using CommonNumber = IfNumbers<Common<A, B>, Common<A, B>>;
} // namespace __curun

// Any mix of types, which is more than CUDA takes: size_t and uint64_t are one type there, but two here.
#define CURUN_MIXED_EXTREME(name)                                                                                      \
    template <class A, class B, class T = __curun::CommonNumber<A, B>> CURUN_HOST_DEVICE T name(A a, B b) {            \
        return name((T)a, (T)b);                                                                                       \
    }

CURUN_MIXED_EXTREME(min)
CURUN_MIXED_EXTREME(max)
#undef CURUN_MIXED_EXTREME

// Negating as unsigned leaves the most negative value as it is, as a GPU does.
#define CURUN_ABS(name, T)                                                                                             \
    CURUN_DEVICE T name(T x) { return x < 0 ? -(unsigned T)x : x; }

CURUN_ABS(abs, int)
CURUN_ABS(abs, long)
CURUN_ABS(abs, long long)
CURUN_ABS(labs, long)
CURUN_ABS(llabs, long long)
#undef CURUN_ABS

CURUN_DEVICE float abs(float x) { return __builtin_fabsf(x); }
CURUN_DEVICE double abs(double x) { return __builtin_fabs(x); }
