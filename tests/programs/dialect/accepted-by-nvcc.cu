// What nvcc builds and Clang alone would not.
#include <inttypes.h>
#include <stdio.h>

int hostOnly() { return 7; }
__host__ __device__ int callsTheHost() { return hostOnly(); }

__device__ int declaredForDevice(int x);
int declaredForDevice(int x) { return x + 1; }
__host__ __device__ int declaredForBoth(int x);
int declaredForBoth(int x) { return x + 2; }
int definedForBoth(int x);
__host__ __device__ int definedForBoth(int x) { return x + 3; }

template <class T> struct Pair {
    static const int count = 2;
    T first, second;
    __host__ __device__ Pair();
    __device__ T sum() const;
    T difference() const;
};
template <class T> Pair<T>::Pair() : first(5), second(3) {}
template <class T> T Pair<T>::sum() const { return first + second; }
template <class T> __host__ __device__ T Pair<T>::difference() const { return first - second; }

__global__ void kernel(__constant__ int *out);
__global__ void kernel(int *out) {
    __shared__ Pair<int> pairs[2], last;
    __device__ __shared__ int total;
    extern __shared__ int sized[4];
#pragma unroll
    pairs[1] = last = Pair<int>();
    total = 0;
#pragma unroll
#pragma unroll
    for (int i = 0; i < 4; i++) total += sized[i] = i;
    for (int i = 0; i < 2; i++) switch (i) {
        case 0: int twice = max(1, 2) * total; total = twice; break;
        case 1: total /= 2;
    }
    out[0] = declaredForDevice(10) + declaredForBoth(20) + definedForBoth(30);
    out[1] = pairs[1].sum() * last.difference() + total;
}

struct Early {
    int *out;
    Early() {
        cudaMallocManaged(&out, 2 * sizeof(int));
        int one = 1;
        kernel<< <dim3{one, one}, {1, 1}, 16>> >(out);
        cudaDeviceSynchronize();
    }
} early;

template <class T> struct Box {
    T value;
};
template <class T> int operator<<(const Box<T> &box, int by) { return box.value << by; }

main(int argc, char **) {
    printf("%d %d %d\n", early.out[0], early.out[1], callsTheHost());
    register int n = argc + 2;
    int zeros[n] = {0}, some[n] = {4, declaredForBoth(3)};
    float grid[n][n] = {{1.5f}, {0, 2.5f}};
    char word[n] = "hi";
    printf("%d %d %d %d %g %g %g %s\n", zeros[2], some[0], some[1], some[2], grid[0][0], grid[1][1], grid[2][2], word);
    char *literal = "text";
    typeof(literal) same = literal;
    void *bytes = same;
    bytes += 1;
    printf("%s %"PRId64" line %d\n", (char *)(bytes + 1), (int64_t)1 << 40, __LINE__);
    printf("%d %d\n", operator<< <int>(Box<int>{3}, 2), Pair<int>().difference());
}
