// The level 2 routines other than gemv, each as a product or a system of matrix.h.
#include "matrix.h"

namespace curun::blas {
template <class T, Mirror mirror = Mirror::Symmetric> struct Level2 {
    using M = Matrix<T>;
    static constexpr bool IsHermitian = mirror == Mirror::Hermitian;

    static Status apply(Handle handle, int m, int n, const T *alpha, M a, const T *x, int incx, const T *beta, T *y,
                        int incy) {
        if (n == 0) return Success;
        return compute(
            handle,
            Product<T>{m, 1, n, {handle, alpha}, a, M::vector(x, n, incx), {handle, beta}, M::vector(y, m, incy)});
    }

    static Status gbmv(Handle handle, Operation trans, int m, int n, int kl, int ku, const T *alpha, const T *a,
                       int lda, const T *x, int incx, const T *beta, T *y, int incy) {
        CURUN_CHECK("GBMV", {1, isValid(trans)}, {2, m >= 0}, {3, n >= 0}, {4, kl >= 0}, {5, ku >= 0},
                    {8, lda > kl + ku}, {10, incx != 0}, {13, incy != 0});
        bool isPlain = trans == CUBLAS_OP_N;
        return apply(handle, isPlain ? m : n, isPlain ? n : m, alpha, M::band(a, lda, kl, ku).under(trans), x, incx,
                     beta, y, incy);
    }

    static Status symv(Handle handle, Fill fill, int n, const T *alpha, const T *a, int lda, const T *x, int incx,
                       const T *beta, T *y, int incy) {
        CURUN_CHECK(IsHermitian ? "HEMV" : "SYMV", {1, isValid(fill)}, {2, n >= 0}, {5, spans(lda, n)}, {7, incx != 0},
                    {10, incy != 0});
        return apply(handle, n, n, alpha, M::half(fill, a, lda).with(mirror), x, incx, beta, y, incy);
    }

    static Status sbmv(Handle handle, Fill fill, int n, int k, const T *alpha, const T *a, int lda, const T *x,
                       int incx, const T *beta, T *y, int incy) {
        CURUN_CHECK(IsHermitian ? "HBMV" : "SBMV", {1, isValid(fill)}, {2, n >= 0}, {3, k >= 0}, {6, lda > k},
                    {8, incx != 0}, {11, incy != 0});
        return apply(handle, n, n, alpha, M::halfBand(fill, a, lda, k).with(mirror), x, incx, beta, y, incy);
    }

    static Status spmv(Handle handle, Fill fill, int n, const T *alpha, const T *a, const T *x, int incx, const T *beta,
                       T *y, int incy) {
        CURUN_CHECK(IsHermitian ? "HPMV" : "SPMV", {1, isValid(fill)}, {2, n >= 0}, {6, incx != 0}, {9, incy != 0});
        return apply(handle, n, n, alpha, M::packed(fill, a, n).with(mirror), x, incx, beta, y, incy);
    }

    static Product<T> outer(int m, int n, Scalar<T> alpha, const T *x, int incx, const T *y, int incy, M a) {
        return {m, n, 1, alpha, M::vector(x, m, incx), M::vector(y, n, incy).under(reflectionOf(mirror)), 1, a};
    }

    static Status ger(Handle handle, int m, int n, const T *alpha, const T *x, int incx, const T *y, int incy, T *a,
                      int lda) {
        CURUN_CHECK(IsHermitian  ? "GERC"
                    : Complex<T> ? "GERU"
                                 : "GER",
                    {1, m >= 0}, {2, n >= 0}, {5, incx != 0}, {7, incy != 0}, {9, spans(lda, m)});
        return compute(handle, outer(m, n, {handle, alpha}, x, incx, y, incy, M::general(a, lda)));
    }

    template <class Factor>
    static Status syr(Handle handle, Fill fill, int n, const Factor *alpha, const T *x, int incx, T *a, int lda) {
        CURUN_CHECK(IsHermitian ? "HER" : "SYR", {1, isValid(fill)}, {2, n >= 0}, {5, incx != 0}, {7, spans(lda, n)});
        return compute(handle, outer(n, n, {handle, alpha}, x, incx, x, incx, M::half(fill, a, lda).with(mirror)));
    }

    static Status spr(Handle handle, Fill fill, int n, const Real<T> *alpha, const T *x, int incx, T *a) {
        CURUN_CHECK(IsHermitian ? "HPR" : "SPR", {1, isValid(fill)}, {2, n >= 0}, {5, incx != 0});
        return compute(handle, outer(n, n, {handle, alpha}, x, incx, x, incx, M::packed(fill, a, n).with(mirror)));
    }

    static Status syr2(Handle handle, Fill fill, int n, const T *alpha, const T *x, int incx, const T *y, int incy,
                       T *a, int lda) {
        CURUN_CHECK(IsHermitian ? "HER2" : "SYR2", {1, isValid(fill)}, {2, n >= 0}, {5, incx != 0}, {7, incy != 0},
                    {9, spans(lda, n)});
        return addBothWays(handle, outer(n, n, {handle, alpha}, x, incx, y, incy, M::half(fill, a, lda).with(mirror)));
    }

    static Status spr2(Handle handle, Fill fill, int n, const T *alpha, const T *x, int incx, const T *y, int incy,
                       T *a) {
        CURUN_CHECK(IsHermitian ? "HPR2" : "SPR2", {1, isValid(fill)}, {2, n >= 0}, {5, incx != 0}, {7, incy != 0});
        return addBothWays(handle, outer(n, n, {handle, alpha}, x, incx, y, incy, M::packed(fill, a, n).with(mirror)));
    }
};

// Multiplies a vector by a triangular matrix, or by its inverse.
template <class T, bool solves> struct Triangular {
    using M = Matrix<T>;

    static Status apply(Handle handle, int n, M a, T *x, int incx) {
        M result = M::vector(x, n, incx), operand = result;
        if (solves) return compute(handle, System<T>{n, 1, 1, a, result});
        CURUN_TRY(setAside(handle, n, 1, operand));
        return compute(handle, Product<T>{n, 1, n, 1, a, operand, 0, result});
    }

    static Status full(Handle handle, Fill fill, Operation trans, Diagonal diagonal, int n, const T *a, int lda, T *x,
                       int incx) {
        CURUN_CHECK(solves ? "TRSV" : "TRMV", {1, isValid(fill)}, {2, isValid(trans)}, {3, isValid(diagonal)},
                    {4, n >= 0}, {6, spans(lda, n)}, {8, incx != 0});
        return apply(handle, n, M::half(fill, a, lda).with(diagonal).under(trans), x, incx);
    }

    static Status band(Handle handle, Fill fill, Operation trans, Diagonal diagonal, int n, int k, const T *a, int lda,
                       T *x, int incx) {
        CURUN_CHECK(solves ? "TBSV" : "TBMV", {1, isValid(fill)}, {2, isValid(trans)}, {3, isValid(diagonal)},
                    {4, n >= 0}, {5, k >= 0}, {7, lda > k}, {9, incx != 0});
        return apply(handle, n, M::halfBand(fill, a, lda, k).with(diagonal).under(trans), x, incx);
    }

    static Status packed(Handle handle, Fill fill, Operation trans, Diagonal diagonal, int n, const T *a, T *x,
                         int incx) {
        CURUN_CHECK(solves ? "TPSV" : "TPMV", {1, isValid(fill)}, {2, isValid(trans)}, {3, isValid(diagonal)},
                    {4, n >= 0}, {7, incx != 0});
        return apply(handle, n, M::packed(fill, a, n).with(diagonal).under(trans), x, incx);
    }
};
} // namespace curun::blas

using namespace curun::blas;

#define CURUN_TRIANGULAR(P, action, ...)                                                                               \
    CURUN_ROUTINE(P##tr##action, __VA_ARGS__::full)                                                                    \
    CURUN_ROUTINE(P##tb##action, __VA_ARGS__::band)                                                                    \
    CURUN_ROUTINE(P##tp##action, __VA_ARGS__::packed)

#define CURUN_MIRRORED(full, ...)                                                                                      \
    CURUN_ROUTINE(full##mv, __VA_ARGS__::symv)                                                                         \
    CURUN_ROUTINE(full##r, __VA_ARGS__::syr)                                                                           \
    CURUN_ROUTINE(full##r2, __VA_ARGS__::syr2)

#define CURUN_COMPACT(kind, ...)                                                                                       \
    CURUN_ROUTINE(kind##bmv, __VA_ARGS__::sbmv)                                                                        \
    CURUN_ROUTINE(kind##pmv, __VA_ARGS__::spmv)                                                                        \
    CURUN_ROUTINE(kind##pr, __VA_ARGS__::spr)                                                                          \
    CURUN_ROUTINE(kind##pr2, __VA_ARGS__::spr2)

#define CURUN_ROUTINES(P, T)                                                                                           \
    CURUN_ROUTINE(P##gbmv, Level2<T>::gbmv)                                                                            \
    CURUN_TRIANGULAR(P, mv, Triangular<T, false>)                                                                      \
    CURUN_TRIANGULAR(P, sv, Triangular<T, true>)                                                                       \
    CURUN_MIRRORED(P##sy, Level2<T>)

#define CURUN_REAL_ROUTINES(P, T)                                                                                      \
    CURUN_COMPACT(P##s, Level2<T>)                                                                                     \
    CURUN_ROUTINE(P##ger, Level2<T>::ger)

#define CURUN_COMPLEX_ROUTINES(P, T)                                                                                   \
    CURUN_COMPACT(P##h, Level2<T, Mirror::Hermitian>)                                                                  \
    CURUN_MIRRORED(P##he, Level2<T, Mirror::Hermitian>)                                                                \
    CURUN_ROUTINE(P##geru, Level2<T>::ger)                                                                             \
    CURUN_ROUTINE(P##gerc, Level2<T, Mirror::Hermitian>::ger)

CURUN_FOR_ALL_TYPES(CURUN_ROUTINES)
CURUN_FOR_REAL_TYPES(CURUN_REAL_ROUTINES)
CURUN_FOR_COMPLEX_TYPES(CURUN_COMPLEX_ROUTINES)
