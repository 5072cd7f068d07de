// Calls that CUDA has renamed.
#pragma once

#define CURUN_RENAMED(call) CURUN_REMOVED("use " #call) CURUN_WRAPPER

CURUN_RENAMED(cudaDeviceSynchronize) cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
CURUN_RENAMED(cudaDeviceReset) cudaThreadExit(void) { return cudaDeviceReset(); }
CURUN_RENAMED(cudaDeviceSetLimit) cudaThreadSetLimit(cudaLimit limit, size_t value) {
    return cudaDeviceSetLimit(limit, value);
}
CURUN_RENAMED(cudaDeviceGetLimit) cudaThreadGetLimit(size_t *value, cudaLimit limit) {
    return cudaDeviceGetLimit(value, limit);
}
CURUN_RENAMED(cudaDeviceSetCacheConfig) cudaThreadSetCacheConfig(cudaFuncCache config) {
    return cudaDeviceSetCacheConfig(config);
}
CURUN_RENAMED(cudaDeviceGetCacheConfig) cudaThreadGetCacheConfig(cudaFuncCache *config) {
    return cudaDeviceGetCacheConfig(config);
}

CURUN_RENAMED(cudaMemPrefetchAsync)
cudaMemPrefetchAsync_v2(const void *pointer, size_t bytes, cudaMemLocation location, unsigned flags,
                        cudaStream_t stream CURUN_DEFAULT(0)) {
    return cudaMemPrefetchAsync(pointer, bytes, location, flags, stream);
}

CURUN_RENAMED(cudaMemAdvise)
cudaMemAdvise_v2(const void *pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location) {
    return cudaMemAdvise(pointer, bytes, advice, location);
}

CURUN_RENAMED(cudaStreamGetCaptureInfo)
cudaStreamGetCaptureInfo_v2(cudaStream_t stream, cudaStreamCaptureStatus *status,
                            unsigned long long *id CURUN_DEFAULT(0), cudaGraph_t *graph CURUN_DEFAULT(0),
                            const cudaGraphNode_t **dependencies CURUN_DEFAULT(0), size_t *count CURUN_DEFAULT(0)) {
    return cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, NULL, count);
}

#undef CURUN_RENAMED
