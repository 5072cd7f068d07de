// Routines on matrices, and on batches of them. See <cublas_api.h>.
#pragma once

#define CURUN_SHAPE cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k
#define CURUN_A_B_C(T, Beta) const T *alpha, const T *A, int lda, const T *B, int ldb, const Beta *beta, T *C, int ldc
#define CURUN_RANK cublasFillMode_t uplo, cublasOperation_t trans, int n, int k
#define CURUN_TRIANGLE                                                                                                 \
    cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, int m, int n

#define CURUN_GEMM(P, T)                                                                                               \
    CURUN_BLAS(P##gemm, CURUN_SHAPE, CURUN_A_B_C(T, T))                                                                \
    CURUN_BLAS(P##gemmBatched, CURUN_SHAPE, const T *alpha, const T *const A[], int lda, const T *const B[], int ldb,  \
               const T *beta, T *const C[], int ldc, int batchCount)                                                   \
    CURUN_BLAS(P##gemmStridedBatched, CURUN_SHAPE, const T *alpha, const T *A, int lda, long long strideA, const T *B, \
               int ldb, long long strideB, const T *beta, T *C, int ldc, long long strideC, int batchCount)

// `full` is sy or he.
#define CURUN_MIRRORED(full, T, Factor)                                                                                \
    CURUN_BLAS(full##mm, cublasSideMode_t side, cublasFillMode_t uplo, int m, int n, CURUN_A_B_C(T, T))                \
    CURUN_BLAS(full##rk, CURUN_RANK, const Factor *alpha, const T *A, int lda, const Factor *beta, T *C, int ldc)      \
    CURUN_BLAS(full##r2k, CURUN_RANK, CURUN_A_B_C(T, Factor))                                                          \
    CURUN_BLAS(full##rkx, CURUN_RANK, CURUN_A_B_C(T, Factor))

#define CURUN_FOR_ALL(P, T)                                                                                            \
    CURUN_GEMM(P, T)                                                                                                   \
    CURUN_MIRRORED(P##sy, T, T)                                                                                        \
    CURUN_BLAS(P##trmm, CURUN_TRIANGLE, const T *alpha, const T *A, int lda, const T *B, int ldb, T *C, int ldc)       \
    CURUN_BLAS(P##trsm, CURUN_TRIANGLE, const T *alpha, const T *A, int lda, T *B, int ldb)                            \
    CURUN_BLAS(P##geam, cublasOperation_t transa, cublasOperation_t transb, int m, int n, const T *alpha, const T *A,  \
               int lda, const T *beta, const T *B, int ldb, T *C, int ldc)                                             \
    CURUN_BLAS(P##dgmm, cublasSideMode_t side, int m, int n, const T *A, int lda, const T *x, int incx, T *C, int ldc) \
    CURUN_BLAS(P##getrfBatched, int n, T *const A[], int lda, int *pivots, int *infos, int batchCount)                 \
    CURUN_BLAS(P##getriBatched, int n, const T *const A[], int lda, const int *pivots, T *const C[], int ldc,          \
               int *infos, int batchCount)                                                                             \
    CURUN_BLAS(P##getrsBatched, cublasOperation_t trans, int n, int nrhs, const T *const A[], int lda,                 \
               const int *pivots, T *const B[], int ldb, int *info, int batchCount)

CURUN_FOR_ALL(S, float)
CURUN_FOR_ALL(D, double)
CURUN_FOR_ALL(C, cuComplex)
CURUN_FOR_ALL(Z, cuDoubleComplex)
CURUN_MIRRORED(Che, cuComplex, float)
CURUN_MIRRORED(Zhe, cuDoubleComplex, double)
CURUN_BLAS(Cgemm3m, CURUN_SHAPE, CURUN_A_B_C(cuComplex, cuComplex))
CURUN_BLAS(Zgemm3m, CURUN_SHAPE, CURUN_A_B_C(cuDoubleComplex, cuDoubleComplex))
#ifdef __cplusplus
CURUN_GEMM(H, __half)
#endif

CURUN_BLAS(SgemmEx, CURUN_SHAPE, const float *alpha, const void *A, cudaDataType typeA, int lda, const void *B,
           cudaDataType typeB, int ldb, const float *beta, void *C, cudaDataType typeC, int ldc)

// `computeType` is a cublasComputeType_t or, in programs from before CUDA 11, a cudaDataType. Their values differ.
CURUN_BLAS(GemmEx, CURUN_SHAPE, const void *alpha, const void *A, cudaDataType typeA, int lda, const void *B,
           cudaDataType typeB, int ldb, const void *beta, void *C, cudaDataType typeC, int ldc, int computeType,
           cublasGemmAlgo_t algorithm)
CURUN_BLAS(GemmBatchedEx, CURUN_SHAPE, const void *alpha, const void *const A[], cudaDataType typeA, int lda,
           const void *const B[], cudaDataType typeB, int ldb, const void *beta, void *const C[], cudaDataType typeC,
           int ldc, int batchCount, int computeType, cublasGemmAlgo_t algorithm)
CURUN_BLAS(GemmStridedBatchedEx, CURUN_SHAPE, const void *alpha, const void *A, cudaDataType typeA, int lda,
           long long strideA, const void *B, cudaDataType typeB, int ldb, long long strideB, const void *beta, void *C,
           cudaDataType typeC, int ldc, long long strideC, int batchCount, int computeType, cublasGemmAlgo_t algorithm)

#undef CURUN_FOR_ALL
#undef CURUN_MIRRORED
#undef CURUN_GEMM
#undef CURUN_TRIANGLE
#undef CURUN_RANK
#undef CURUN_A_B_C
#undef CURUN_SHAPE
