// Kernels use streams, errors, copies and static symbols, and chain tail launches.
// flags: -rdc=true
#include <cstdio>

struct Step { char tag; double digit; };

static __device__ long long trail;
static __device__ int copied[2];

static __global__ void append(bool isWanted, Step step) {
    if (isWanted) trail = trail * 10 + step.digit;
}

template <int Digit> __global__ void nested() {
    append<<<1, 1, 0, cudaStreamTailLaunch>>>(true, {'t', Digit + 1});
    append<<<1, 1>>>(true, {'c', Digit});
}

__global__ void countDown(int left) {
    if (left > 0) countDown<<<1, 1, 0, cudaStreamTailLaunch>>>(left - 1);
    else printf("trail=%lld copied=%x %x\n", trail, copied[0], copied[1]);
}

__global__ void parent() {
    countDown<<<1, 1, 0, cudaStreamTailLaunch>>>(3000);
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    nested<2><<<1, 1, 0, stream>>>();
    append<<<1, 1, 0, stream>>>(true, {'s', 4});
    cudaStreamDestroy(stream);
    cudaMemsetAsync(copied, 1, sizeof(int));
    cudaMemcpyAsync(copied + 1, copied, sizeof(int), cudaMemcpyDeviceToDevice);
    append<<<1, 2000>>>(true, {'x', 9});
    cudaError_t error = cudaGetLastError();
    printf("%s, then %s\n", cudaGetErrorName(error), cudaGetErrorString(cudaGetLastError()));
}

__global__ void mark(int *marks) { marks[threadIdx.x] = 1; }
__global__ void fanOut(int *marks) { mark<<<1, 2>>>(marks + 2 * (blockIdx.x * blockDim.x + threadIdx.x)); }

int main() {
    long long one = 1;
    cudaMemcpyToSymbol(trail, &one, sizeof one);
    parent<<<1, 1>>>();
    int *marks, total = 0;
    cudaMallocManaged(&marks, 1200 * sizeof(int));
    fanOut<<<6, 100>>>(marks);
    cudaDeviceSynchronize();
    for (int i = 0; i < 1200; i++) total += marks[i];
    printf("marks=%d\n", total);
}
