// Arithmetic and conversions in the four roundings, against exact results in the host's 113-bit long double.
#include "samples.h"

using Real = long double;

// The rest is what did not fit in the value.
struct Exact {
    Real value, rest;
};

Exact sum(Real a, Real b) {
    Real value = a + b, fromB = value - a;
    return {value, isfinite(value) ? (a - (value - fromB)) + (b - fromB) : 0};
}

template <class T> struct Roundings {
    T nearest, towardZero, up, down;
};

template <class T> Roundings<T> roundings(Exact exact) {
    T near = exact.value;
    Real excess = near == exact.value ? exact.rest : exact.value - near;
    T up = excess > 0 ? nextafter(near, T(INFINITY)) : near, down = excess < 0 ? nextafter(near, T(-INFINITY)) : near;
    bool isFalseTie = exact.rest != 0 && exact.value - down == up - exact.value;
    return {!isFalseTie ? near : exact.rest > 0 ? up : down, exact.value < 0 ? up : down, up, down};
}

// Terms that cancel give -0 when rounding down.
template <class T> Roundings<T> sumRoundings(Real a, Real b) {
    Roundings<T> result = roundings<T>(sum(a, b));
    result.down = -roundings<T>(sum(-a, -b)).up;
    return result;
}

template <class T> Roundings<T> wholeRoundings(Real x, T lowest, T highest) {
    auto saturated = [=](Real whole) { return T(fminl(fmaxl(whole, lowest), highest)); };
    return {saturated(rintl(x)), saturated(truncl(x)), saturated(ceill(x)), saturated(floorl(x))};
}

template <class T> bool isSame(Roundings<T> a, Roundings<T> b) {
    auto same = [](T a, T b) { return __is_integral(T) ? a == b : isSame(a, b); };
    return same(a.nearest, b.nearest) && same(a.towardZero, b.towardZero) && same(a.up, b.up) && same(a.down, b.down);
}

// Some of the sums are made to cancel.
template <class T> Arguments<T> operands(int index, int arity) {
    Arguments<T> in = arguments<T>(index, arity, 5e9);
    if (index >= EdgeCount * EdgeCount * EdgeCount && index % 3 == 0) in.z = -in.x * in.y;
    return in;
}

Arguments<long long> integers(int) { return {(long long)randomBits() >> randomBits() % 64}; }

template <class In, class Out>
__attribute__((noinline)) void check(const char *name, Kernel<Arguments<In>, Roundings<Out>> kernel, int count,
                                     Arguments<In> (*make)(int),
                                     Roundings<Out> (*expected)(Real, Real, Real, Roundings<Out>)) {
    onDevice(kernel, count, make, [=](Arguments<In> in, Roundings<Out> result) {
        tally.expect(isSame(result, expected(in.x, in.y, in.z, result)), name, in.x, in.y, in.z);
    });
}

#define CHECK(In, Out, count, make, name, call, expected)                                                              \
    check<In, Out>(#name,                                                                                              \
                   KERNEL(In, Roundings<Out>, {name##_rn call, name##_rz call, name##_ru call, name##_rd call}),       \
                   count, make, [](Real x, Real y, Real z, Roundings<Out> result) { return expected; })
#define CHECK_FLOATS(In, Out, arity, ...)                                                                              \
    CHECK(In, Out, arity == 3 ? 24000 : 4000, [](int i) { return operands<In>(i, arity); }, __VA_ARGS__)
#define CHECK_FROM_INTEGER(T, name, Integer)                                                                           \
    CHECK(long long, T, 2000, integers, name, (x), roundings<T>({Real((Integer)(long long)x)}))
// The conformance cases have what a NaN becomes.
#define CHECK_TO_INTEGER(T, name, Integer, lowest, highest)                                                            \
    CHECK_FLOATS(T, Integer, 1, name, (x), isnan(x) ? result : wholeRoundings<Integer>(x, lowest, highest))

#define CHECK_FORMAT(T, prefix, fma)                                                                                   \
    CHECK_FLOATS(T, T, 2, prefix##add, (x, y), sumRoundings<T>(x, y));                                                 \
    CHECK_FLOATS(T, T, 2, prefix##sub, (x, y), sumRoundings<T>(x, -y));                                                \
    CHECK_FLOATS(T, T, 2, prefix##mul, (x, y), roundings<T>({x * y}));                                                 \
    CHECK_FLOATS(T, T, 2, prefix##div, (x, y), roundings<T>({x / y}));                                                 \
    CHECK_FLOATS(T, T, 1, prefix##rcp, (x), roundings<T>({1 / x}));                                                    \
    CHECK_FLOATS(T, T, 1, prefix##sqrt, (x), roundings<T>({sqrtl(x)}));                                                \
    CHECK_FLOATS(T, T, 3, fma, (x, y, z), sumRoundings<T>(x * y, z));                                                  \
    CHECK_FROM_INTEGER(T, __ll2##T, long long);                                                                        \
    CHECK_FROM_INTEGER(T, __ull2##T, unsigned long long);                                                              \
    CHECK_TO_INTEGER(T, __##T##2int, int, INT_MIN, INT_MAX);                                                           \
    CHECK_TO_INTEGER(T, __##T##2uint, unsigned, 0, UINT_MAX);                                                          \
    CHECK_TO_INTEGER(T, __##T##2ll, long long, LLONG_MIN, LLONG_MAX);                                                  \
    CHECK_TO_INTEGER(T, __##T##2ull, unsigned long long, 0, ULLONG_MAX)

int main() {
    CHECK_FORMAT(float, __f, __fmaf);
    CHECK_FORMAT(double, __d, __fma);
    CHECK_FROM_INTEGER(float, __int2float, int);
    CHECK_FROM_INTEGER(float, __uint2float, unsigned);
    CHECK_FLOATS(double, float, 1, __double2float, (x), roundings<float>({x}));
}
