// Adds two vectors, one thread for each element, and checks the result.
#include <stdio.h>

__global__ void add(const float *a, const float *b, float *sum, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sum[i] = a[i] + b[i];
}

int main() {
    const int n = 1 << 20, threads = 256, blocks = (n + threads - 1) / threads;
    float *a, *b, *sum;
    cudaMallocManaged(&a, n * sizeof(float));
    cudaMallocManaged(&b, n * sizeof(float));
    cudaMallocManaged(&sum, n * sizeof(float));
    for (int i = 0; i < n; i++) {
        a[i] = i;
        b[i] = 2 * i;
    }

    add<<<blocks, threads>>>(a, b, sum, n);
    cudaError_t status = cudaDeviceSynchronize();

    int wrong = 0;
    for (int i = 0; i < n; i++) wrong += sum[i] != 3.0f * i;
    printf("%d blocks of %d threads: %s, %d wrong\n", blocks, threads, cudaGetErrorString(status), wrong);
    cudaFree(a);
    cudaFree(b);
    cudaFree(sum);
    return wrong != 0;
}
