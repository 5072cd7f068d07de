// Routines on vectors. See <cublas_api.h>.
#pragma once

#define CURUN_TWO_VECTORS(T) int n, T *x, int incx, T *y, int incy

// P is the type's letter and p its lower case. RP starts the name of a routine whose result is real.
#define CURUN_FOR_ALL(P, p, RP, T, Real)                                                                               \
    CURUN_BLAS(I##p##amax, int n, const T *x, int incx, int *position)                                                 \
    CURUN_BLAS(I##p##amin, int n, const T *x, int incx, int *position)                                                 \
    CURUN_BLAS(RP##asum, int n, const T *x, int incx, Real *result)                                                    \
    CURUN_BLAS(RP##nrm2, int n, const T *x, int incx, Real *result)                                                    \
    CURUN_BLAS(P##axpy, int n, const T *alpha, const T *x, int incx, T *y, int incy)                                   \
    CURUN_BLAS(P##copy, int n, const T *x, int incx, T *y, int incy)                                                   \
    CURUN_BLAS(P##scal, int n, const T *alpha, T *x, int incx)                                                         \
    CURUN_BLAS(P##swap, CURUN_TWO_VECTORS(T))                                                                          \
    CURUN_BLAS(P##rot, CURUN_TWO_VECTORS(T), const Real *c, const T *s)                                                \
    CURUN_BLAS(P##rotg, T *a, T *b, Real *c, T *s)

#define CURUN_FOR_REAL(P, T)                                                                                           \
    CURUN_BLAS(P##dot, CURUN_TWO_VECTORS(const T), T *result)                                                          \
    CURUN_BLAS(P##rotm, CURUN_TWO_VECTORS(T), const T *parameters)

#define CURUN_FOR_COMPLEX(P, r, T, Real)                                                                               \
    CURUN_BLAS(P##dotu, CURUN_TWO_VECTORS(const T), T *result)                                                         \
    CURUN_BLAS(P##dotc, CURUN_TWO_VECTORS(const T), T *result)                                                         \
    CURUN_BLAS(P##r##scal, int n, const Real *alpha, T *x, int incx)                                                   \
    CURUN_BLAS(P##r##rot, CURUN_TWO_VECTORS(T), const Real *c, const Real *s)

CURUN_FOR_ALL(S, s, S, float, float)
CURUN_FOR_ALL(D, d, D, double, double)
CURUN_FOR_ALL(C, c, Sc, cuComplex, float)
CURUN_FOR_ALL(Z, z, Dz, cuDoubleComplex, double)
CURUN_FOR_REAL(S, float)
CURUN_FOR_REAL(D, double)
CURUN_FOR_COMPLEX(C, s, cuComplex, float)
CURUN_FOR_COMPLEX(Z, d, cuDoubleComplex, double)

#undef CURUN_FOR_COMPLEX
#undef CURUN_FOR_REAL
#undef CURUN_FOR_ALL
#undef CURUN_TWO_VECTORS
