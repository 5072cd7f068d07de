// cuBLASXt on the one device, with whole matrices in place of tiles. Its handle is a cuBLAS handle.
#include "gemm.h"
#include <cublasXt.h>

using namespace curun::blas;

Status cublasXtCreate(cublasXtHandle_t *handle) { return cublasCreate_v2((Handle *)handle); }
Status cublasXtDestroy(cublasXtHandle_t handle) { return cublasDestroy_v2((Handle)handle); }
Status cublasXtSetBlockDim(cublasXtHandle_t, int size) { return size > 0 ? Success : CUBLAS_STATUS_INVALID_VALUE; }

Status cublasXtDeviceSelect(cublasXtHandle_t, int count, int devices[]) {
    return count == 1 && devices[0] == 0 ? Success : CUBLAS_STATUS_INVALID_VALUE;
}

template <class T> static Status multiplyCopies(Handle handle, GemmShape shape, const T *alpha, const T *beta) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    CURUN_TRY(shape.check(LetterOf<T>));
    struct Copy : curun::Scratch {
        ~Copy() { release(); }
    } a, b, c;
    auto upload = [](curun::Scratch &copy, Batch &matrix, int rows, int columns) {
        Batch original = matrix;
        matrix.start = copy.reserve<T>(1ULL * matrix.leading * columns);
        return copy.start ? cublasSetMatrix(rows, columns, sizeof(T), original.start, matrix.leading, copy.start,
                                            matrix.leading)
                          : CUBLAS_STATUS_ALLOC_FAILED;
    };
    void *result = (void *)shape.c.start;
    CURUN_TRY(upload(a, shape.a, shape.rowsOfA(), shape.transa == CUBLAS_OP_N ? shape.k : shape.m));
    CURUN_TRY(upload(b, shape.b, shape.rowsOfB(), shape.transb == CUBLAS_OP_N ? shape.n : shape.k));
    CURUN_TRY(upload(c, shape.c, shape.m, shape.n));
    CURUN_TRY(checkAndMultiply(handle, shape, alpha, beta));
    return cublasGetMatrix(shape.m, shape.n, sizeof(T), c.start, shape.c.leading, result, shape.c.leading);
}

#define CURUN_GEMM(P, T)                                                                                               \
    Status cublasXt##P##gemm(cublasXtHandle_t handle, Operation transa, Operation transb, size_t m, size_t n,          \
                             size_t k, const T *alpha, const T *a, size_t lda, const T *b, size_t ldb, const T *beta,  \
                             T *c, size_t ldc) {                                                                       \
        return multiplyCopies((Handle)handle,                                                                          \
                              {transa, transb, int(m), int(n), int(k), {a, int(lda)}, {b, int(ldb)}, {c, int(ldc)}},   \
                              alpha, beta);                                                                            \
    }

CURUN_FOR_ALL_TYPES(CURUN_GEMM)
