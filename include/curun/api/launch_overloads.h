// The C++ overloads for launching kernels and choosing their block sizes.
#pragma once

CURUN_OVERLOAD cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes = 0,
                                           cudaStream_t stream = 0) {
    return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}

// Passing the arguments here converts them to the kernel's own types.
template <class... Parameters>
CURUN_WRAPPER __curun_launch(const cudaLaunchConfig_t *config, const void *kernel, Parameters... arguments) {
    void *pointers[] = {(void *)__builtin_addressof(arguments)..., nullptr};
    return cudaLaunchKernelExC(config, kernel, pointers);
}

template <class... Parameters, class... Arguments>
CURUN_WRAPPER cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                                 Arguments &&...arguments) {
    return __curun_launch<Parameters...>(config, (const void *)kernel, static_cast<Arguments &&>(arguments)...);
}

CURUN_OVERLOAD cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel, int threads, size_t sharedBytes) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads, sharedBytes);
}

CURUN_OVERLOAD cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, T kernel, int threads,
                                                                      size_t sharedBytes, unsigned flags) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel, threads, sharedBytes,
                                                                  flags);
}

CURUN_OVERLOAD cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, T *kernel, int blocks, int threads) {
    return cudaOccupancyAvailableDynamicSMemPerBlock(bytes, (const void *)kernel, blocks, threads);
}

// Finds the largest block that keeps the most threads on a multiprocessor, and the grid that fills the device.
template <class SharedBytes, class T>
static cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *gridSize, int *blockSize, T kernel,
                                                                  SharedBytes sharedBytesFor, int limit = 0) {
    cudaFuncAttributes attributes;
    int multiprocessors, best = 0;
    if (!gridSize || !blockSize) return cudaErrorInvalidValue;
    if (cudaError_t error = cudaFuncGetAttributes(&attributes, (const void *)kernel)) return error;
    if (cudaError_t error = cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0)) return error;
    if (limit <= 0 || limit > attributes.maxThreadsPerBlock) limit = attributes.maxThreadsPerBlock;
    *gridSize = *blockSize = 0;
    for (int threads = limit, blocks; threads > 0; threads = (threads - 1) / 32 * 32) {
        if (cudaError_t error =
                cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, sharedBytesFor(threads)))
            return error;
        if (blocks * threads <= best) continue;
        best = blocks * threads;
        *gridSize = blocks * multiprocessors;
        *blockSize = threads;
    }
    return cudaSuccess;
}

template <class SharedBytes, class T>
CURUN_WRAPPER cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *gridSize, int *blockSize, T kernel,
                                                                      SharedBytes sharedBytesFor, int limit = 0,
                                                                      unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(gridSize, blockSize, kernel, sharedBytesFor, limit);
}

CURUN_OVERLOAD cudaOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, T kernel, size_t sharedBytes = 0,
                                                  int limit = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
        gridSize, blockSize, kernel, [=](int) { return sharedBytes; }, limit);
}

CURUN_OVERLOAD cudaOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize, T kernel,
                                                           size_t sharedBytes = 0, int limit = 0, unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSize(gridSize, blockSize, kernel, sharedBytes, limit);
}
