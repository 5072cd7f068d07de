// Every shape and type of fragment: a product, and which elements of each matrix the lanes hold.
#include <cstdio>
#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda::wmma;

const int Ld = 32, Size = Ld * Ld;

template <class Fragment> __device__ void describe(const Fragment &held, int *result) {
    int sum = 0;
    for (int i = 0; i < held.num_elements; i++) sum += int(float(held.x[i])) * (i + 1) * (threadIdx.x + 1);
    atomicAdd(result, sum);
    result[1] = held.num_elements;
}

template <int M, int N, int K, class Input, class LayoutA, class LayoutB, class Stored, class Sum>
__global__ void multiply(const Stored *a, const Stored *b, Sum *c, layout_t layout, int *held) {
    fragment<matrix_a, M, N, K, Input, LayoutA> left;
    fragment<matrix_b, M, N, K, Input, LayoutB> right;
    fragment<accumulator, M, N, K, Sum> sum;
    load_matrix_sync(left, a, Ld);
    load_matrix_sync(right, b, Ld);
    load_matrix_sync(sum, c, Ld, mem_row_major);
    describe(left, held);
    describe(right, held + 2);
    describe(sum, held + 4);
    mma_sync(sum, left, right, sum);
    store_matrix_sync(c, sum, Ld, layout);
}

template <int M, int N, int K, class Input, class Sum, class LayoutA, class LayoutB, class Stored = Input> void test(layout_t layout) {
    Stored *a;
    Sum *c;
    int *held;
    cudaMallocManaged(&a, 2 * Size * sizeof(Stored));
    cudaMallocManaged(&c, Size * sizeof(Sum));
    cudaMallocManaged(&held, 6 * sizeof(int));
    cudaMemset(held, 0, 6 * sizeof(int));
    for (int i = 0; i < 2 * Size; i++) a[i] = Stored(i * i % 1009 % 9 - 4);
    for (int i = 0; i < Size; i++) c[i] = Sum(i % 97);
    multiply<M, N, K, Input, LayoutA, LayoutB><<<1, 32>>>(a, a + Size, c, layout, held);
    cudaDeviceSynchronize();
    double total = 0;
    for (int i = 0; i < Size; i++) total += double(c[i]) * (i + 1);
    printf("%dx%dx%d: %.0f; a %d/%d b %d/%d c %d/%d\n", M, N, K, total, held[0], held[1], held[2], held[3], held[4], held[5]);
}

int main() {
    test<16, 16, 16, half, float, row_major, row_major>(mem_row_major);
    test<16, 16, 16, half, half, col_major, col_major>(mem_col_major);
    test<32, 8, 16, half, float, row_major, col_major>(mem_col_major);
    test<8, 32, 16, half, float, col_major, row_major>(mem_row_major);
    test<16, 16, 16, nv_bfloat16, float, row_major, col_major>(mem_row_major);
    test<16, 16, 8, precision::tf32, float, row_major, col_major, float>(mem_row_major);
    test<16, 16, 16, signed char, int, row_major, col_major>(mem_row_major);
    test<8, 32, 16, unsigned char, int, row_major, row_major>(mem_row_major);
    test<8, 8, 4, double, double, row_major, col_major>(mem_row_major);
}
