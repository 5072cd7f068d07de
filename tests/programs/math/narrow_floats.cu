// half and bfloat16, against rounding the exact result once in the host's long double.
#include <cuda_bf16.h>

#include "samples.h"

using Real = long double;

template <class T> constexpr int precision = __is_same(T, half) ? 11 : 8;
template <class T> constexpr int largestExponent = __is_same(T, half) ? 15 : 127;

template <class T> Real roundedTo(Real x, Real (*toWhole)(Real) = rintl) {
    if (x == 0 || !isfinite(x)) return x;
    Real unit = ldexpl(1, max(ilogbl(x), 1 - largestExponent<T>) + 1 - precision<T>), result = toWhole(x / unit) * unit;
    Real largest = ldexpl(2 - ldexpl(2, -precision<T>), largestExponent<T>);
    bool overflows = toWhole(copysignl(0.75, x)) != 0;
    return fabsl(result) <= largest ? result : copysignl(overflows ? INFINITY : largest, x);
}

template <class T> Real valueOfBits(unsigned bits) {
    int fractionBits = precision<T> - 1, exponent = (bits & 0x7fff) >> fractionBits,
        fraction = bits % (1 << fractionBits);
    Real finite =
        ldexpl(fraction + (exponent ? 1 << fractionBits : 0), max(exponent, 1) - largestExponent<T> - fractionBits);
    return copysignl(exponent <= 2 * largestExponent<T> ? finite : fraction ? NAN : INFINITY, bits >> 15 ? -1 : 1);
}

template <class T> __host__ __device__ T fromBits(unsigned short bits) { return __builtin_bit_cast(T, bits); }

// An addend too small for a long double to keep still breaks a tie.
Real multiplyAdd(Real a, Real b, Real c) {
    Real least = fabsl(a * b) * 0x1p-60L;
    return a * b + (c != 0 && fabsl(c) < least && isfinite(least) ? copysignl(least, c) : c);
}

// Ties, and the numbers on either side of them, come up often.
template <class T, class From> Arguments<From> nearTies(int index) {
    if (index % 2) return {arguments<From>(index / 2, 1, 7e4).x};
    unsigned bits = randomBits() % 0xffff;
    From tie = (valueOfBits<T>(bits) + valueOfBits<T>(bits + 1)) / 2;
    return {index % 3 ? nextafter(tie, From(index % 3 == 1 ? 0 : 2 * tie)) : tie};
}

Arguments<long long> integers(int index) {
    long long bits = (long long)randomBits() >> 55;
    return {index % 2 ? (long long)randomBits() >> randomBits() % 64
                      : bits * (1LL << randomBits() % 55) + index % 3 - 1};
}

template <class T> Arguments<T> anyBits(int) {
    return {fromBits<T>(randomBits()), fromBits<T>(randomBits()), fromBits<T>(randomBits())};
}

template <class T>
__attribute__((noinline)) void check(const char *name, Kernel<Arguments<T>, double> kernel, int count,
                                     Arguments<T> (*make)(int), Real (*expected)(Real, Real, Real)) {
    onDevice(kernel, count, make, [=](Arguments<T> in, double result) {
        tally.expect(isSame(result, expected(in.x, in.y, in.z)), name, in.x, in.y, in.z, result);
    });
}

#define CHECK(T, count, make, call, expected)                                                                          \
    check<T>(#call, KERNEL(T, double, call), count, make, [](Real x, Real y, Real z) -> Real { return expected; })
#define CHECK_OPERATION(T, call, expected) CHECK(T, 8000, anyBits<T>, call, expected)
#define CHECK_ROUNDINGS(T, From, make, name)                                                                           \
    CHECK(From, 4000, make, name##_rn(x), roundedTo<T>(x));                                                            \
    CHECK(From, 4000, make, name##_rz(x), roundedTo<T>(x, truncl));                                                    \
    CHECK(From, 4000, make, name##_ru(x), roundedTo<T>(x, ceill));                                                     \
    CHECK(From, 4000, make, name##_rd(x), roundedTo<T>(x, floorl))

#define CHECK_TYPE(T, Pair, word)                                                                                      \
    CHECK(int, 65536, [](int i) { return Arguments<int>{i}; }, fromBits<T>(x), valueOfBits<T>(x));                     \
    CHECK_ROUNDINGS(T, float, (nearTies<T, float>), __float2##word);                                                   \
    CHECK_ROUNDINGS(T, long long, integers, __ll2##word);                                                              \
    CHECK(double, 4000, (nearTies<T, double>), __double2##word(x), roundedTo<T>(x));                                   \
    CHECK_OPERATION(T, x + y, roundedTo<T>(x + y));                                                                    \
    CHECK_OPERATION(T, x *= y, roundedTo<T>(x * y));                                                                   \
    CHECK_OPERATION(T, (Pair(x, z) / Pair(z, y)).y, roundedTo<T>(z / y));                                              \
    CHECK_OPERATION(T, __hfma(x, y, z), roundedTo<T>(multiplyAdd(x, y, z)));                                           \
    CHECK_OPERATION(T, __hsub_sat(x, y), x - y > 0 ? fminl(roundedTo<T>(x - y), 1) : 0);                               \
    CHECK_OPERATION(T, __hmax(x, y), isnan(x) ? y : isnan(y) ? x : fmaxl(x, y));                                       \
    CHECK_OPERATION(T, hsqrt(x), roundedTo<T>(sqrtl(x)));                                                              \
    CHECK_OPERATION(T, __hltu2_mask(Pair(x, y), Pair(y, z)), !(x >= y) * 0xffffu + !(y >= z) * 0xffff0000);            \
    CHECK_OPERATION(T, __##word##2short_rd(x), isnan(x) ? 0 : fminl(fmaxl(floorl(x), -32768), 32767) + 0)

template <class T, class Pair> __global__ void count(T *ones, Pair *both) {
    __shared__ volatile T lanes[32];
    lanes[threadIdx.x] = T(threadIdx.x);
    T lane = __shfl_xor_sync(0xffffffff, const_cast<T &>(lanes[threadIdx.x]), 1);
    atomicAdd(&ones[int(lane) % 2], T(1));
    atomicAdd(both, __shfl_sync(0xffffffff, Pair(lane, 2), 0));
}

template <class T, class Pair> void checkCollectives() {
    Pair *sums;
    cudaMallocManaged(&sums, 2 * sizeof *sums);
    sums[0] = sums[1] = Pair(0, 0);
    count<<<4, 32>>>((T *)sums, sums + 1);
    cudaDeviceSynchronize();
    tally.expect(sums[0] == Pair(64, 64) && sums[1] == Pair(128, 256), "atomicAdd", sums[0].x, sums[0].y, sums[1].x,
                 sums[1].y);
    cudaFree(sums);
}

int main() {
    CHECK_TYPE(half, half2, half);
    CHECK_TYPE(nv_bfloat16, nv_bfloat162, bfloat16);
    checkCollectives<half, half2>();
    checkCollectives<nv_bfloat16, nv_bfloat162>();
}
