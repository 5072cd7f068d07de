// LU factorization of a batch of small matrices, a thread for each, and solving with the factors.
#include "matrix.h"

namespace curun::blas {
template <class T> CURUN_DEVICE void exchange(T &a, T &b) {
    T first = a;
    a = b;
    b = first;
}

// Pivots count from one. Without room for them there is no pivoting.
template <class T> struct Factors {
    int n;
    T *const *matrices;
    int leading;
    int *pivots, *infos;
    int count;
};

template <class T> __global__ void factorize(Factors<T> job) {
    int index = globalThread(), n = job.n, info = 0;
    if (index >= job.count) return;
    auto a = [start = job.matrices[index], &job](int i, int j) -> T & { return start[i + j * job.leading]; };
    auto size = [](T z) { return fabs(realPart(z)) + fabs(imaginaryPart(z)); };
    for (int p = 0; p < n; p++) {
        if (job.pivots) {
            int best = p;
#pragma nounroll
            for (int i = p + 1; i < n; i++) best = size(a(i, p)) > size(a(best, p)) ? i : best;
            job.pivots[index * n + p] = best + 1;
#pragma nounroll
            for (int j = 0; j < n; j++) exchange(a(p, j), a(best, j));
        }
        if (a(p, p) == T{}) {
            info = info ? info : p + 1;
            continue;
        }
        for (int i = p + 1; i < n; i++) {
            T factor = a(i, p) = a(i, p) / a(p, p);
#pragma nounroll
            for (int j = p + 1; j < n; j++) a(i, j) = a(i, j) - factor * a(p, j);
        }
    }
    if (job.infos) job.infos[index] = info;
}

// With `infos`, the right-hand sides are those of the identity.
template <class T> struct Solution {
    Factors<T> factors;
    Operation trans;
    int columns;
    T *const *sides;
    int leading;
};

template <class T> __global__ void solveWithFactors(Solution<T> job) {
    auto [n, matrices, leading, pivots, infos, count] = job.factors;
    int index = globalThread() / job.columns, column = globalThread() % job.columns, info = 0;
    if (index >= count) return;
    bool isPlain = job.trans == CUBLAS_OP_N;
    T *x = job.sides[index] + column * job.leading;
    auto a = [&, start = job.factors.matrices[index]](int i, int j) {
        return conjugate(start[isPlain ? i + j * leading : j + i * leading], job.trans == CUBLAS_OP_C);
    };
#pragma nounroll
    for (int i = n - 1; infos && i >= 0; i--) {
        x[i] = fromParts<T>(i == column);
        if (a(i, i) == T{}) info = i + 1;
    }
    if (infos && column == 0) infos[index] = info;
#pragma nounroll
    for (int i = 0; pivots && isPlain && i < n; i++) exchange(x[i], x[pivots[index * n + i] - 1]);
    // Down through the lower triangle, then up through the upper. Only U's diagonal is stored.
    for (int step = 0; step < 2 * n; step++) {
        bool isDown = step < n;
        int i = isDown ? step : 2 * n - 1 - step;
        T rest = x[i];
#pragma nounroll
        for (int j = isDown ? 0 : i + 1; j < (isDown ? i : n); j++) rest = rest - a(i, j) * x[j];
        x[i] = isDown == isPlain ? rest : rest / a(i, i);
    }
#pragma nounroll
    for (int i = n - 1; pivots && !isPlain && i >= 0; i--) exchange(x[i], x[pivots[index * n + i] - 1]);
}

template <class T> Status getrf(Handle handle, int n, T *const *a, int lda, int *pivots, int *infos, int count) {
    if (n < 0 || count < 0 || !spans(lda, n)) return CUBLAS_STATUS_INVALID_VALUE;
    return run(handle, factorize<T>, groupsOf(WarpSize, count), WarpSize, {n, a, lda, pivots, infos, count});
}

template <class T> Status solve(Handle handle, const Solution<T> &job) {
    const Factors<T> &factors = job.factors;
    if (!isValid(job.trans) || factors.n < 0 || job.columns < 0 || factors.count < 0 ||
        !spans(factors.leading, factors.n) || !spans(job.leading, factors.n))
        return CUBLAS_STATUS_INVALID_VALUE;
    return run(handle, solveWithFactors<T>, groupsOf(WarpSize, factors.count * job.columns), WarpSize, job);
}

template <class T>
Status getri(Handle handle, int n, const T *const *a, int lda, const int *pivots, T *const *c, int ldc, int *infos,
             int count) {
    return infos ? solve<T>(handle, {{n, (T *const *)a, lda, (int *)pivots, infos, count}, CUBLAS_OP_N, n, c, ldc})
                 : CUBLAS_STATUS_INVALID_VALUE;
}

template <class T>
Status getrs(Handle handle, Operation trans, int n, int columns, const T *const *a, int lda, const int *pivots,
             T *const *b, int ldb, int *info, int count) {
    *info = !isValid(trans) ? -1 : n < 0 ? -2 : columns < 0 ? -3 : !spans(lda, n) ? -5 : !spans(ldb, n) ? -8 : 0;
    return solve<T>(handle, {{n, (T *const *)a, lda, (int *)pivots, nullptr, count}, trans, columns, b, ldb});
}
} // namespace curun::blas

#define CURUN_ROUTINES(P, T)                                                                                           \
    CURUN_ROUTINE(P##getrfBatched, curun::blas::getrf)                                                                 \
    CURUN_ROUTINE(P##getriBatched, curun::blas::getri)                                                                 \
    CURUN_ROUTINE(P##getrsBatched, curun::blas::getrs)

CURUN_FOR_ALL_TYPES(CURUN_ROUTINES)
