// CUB's allocator. curun's cudaMalloc is cheap, so it keeps nothing back.
#pragma once

#include <curun/cub/base.h>

namespace cub {
struct CachingDeviceAllocator {
    CachingDeviceAllocator(bool skipCleanup = false, bool debug = false) {}
    CachingDeviceAllocator(unsigned binGrowth, unsigned minBin, unsigned maxBin = ~0u, size_t maxCachedBytes = SIZE_MAX,
                           bool skipCleanup = false) {}

    cudaError_t DeviceAllocate(void **memory, size_t bytes, cudaStream_t = 0) { return cudaMalloc(memory, bytes); }
    cudaError_t DeviceAllocate(int device, void **memory, size_t bytes, cudaStream_t = 0) {
        return cudaMalloc(memory, bytes);
    }
    cudaError_t DeviceFree(void *memory) { return cudaFree(memory); }
    cudaError_t DeviceFree(int device, void *memory) { return cudaFree(memory); }
    cudaError_t SetMaxCachedBytes(size_t) { return cudaSuccess; }
    cudaError_t FreeAllCached() { return cudaSuccess; }
};
} // namespace cub
