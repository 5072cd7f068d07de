// The one handle and the last error of <cublas.h>.
#include <ctype.h>
#include <cublas.h>
#include <string.h>

static cublasHandle_t handle;
static cublasStatus lastError;

cublasStatus cublasInit() { return handle ? CUBLAS_STATUS_SUCCESS : cublasCreate_v2(&handle); }

// Programs get away without cublasInit().
cublasHandle_t __curun_legacy_handle() { return cublasInit(), handle; }

cublasStatus cublasShutdown() {
    if (handle) cublasDestroy_v2(handle);
    handle = nullptr;
    return CUBLAS_STATUS_SUCCESS;
}

void __curun_legacy_record(cublasStatus status) { lastError = status; }

cublasStatus cublasGetError() {
    cublasStatus status = lastError;
    lastError = CUBLAS_STATUS_SUCCESS;
    return status;
}

int __curun_legacy_choice(char letter, const char *choices) { return strchrnul(choices, toupper(letter)) - choices; }

cublasStatus cublasAlloc(int n, int elementBytes, void **pointer) {
    if (n <= 0 || elementBytes <= 0) return CUBLAS_STATUS_INVALID_VALUE;
    size_t bytes;
    return __builtin_mul_overflow(n, elementBytes, &bytes) || cudaMalloc(pointer, bytes) ? CUBLAS_STATUS_ALLOC_FAILED
                                                                                         : CUBLAS_STATUS_SUCCESS;
}

cublasStatus cublasFree(void *pointer) {
    return cudaFree(pointer) ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS;
}

cublasStatus cublasSetKernelStream(cudaStream_t stream) { return cublasSetStream_v2(__curun_legacy_handle(), stream); }
