// cuBLASXt's matrix product, whose matrices may be in the host's memory.
#pragma once

#include <cublas_v2.h>

typedef struct cublasXtContext *cublasXtHandle_t;

#define CURUN_GEMM(P, T)                                                                                               \
    cublasStatus_t cublasXt##P##gemm(cublasXtHandle_t handle, cublasOperation_t transa, cublasOperation_t transb,      \
                                     size_t m, size_t n, size_t k, const T *alpha, const T *A, size_t lda, const T *B, \
                                     size_t ldb, const T *beta, T *C, size_t ldc);

CURUN_BEGIN_C
cublasStatus_t cublasXtCreate(cublasXtHandle_t *handle);
cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle);
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]);
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int size);
CURUN_GEMM(S, float)
CURUN_GEMM(D, double)
CURUN_GEMM(C, cuComplex)
CURUN_GEMM(Z, cuDoubleComplex)
CURUN_END_C
#undef CURUN_GEMM
