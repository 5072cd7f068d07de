// The part of the runtime that kernels may call. Only files that use it get it: see src/toolchain/extensions.ts.
#pragma once

#ifndef __CUDACC_RDC__
#define __CUDACC_RDC__ 1
#endif

#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

extern "C" {
// Clang turns <<<...>>> into calls of these two.
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t bytes);
__device__ cudaError_t cudaLaunchDevice(void *kernel, void *arguments, dim3 grid, dim3 block, unsigned sharedBytes,
                                        cudaStream_t stream);

__device__ cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                                       cudaStream_t stream = 0);
__device__ cudaError_t cudaMemsetAsync(void *pointer, int byte, size_t bytes, cudaStream_t stream = 0);
__device__ cudaError_t cudaMalloc(void **pointer, size_t bytes);
__device__ cudaError_t cudaFree(void *pointer);

__device__ cudaError_t cudaGetLastError();
__device__ cudaError_t cudaPeekAtLastError();
__device__ const char *cudaGetErrorName(cudaError_t error);
__device__ const char *cudaGetErrorString(cudaError_t error);

__device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
__device__ cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);

__device__ cudaError_t cudaDeviceSynchronize() __attribute__((
    unavailable("CUDA 12 removed waiting on the device, and today's nvcc would refuse this too; "
                "move what follows into a kernel of its own, and launch that into cudaStreamTailLaunch")));
}

template <class T> CURUN_DEVICE cudaError_t cudaMalloc(T **pointer, size_t bytes) {
    return cudaMalloc((void **)pointer, bytes);
}

// A grid's launches run one after another, in the order made, which satisfies all streams and events.
CURUN_DEVICE cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
CURUN_DEVICE cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0) { return cudaSuccess; }
CURUN_DEVICE cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t = 0) { return cudaSuccess; }
CURUN_DEVICE cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }

CURUN_DEVICE cudaError_t cudaGetDevice(int *device) {
    *device = 0;
    return cudaSuccess;
}

CURUN_DEVICE cudaError_t cudaGetDeviceCount(int *count) {
    *count = 1;
    return cudaSuccess;
}
