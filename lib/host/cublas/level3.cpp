// The level 3 routines other than gemm, each as a product or a system of matrix.h.
#include "matrix.h"

namespace curun::blas {
template <class T, Mirror mirror = Mirror::Symmetric> struct Level3 {
    using M = Matrix<T>;
    static constexpr bool IsHermitian = mirror == Mirror::Hermitian;

    static int orderOf(Side side, int m, int n) { return side == CUBLAS_SIDE_LEFT ? m : n; }

    static Status applyFrom(Side side, Handle handle, int m, int n, Scalar<T> alpha, M square, M other, Scalar<T> beta,
                            M c) {
        bool isLeft = side == CUBLAS_SIDE_LEFT;
        return compute(handle, Product<T>{m, n, orderOf(side, m, n), alpha, isLeft ? square : other,
                                          isLeft ? other : square, beta, c});
    }

    static Status symm(Handle handle, Side side, Fill fill, int m, int n, const T *alpha, const T *a, int lda,
                       const T *b, int ldb, const T *beta, T *c, int ldc) {
        CURUN_CHECK(IsHermitian ? "HEMM" : "SYMM", {1, isValid(side)}, {2, isValid(fill)}, {3, m >= 0}, {4, n >= 0},
                    {7, spans(lda, orderOf(side, m, n))}, {9, spans(ldb, m)}, {12, spans(ldc, m)});
        return applyFrom(side, handle, m, n, {handle, alpha}, M::half(fill, a, lda).with(mirror), M::general(b, ldb),
                         {handle, beta}, M::general(c, ldc));
    }

    static bool suitsUpdate(Operation trans) {
        return Complex<T> ? trans == CUBLAS_OP_N || trans == reflectionOf(mirror) : isValid(trans);
    }

    static Product<T> update(Fill fill, Operation trans, int n, int k, Scalar<T> alpha, M a, M b, Scalar<T> beta, T *c,
                             int ldc) {
        return {n,
                n,
                k,
                alpha,
                a.under(trans),
                b.under(trans).under(reflectionOf(mirror)),
                beta,
                M::half(fill, c, ldc).with(mirror)};
    }

    template <class Factor>
    static Status syrk(Handle handle, Fill fill, Operation trans, int n, int k, const Factor *alpha, const T *a,
                       int lda, const Factor *beta, T *c, int ldc) {
        CURUN_CHECK(IsHermitian ? "HERK" : "SYRK", {1, isValid(fill)}, {2, suitsUpdate(trans)}, {3, n >= 0},
                    {4, k >= 0}, {7, spans(lda, trans == CUBLAS_OP_N ? n : k)}, {10, spans(ldc, n)});
        return compute(handle, update(fill, trans, n, k, {handle, alpha}, M::general(a, lda), M::general(a, lda),
                                      {handle, beta}, c, ldc));
    }

    template <bool isBothWays, class Factor>
    static Status syr2k(Handle handle, Fill fill, Operation trans, int n, int k, const T *alpha, const T *a, int lda,
                        const T *b, int ldb, const Factor *beta, T *c, int ldc) {
        int rows = trans == CUBLAS_OP_N ? n : k;
        const char *names[2][2] = {{"SYRKX", "SYR2K"}, {"HERKX", "HER2K"}};
        CURUN_CHECK(names[IsHermitian][isBothWays], {1, isValid(fill)}, {2, suitsUpdate(trans)}, {3, n >= 0},
                    {4, k >= 0}, {7, spans(lda, rows)}, {9, spans(ldb, rows)}, {12, spans(ldc, n)});
        Product<T> product =
            update(fill, trans, n, k, {handle, alpha}, M::general(a, lda), M::general(b, ldb), {handle, beta}, c, ldc);
        return isBothWays ? addBothWays(handle, product) : compute(handle, product);
    }

    static Status checkTriangle(const char *routine, Side side, Fill fill, Operation trans, Diagonal diagonal, int m,
                                int n, int lda, int ldb, int ldc) {
        return checkArguments(LetterOf<T>, routine,
                              {{1, isValid(side)},
                               {2, isValid(fill)},
                               {3, isValid(trans)},
                               {4, isValid(diagonal)},
                               {5, m >= 0},
                               {6, n >= 0},
                               {9, spans(lda, orderOf(side, m, n))},
                               {11, spans(ldb, m)},
                               {13, spans(ldc, m)}});
    }

    static Status trmm(Handle handle, Side side, Fill fill, Operation trans, Diagonal diagonal, int m, int n,
                       const T *alpha, const T *a, int lda, const T *b, int ldb, T *c, int ldc) {
        CURUN_TRY(checkTriangle("TRMM", side, fill, trans, diagonal, m, n, lda, ldb, ldc));
        M operand = M::general(b, ldb);
        if (b == c) CURUN_TRY(setAside(handle, m, n, operand));
        return applyFrom(side, handle, m, n, {handle, alpha}, M::half(fill, a, lda).with(diagonal).under(trans),
                         operand, 0, M::general(c, ldc));
    }

    static Status trsm(Handle handle, Side side, Fill fill, Operation trans, Diagonal diagonal, int m, int n,
                       const T *alpha, const T *a, int lda, T *b, int ldb) {
        CURUN_TRY(checkTriangle("TRSM", side, fill, trans, diagonal, m, n, lda, ldb, ldb));
        // X A = B is A' X' = B'.
        Operation turn = side == CUBLAS_SIDE_LEFT ? CUBLAS_OP_N : CUBLAS_OP_T;
        M triangle = M::half(fill, a, lda).with(diagonal).under(trans).under(turn);
        return compute(
            handle,
            System<T>{
                orderOf(side, m, n), orderOf(side, n, m), {handle, alpha}, triangle, M::general(b, ldb).under(turn)});
    }
};
} // namespace curun::blas

using namespace curun::blas;

#define CURUN_MIRRORED(full, ...)                                                                                      \
    CURUN_ROUTINE(full##mm, __VA_ARGS__::symm)                                                                         \
    CURUN_ROUTINE(full##rk, __VA_ARGS__::syrk)                                                                         \
    CURUN_ROUTINE(full##r2k, __VA_ARGS__::syr2k<true>)                                                                 \
    CURUN_ROUTINE(full##rkx, __VA_ARGS__::syr2k<false>)

#define CURUN_ROUTINES(P, T)                                                                                           \
    CURUN_MIRRORED(P##sy, Level3<T>)                                                                                   \
    CURUN_ROUTINE(P##trmm, Level3<T>::trmm)                                                                            \
    CURUN_ROUTINE(P##trsm, Level3<T>::trsm)

CURUN_FOR_ALL_TYPES(CURUN_ROUTINES)
CURUN_MIRRORED(Che, Level3<cuComplex, Mirror::Hermitian>)
CURUN_MIRRORED(Zhe, Level3<cuDoubleComplex, Mirror::Hermitian>)
