// Seeded arguments, and running a function over them on the device.
#pragma once

#include <float.h>

template <class T> constexpr bool isFloat = sizeof(T) == sizeof(float);

inline unsigned long long randomBits() {
    static unsigned long long state = 0x2545f4914f6cdd1d;
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return state;
}

inline double randomBetween(double low, double high) { return low + (high - low) * (randomBits() >> 11) * 0x1p-53; }

constexpr int EdgeCount = 26;

template <class T> T edge(int index) {
    const T smallest = isFloat<T> ? FLT_MIN : DBL_MIN, largest = isFloat<T> ? FLT_MAX : DBL_MAX;
    const T epsilon = isFloat<T> ? FLT_EPSILON : DBL_EPSILON;
    const T magnitudes[EdgeCount / 2] = {
        0, smallest * epsilon, smallest, 0.5, 1 - epsilon / 2, 1, 1 + epsilon, 2, 2.5, 3, largest, INFINITY, NAN};
    return index % 2 ? -magnitudes[index / 2] : magnitudes[index / 2];
}

// From all bit patterns, from within the reach, from the small numbers, or from next to 0, 1 and 2.
template <class T> T sample(double reach) {
    switch (randomBits() % 4) {
    case 0: {
        unsigned long long bits = randomBits();
        T x;
        memcpy(&x, &bits, sizeof x);
        return x;
    }
    case 1: return randomBetween(-reach, reach);
    case 2: return randomBetween(-3, 3);
    default: return ldexp(randomBetween(-1, 1), -int(randomBits() % 60)) + randomBits() % 3;
    }
}

template <class T> struct Arguments {
    T x, y, z;
};

// Every combination of edges for the arguments in use, and then random ones.
template <class T> Arguments<T> arguments(int index, int arity, double reach) {
    int combinations = 1;
    for (int i = 0; i < arity; i++) combinations *= EdgeCount;
    if (index >= combinations) return {sample<T>(reach), sample<T>(reach), sample<T>(reach)};
    return {edge<T>(index % EdgeCount), edge<T>(index / EdgeCount % EdgeCount), edge<T>(index / EdgeCount / EdgeCount)};
}

template <class In, class Out> using Kernel = void (*)(const In *, Out *, int);

template <class In, class Out, class Function> __global__ void map(const In *in, Out *out, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = Function::of(in[i].x, in[i].y, in[i].z);
}

// The kernel that works out an expression in x, y and z.
#define KERNEL(T, Out, ...)                                                                                            \
    ({                                                                                                                 \
        struct Function {                                                                                              \
            static __device__ Out of(T x, T y, T z) { return __VA_ARGS__; }                                            \
        };                                                                                                             \
        map<Arguments<T>, Out, Function>;                                                                              \
    })

// Calls check(input, result) for each of the inputs that make(index) gives.
template <class In, class Out, class Make, class Check>
__attribute__((noinline)) void onDevice(Kernel<In, Out> kernel, int count, Make make, Check check) {
    In *in;
    Out *out;
    cudaMallocManaged(&in, count * sizeof *in);
    cudaMallocManaged(&out, count * sizeof *out);
    for (int i = 0; i < count; i++) in[i] = make(i);
    kernel<<<(count + 127) / 128, 128>>>(in, out, count);
    if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) exit(1);
    for (int i = 0; i < count; i++) check(in[i], out[i]);
    cudaFree(in);
    cudaFree(out);
}

inline bool isSame(double a, double b) { return isnan(a) ? isnan(b) : a == b && signbit(a) == signbit(b); }

// Each program ends by printing its tally, after the first few failures.
struct Tally {
    int passed, failed;

    ~Tally() { printf("%d passed, %d failed\n", passed, failed); }

    template <class... Values> __attribute__((noinline)) void expect(bool holds, const char *name, Values... values) {
        if (holds) return void(passed++);
        if (failed++ >= 20) return;
        printf("%s:", name);
        (printf(" %a", double(values)), ...);
        printf("\n");
    }
} tally;
