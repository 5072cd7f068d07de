// A general matrix times a vector. Either way round, a warp reads down a column.
#include "context.h"

namespace curun::blas {
template <class T> struct Gemv {
    int m, n;
    Scalar<T> alpha, beta;
    const T *a, *x;
    T *y;
    int lda, incx, incy;
    bool isConjugated;
};

template <class T> __global__ void gemvByRows(Gemv<T> job) {
    int row = globalThread();
    if (row >= job.m) return;
    T sum{}, alpha = job.alpha.get();
    int columns = alpha == T{} ? 0 : job.n;
#pragma nounroll
    for (int j = 0; j < columns; j++) sum = sum + job.a[row + j * job.lda] * job.x[j * job.incx];
    accumulate(job.y[row * job.incy], alpha * sum, job.beta.get());
}

template <class T> __global__ void gemvByColumns(Gemv<T> job) {
    int column = blockIdx.x;
    T sum{}, alpha = job.alpha.get();
    int rows = alpha == T{} ? 0 : job.m;
    withSteps(job.incx, 1, [&](int incx, int) {
#pragma nounroll
        for (int start = 0; start < rows; start += WarpSize) {
            int i = start + threadIdx.x;
            if (i < rows) sum = sum + conjugate(job.a[i + column * job.lda], job.isConjugated) * job.x[i * incx];
        }
    });
#pragma nounroll
    for (int distance = WarpSize / 2; distance; distance /= 2) {
        auto other = [&](Real<T> part) { return __shfl_xor_sync(~0u, part, distance); };
        sum = sum + fromParts<T>(other(realPart(sum)), Complex<T> ? other(imaginaryPart(sum)) : 0);
    }
    if (threadIdx.x == 0) accumulate(job.y[column * job.incy], alpha * sum, job.beta.get());
}

template <class T>
Status gemv(Handle handle, Operation trans, int m, int n, const T *alpha, const T *a, int lda, const T *x, int incx,
            const T *beta, T *y, int incy) {
    // Unlike the other routines, this one prints nothing.
    if (!isValid(trans) || m < 0 || n < 0 || !spans(lda, m) || incx == 0 || incy == 0)
        return CUBLAS_STATUS_INVALID_VALUE;
    if (m == 0 || n == 0) return Success;
    bool isPlain = trans == CUBLAS_OP_N;
    Gemv<T> job{m,
                n,
                {handle, alpha},
                {handle, beta},
                a,
                firstElement(x, isPlain ? n : m, incx),
                firstElement(y, isPlain ? m : n, incy),
                lda,
                incx,
                incy,
                trans == CUBLAS_OP_C};
    return isPlain ? run(handle, gemvByRows<T>, groupsOf(WarpSize, m), WarpSize, job)
                   : run(handle, gemvByColumns<T>, n, WarpSize, job);
}
} // namespace curun::blas

#define CURUN_ROUTINES(P, T) CURUN_ROUTINE(P##gemv, curun::blas::gemv)
CURUN_FOR_ALL_TYPES(CURUN_ROUTINES)
