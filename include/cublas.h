// cuBLAS's older interface: no handle, scalars by value, letters for options, and errors kept for cublasGetError().
#pragma once

#ifdef CUBLAS_V2_H_
#error "a file can include <cublas.h> or <cublas_v2.h>, but not both"
#endif
#define CUBLAS_H_

#include <cublas_api.h>

typedef cublasStatus_t cublasStatus;

CURUN_BEGIN_C
cublasStatus cublasInit(void);
cublasStatus cublasShutdown(void);
cublasStatus cublasGetError(void);
cublasStatus cublasAlloc(int n, int elementBytes, void **pointer);
cublasStatus cublasFree(void *pointer);
cublasStatus cublasSetKernelStream(cudaStream_t stream);

cublasHandle_t __curun_legacy_handle(void);
void __curun_legacy_record(cublasStatus status);
// Where a letter is among the choices, whatever its case. Any other gives a value that the routine refuses.
int __curun_legacy_choice(char letter, const char *choices);
CURUN_END_C

static CURUN_INLINE cublasStatus cublasGetVersion(int *version) { return cublasGetVersion_v2(0, version); }

#define CURUN_OPERATION(letter) (cublasOperation_t) __curun_legacy_choice(letter, "NTC")
#define CURUN_FILL (cublasFillMode_t) __curun_legacy_choice(uplo, "LU")
#define CURUN_SIDE (cublasSideMode_t) __curun_legacy_choice(side, "LR")
#define CURUN_TRIANGLE CURUN_FILL, CURUN_OPERATION(trans), (cublasDiagType_t)__curun_legacy_choice(diag, "NU")

#define CURUN_CALL(name, ...) __curun_legacy_record(cublas##name##_v2(__curun_legacy_handle(), __VA_ARGS__))
#define CURUN_ACTION(name, parameters, ...)                                                                            \
    static CURUN_INLINE void cublas##name parameters { CURUN_CALL(name, __VA_ARGS__); }
#define CURUN_QUESTION(Result, name, parameters, ...)                                                                  \
    static CURUN_INLINE Result cublas##name parameters {                                                               \
        Result result = {0};                                                                                           \
        CURUN_CALL(name, __VA_ARGS__, &result);                                                                        \
        return result;                                                                                                 \
    }
#define CURUN_OF_ONE(Result, name, T) CURUN_QUESTION(Result, name, (int n, const T *x, int incx), n, x, incx)
#define CURUN_DOT(name, T)                                                                                             \
    CURUN_QUESTION(T, name, (int n, const T *x, int incx, const T *y, int incy), n, x, incx, y, incy)
#define CURUN_GER(name, T)                                                                                             \
    CURUN_ACTION(name, (int m, int n, T alpha, const T *x, int incx, const T *y, int incy, T *A, int lda), m, n,       \
                 &alpha, x, incx, y, incy, A, lda)
#define CURUN_WITH_TRIANGLE(name, T)                                                                                   \
    CURUN_ACTION(name, (char uplo, char trans, char diag, int n, const T *A, int lda, T *x, int incx), CURUN_TRIANGLE, \
                 n, A, lda, x, incx)

#define CURUN_FOR_ALL(P, p, RP, T, Real)                                                                               \
    CURUN_OF_ONE(int, I##p##amax, T)                                                                                   \
    CURUN_OF_ONE(int, I##p##amin, T)                                                                                   \
    CURUN_OF_ONE(Real, RP##asum, T)                                                                                    \
    CURUN_OF_ONE(Real, RP##nrm2, T)                                                                                    \
    CURUN_WITH_TRIANGLE(P##trmv, T)                                                                                    \
    CURUN_WITH_TRIANGLE(P##trsv, T)                                                                                    \
    CURUN_ACTION(P##axpy, (int n, T alpha, const T *x, int incx, T *y, int incy), n, &alpha, x, incx, y, incy)         \
    CURUN_ACTION(P##scal, (int n, T alpha, T *x, int incx), n, &alpha, x, incx)                                        \
    CURUN_ACTION(P##copy, (int n, const T *x, int incx, T *y, int incy), n, x, incx, y, incy)                          \
    CURUN_ACTION(P##swap, (int n, T *x, int incx, T *y, int incy), n, x, incx, y, incy)                                \
    CURUN_ACTION(P##rot, (int n, T *x, int incx, T *y, int incy, Real c, T s), n, x, incx, y, incy, &c, &s)            \
    CURUN_ACTION(                                                                                                      \
        P##gemv,                                                                                                       \
        (char trans, int m, int n, T alpha, const T *A, int lda, const T *x, int incx, T beta, T *y, int incy),        \
        CURUN_OPERATION(trans), m, n, &alpha, A, lda, x, incx, &beta, y, incy)                                         \
    CURUN_ACTION(P##symv,                                                                                              \
                 (char uplo, int n, T alpha, const T *A, int lda, const T *x, int incx, T beta, T *y, int incy),       \
                 CURUN_FILL, n, &alpha, A, lda, x, incx, &beta, y, incy)                                               \
    CURUN_ACTION(P##gemm,                                                                                              \
                 (char transa, char transb, int m, int n, int k, T alpha, const T *A, int lda, const T *B, int ldb,    \
                  T beta, T *C, int ldc),                                                                              \
                 CURUN_OPERATION(transa), CURUN_OPERATION(transb), m, n, k, &alpha, A, lda, B, ldb, &beta, C, ldc)     \
    CURUN_ACTION(P##symm,                                                                                              \
                 (char side, char uplo, int m, int n, T alpha, const T *A, int lda, const T *B, int ldb, T beta, T *C, \
                  int ldc),                                                                                            \
                 CURUN_SIDE, CURUN_FILL, m, n, &alpha, A, lda, B, ldb, &beta, C, ldc)                                  \
    CURUN_ACTION(P##syrk, (char uplo, char trans, int n, int k, T alpha, const T *A, int lda, T beta, T *C, int ldc),  \
                 CURUN_FILL, CURUN_OPERATION(trans), n, k, &alpha, A, lda, &beta, C, ldc)                              \
    CURUN_ACTION(                                                                                                      \
        P##trmm,                                                                                                       \
        (char side, char uplo, char trans, char diag, int m, int n, T alpha, const T *A, int lda, T *B, int ldb),      \
        CURUN_SIDE, CURUN_TRIANGLE, m, n, &alpha, A, lda, B, ldb, B, ldb)                                              \
    CURUN_ACTION(                                                                                                      \
        P##trsm,                                                                                                       \
        (char side, char uplo, char trans, char diag, int m, int n, T alpha, const T *A, int lda, T *B, int ldb),      \
        CURUN_SIDE, CURUN_TRIANGLE, m, n, &alpha, A, lda, B, ldb)

#define CURUN_FOR_REAL(P, p, T) CURUN_FOR_ALL(P, p, P, T, T) CURUN_DOT(P##dot, T) CURUN_GER(P##ger, T)
#define CURUN_FOR_COMPLEX(P, p, RP, T, Real)                                                                           \
    CURUN_FOR_ALL(P, p, RP, T, Real)                                                                                   \
    CURUN_DOT(P##dotu, T) CURUN_DOT(P##dotc, T) CURUN_GER(P##geru, T) CURUN_GER(P##gerc, T)

CURUN_FOR_REAL(S, s, float)
CURUN_FOR_REAL(D, d, double)
CURUN_FOR_COMPLEX(C, c, Sc, cuComplex, float)
CURUN_FOR_COMPLEX(Z, z, Dz, cuDoubleComplex, double)

#undef CURUN_FOR_COMPLEX
#undef CURUN_FOR_REAL
#undef CURUN_FOR_ALL
#undef CURUN_WITH_TRIANGLE
#undef CURUN_GER
#undef CURUN_DOT
#undef CURUN_OF_ONE
#undef CURUN_QUESTION
#undef CURUN_ACTION
#undef CURUN_CALL
#undef CURUN_TRIANGLE
#undef CURUN_SIDE
#undef CURUN_FILL
#undef CURUN_OPERATION
