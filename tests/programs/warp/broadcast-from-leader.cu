// Only the leader sets the value that a shuffle then broadcasts.
#include <cstdio>

__device__ int reserved;

__global__ void reserve(int *out) {
    int first;
    if (threadIdx.x % 32 == 0) first = atomicAdd(&reserved, 32);
    first = __shfl_sync(0xffffffff, first, 0);
    out[first + threadIdx.x % 32] = 1;
}

int main() {
    int *out, total = 0, filled = 0;
    cudaMallocManaged(&out, 4096 * sizeof(int));
    cudaMemset(out, 0, 4096 * sizeof(int));
    reserve<<<1, 96>>>(out);
    cudaMemcpyFromSymbol(&total, reserved, sizeof total);
    for (int i = 0; i < 96; i++) filled += out[i];
    printf("reserved %d, filled %d\n", total, filled);
}
