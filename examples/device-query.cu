// Describes the device that kernels run on.
#include <stdio.h>

int main() {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    size_t available, total;
    cudaMemGetInfo(&available, &total);
    printf("%s, compute capability %d.%d\n", device.name, device.major, device.minor);
    printf("%zu of %zu MiB free\n", available >> 20, total >> 20);
    printf("%d multiprocessors, warps of %d threads\n", device.multiProcessorCount, device.warpSize);
    printf("a block may have %d threads and %zu bytes of shared memory\n", device.maxThreadsPerBlock,
           device.sharedMemPerBlock);
}
