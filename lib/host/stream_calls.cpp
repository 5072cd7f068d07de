// The runtime's calls that need the program's own side: its functions and its files.
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

extern "C" {
cudaError_t __curunAwaitStream(cudaStream_t stream, cudaError_t *status);
cudaError_t __curunDescribeGraph(cudaGraph_t graph, char *text, size_t capacity, size_t *length);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned flags) {
    if (!callback || flags) return cudaErrorInvalidValue;
    cudaError_t status;
    if (cudaError_t error = __curunAwaitStream(stream, &status)) return error;
    callback(stream, status, data);
    return cudaSuccess;
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned) {
    size_t length;
    if (cudaError_t error = __curunDescribeGraph(graph, nullptr, 0, &length)) return error;
    FILE *file = fopen(path, "w");
    if (!file) return cudaErrorOperatingSystem;
    char *text = (char *)malloc(length);
    __curunDescribeGraph(graph, text, length, &length);
    fwrite(text, 1, length, file);
    free(text);
    return fclose(file) == 0 ? cudaSuccess : cudaErrorOperatingSystem;
}
