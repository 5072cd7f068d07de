// A handle's settings, and copies between the host and the device. See <cublas_api.h>.
#pragma once

CURUN_BLAS_FUNCTION(Create, cublasHandle_t *handle)
CURUN_BLAS_FUNCTION(Destroy, cublasHandle_t handle)
CURUN_BLAS(GetVersion, int *version)
CURUN_BLAS(SetStream, cudaStream_t stream)
CURUN_BLAS(GetStream, cudaStream_t *stream)
CURUN_BLAS(SetPointerMode, cublasPointerMode_t mode)
CURUN_BLAS(GetPointerMode, cublasPointerMode_t *mode)
CURUN_BLAS(SetAtomicsMode, cublasAtomicsMode_t mode)
CURUN_BLAS(GetAtomicsMode, cublasAtomicsMode_t *mode)
CURUN_BLAS(SetMathMode, cublasMath_t mode)
CURUN_BLAS(GetMathMode, cublasMath_t *mode)
CURUN_BLAS(SetWorkspace, void *workspace, size_t bytes)

cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

#define CURUN_BLAS_COPY(name, ...)                                                                                     \
    cublasStatus_t cublas##name(__VA_ARGS__), cublas##name##Async(__VA_ARGS__, cudaStream_t stream);

CURUN_BLAS_COPY(SetVector, int n, int elementBytes, const void *host, int hostStep, void *device, int deviceStep)
CURUN_BLAS_COPY(GetVector, int n, int elementBytes, const void *device, int deviceStep, void *host, int hostStep)
CURUN_BLAS_COPY(SetMatrix, int rows, int columns, int elementBytes, const void *host, int lda, void *device, int ldb)
CURUN_BLAS_COPY(GetMatrix, int rows, int columns, int elementBytes, const void *device, int lda, void *host, int ldb)
#undef CURUN_BLAS_COPY
