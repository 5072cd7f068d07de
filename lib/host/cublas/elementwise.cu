// Sums and scalings of matrices.
#include "matrix.h"

namespace curun::blas {
// For matrices that are stored whole.
template <class T> CURUN_DEVICE T elementOf(const Matrix<T> &matrix, int i, int j) {
    int offset =
        matrix.isTransposed ? j * matrix.rowStep + i * matrix.columnStep : i * matrix.rowStep + j * matrix.columnStep;
    return conjugate(matrix.origin[offset], matrix.isConjugated);
}

template <class T> __global__ void combineElements(Elementwise<T> job) {
    auto [i, j] = placeInMatrix(job.m);
    if (i >= job.m) return;
    T alpha = job.alpha.get(), beta = job.beta.get(), a{}, b{};
    if (alpha != T{}) a = elementOf(job.a, i, j);
    if (beta != T{}) b = elementOf(job.b, i, j);
    job.c.origin[i + j * job.c.columnStep] = job.isProduct ? a * b : alpha * a + beta * b;
}

template <class T> Status compute(Handle handle, const Elementwise<T> &job) {
    return runOverMatrix(handle, combineElements<T>, job.m, job.n, job);
}

template <class T>
Status geam(Handle handle, Operation transa, Operation transb, int m, int n, const T *alpha, const T *a, int lda,
            const T *beta, const T *b, int ldb, T *c, int ldc) {
    CURUN_CHECK("GEAM", {1, isValid(transa)}, {2, isValid(transb)}, {3, m >= 0}, {4, n >= 0},
                {7, spans(lda, transa == CUBLAS_OP_N ? m : n)}, {10, spans(ldb, transb == CUBLAS_OP_N ? m : n)},
                {12, spans(ldc, m)});
    // An operand may be the result only if it is laid out the same way.
    auto clashes = [&](Operation trans, const T *start, int leading) {
        return start == c && (trans != CUBLAS_OP_N || leading != ldc);
    };
    if (clashes(transa, a, lda) || clashes(transb, b, ldb)) return CUBLAS_STATUS_INVALID_VALUE;
    using M = Matrix<T>;
    return compute(handle, Elementwise<T>{m,
                                          n,
                                          {handle, alpha},
                                          M::general(a, lda).under(transa),
                                          {handle, beta},
                                          M::general(b, ldb).under(transb),
                                          M::general(c, ldc)});
}

template <class T>
Status dgmm(Handle handle, Side side, int m, int n, const T *a, int lda, const T *x, int incx, T *c, int ldc) {
    CURUN_CHECK("DGMM", {1, isValid(side)}, {2, m >= 0}, {3, n >= 0}, {5, spans(lda, m)}, {9, spans(ldc, m)});
    using M = Matrix<T>;
    M repeated = side == CUBLAS_SIDE_LEFT ? M::vector(x, m, incx) : M::vector(x, n, incx).under(CUBLAS_OP_T);
    return compute(handle, Elementwise<T>{m, n, 1, M::general(a, lda), 1, repeated, M::general(c, ldc), true});
}
} // namespace curun::blas

using namespace curun::blas;

#define CURUN_ROUTINES(P, T)                                                                                           \
    template Status curun::blas::compute(Handle, const Elementwise<T> &);                                              \
    CURUN_ROUTINE(P##geam, geam)                                                                                       \
    CURUN_ROUTINE(P##dgmm, dgmm)

CURUN_FOR_ALL_TYPES(CURUN_ROUTINES)
