// Products and triangular systems, for matrices stored in any way.
#include "matrix.h"

namespace curun::blas {
template <class T> __global__ void multiplyStructured(Product<T> job) {
    auto [i, j] = placeInMatrix(job.m);
    if (i >= job.m || !job.c.stores(i, j)) return;
    T alpha = job.alpha.get(), sum{};
    int depth = alpha == T{} ? 0 : job.k;
#pragma nounroll
    for (int p = 0; p < depth; p++) sum = sum + job.a(i, p) * job.b(p, j);
    T &target = job.c.stored(i, j);
    accumulate(target, alpha * sum, job.beta.get());
    if (Complex<T> && job.c.mirror == Mirror::Hermitian && i == j) target = fromParts<T>(realPart(target));
}

// A warp solves for one column: each unknown, once found, is taken out of the equations that remain.
template <class T> __global__ void substitute(System<T> job) {
    auto x = [&](int i) -> T & {
        return job.b.isTransposed ? job.b.stored(blockIdx.x, i) : job.b.stored(i, blockIdx.x);
    };
    bool isForward = (job.a.above == 0) != job.a.isTransposed;
    T alpha = job.alpha.get();
#pragma nounroll
    for (int i = threadIdx.x; i < job.m; i += WarpSize) accumulate(x(i), T{}, alpha);
    if (alpha == T{}) return;
#pragma nounroll
    for (int step = 0; step < job.m; step++) {
        int p = isForward ? step : job.m - 1 - step;
        __syncwarp();
        T unknown = x(p) / job.a(p, p);
        __syncwarp();
        if (threadIdx.x == 0) x(p) = unknown;
#pragma nounroll
        for (int i = (isForward ? p + 1 : 0) + threadIdx.x; i < (isForward ? job.m : p); i += WarpSize)
            x(i) = x(i) - job.a(i, p) * unknown;
    }
}

template <class T> Status compute(Handle handle, const Product<T> &job) {
    return runOverMatrix(handle, multiplyStructured<T>, job.m, job.n, job);
}

template <class T> Status compute(Handle handle, const System<T> &job) {
    return run(handle, substitute<T>, job.n, WarpSize, job);
}

#define CURUN_INSTANTIATE(P, T)                                                                                        \
    template Status compute(Handle, const Product<T> &);                                                               \
    template Status compute(Handle, const System<T> &);

CURUN_FOR_ALL_TYPES(CURUN_INSTANTIATE)
} // namespace curun::blas
