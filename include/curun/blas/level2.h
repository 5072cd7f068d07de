// Routines on a matrix and vectors. See <cublas_api.h>.
#pragma once

#define CURUN_X_TO_Y(T) const T *x, int incx, const T *beta, T *y, int incy
#define CURUN_X_AND_Y(T) const T *alpha, const T *x, int incx, const T *y, int incy
#define CURUN_TRIANGLE cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, int n

#define CURUN_TRIANGULAR(P, T, action)                                                                                 \
    CURUN_BLAS(P##tr##action, CURUN_TRIANGLE, const T *A, int lda, T *x, int incx)                                     \
    CURUN_BLAS(P##tb##action, CURUN_TRIANGLE, int k, const T *A, int lda, T *x, int incx)                              \
    CURUN_BLAS(P##tp##action, CURUN_TRIANGLE, const T *packed, T *x, int incx)

// `full` is sy or he.
#define CURUN_MIRRORED(full, T, Factor)                                                                                \
    CURUN_BLAS(full##mv, cublasFillMode_t uplo, int n, const T *alpha, const T *A, int lda, CURUN_X_TO_Y(T))           \
    CURUN_BLAS(full##r, cublasFillMode_t uplo, int n, const Factor *alpha, const T *x, int incx, T *A, int lda)        \
    CURUN_BLAS(full##r2, cublasFillMode_t uplo, int n, CURUN_X_AND_Y(T), T *A, int lda)

// `kind` is s for symmetric or h for Hermitian.
#define CURUN_COMPACT(P, kind, T, Real)                                                                                \
    CURUN_BLAS(P##kind##bmv, cublasFillMode_t uplo, int n, int k, const T *alpha, const T *A, int lda,                 \
               CURUN_X_TO_Y(T))                                                                                        \
    CURUN_BLAS(P##kind##pmv, cublasFillMode_t uplo, int n, const T *alpha, const T *packed, CURUN_X_TO_Y(T))           \
    CURUN_BLAS(P##kind##pr, cublasFillMode_t uplo, int n, const Real *alpha, const T *x, int incx, T *packed)          \
    CURUN_BLAS(P##kind##pr2, cublasFillMode_t uplo, int n, CURUN_X_AND_Y(T), T *packed)

#define CURUN_FOR_ALL(P, T)                                                                                            \
    CURUN_BLAS(P##gemv, cublasOperation_t trans, int m, int n, const T *alpha, const T *A, int lda, CURUN_X_TO_Y(T))   \
    CURUN_BLAS(P##gbmv, cublasOperation_t trans, int m, int n, int kl, int ku, const T *alpha, const T *A, int lda,    \
               CURUN_X_TO_Y(T))                                                                                        \
    CURUN_TRIANGULAR(P, T, mv)                                                                                         \
    CURUN_TRIANGULAR(P, T, sv)                                                                                         \
    CURUN_MIRRORED(P##sy, T, T)

#define CURUN_FOR_REAL(P, T)                                                                                           \
    CURUN_FOR_ALL(P, T)                                                                                                \
    CURUN_COMPACT(P, s, T, T)                                                                                          \
    CURUN_BLAS(P##ger, int m, int n, CURUN_X_AND_Y(T), T *A, int lda)

#define CURUN_FOR_COMPLEX(P, T, Real)                                                                                  \
    CURUN_FOR_ALL(P, T)                                                                                                \
    CURUN_COMPACT(P, h, T, Real)                                                                                       \
    CURUN_MIRRORED(P##he, T, Real)                                                                                     \
    CURUN_BLAS(P##geru, int m, int n, CURUN_X_AND_Y(T), T *A, int lda)                                                 \
    CURUN_BLAS(P##gerc, int m, int n, CURUN_X_AND_Y(T), T *A, int lda)

CURUN_FOR_REAL(S, float)
CURUN_FOR_REAL(D, double)
CURUN_FOR_COMPLEX(C, cuComplex, float)
CURUN_FOR_COMPLEX(Z, cuDoubleComplex, double)

#undef CURUN_FOR_COMPLEX
#undef CURUN_FOR_REAL
#undef CURUN_FOR_ALL
#undef CURUN_COMPACT
#undef CURUN_MIRRORED
#undef CURUN_TRIANGULAR
#undef CURUN_TRIANGLE
#undef CURUN_X_AND_Y
#undef CURUN_X_TO_Y
