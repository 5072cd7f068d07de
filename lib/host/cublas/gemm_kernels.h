// A warp computes a tile of C: a row for each lane, and a few columns in its registers. A lane's element of A is next
// to its neighbour's, and all lanes read the same element of B.
#pragma once

#include "gemm.h"

namespace curun::blas {
template <class T> constexpr int TileColumns = 32 / sizeof(T);
constexpr int DepthAtOnce = 4;

// From this many columns on, each panel of A is read often enough that it pays to make it contiguous.
constexpr int ColumnsWorthPacking = 128;

// Copies op(A) into panels of a warp's rows, each stored column after column.
template <class T> struct Packing {
    Batch from;
    T *to;
    int m, k, rowStep, depthStep;
    bool isConjugated;
};

template <class T> __global__ void packPanels(Packing<T> job) {
    unsigned panels = groupsOf(WarpSize, job.m);
    int row = blockIdx.x % panels * WarpSize + threadIdx.x;
    if (row >= job.m) return;
    const T *from = job.from.template matrix<T>(blockIdx.x / panels) + row * job.rowStep;
    T *to = job.to + blockIdx.x * job.k * WarpSize + threadIdx.x;
#pragma nounroll
    for (int p = 0; p < job.k; p++) to[p * WarpSize] = conjugate(from[p * job.depthStep], job.isConjugated);
}

template <class T> struct Tiles {
    int m, n, k;
    Scalar<T> alpha, beta;
    Batch a, b, c;
    int panelStep, depthStepOfB, columnStepOfB;
    bool isBConjugated;
};

template <class T> __global__ void multiplyTiles(Tiles<T> job) {
    constexpr int Columns = TileColumns<T>;
    unsigned across = groupsOf(Columns, job.n), down = groupsOf(WarpSize, job.m);
    unsigned panel = blockIdx.x / across % down, index = blockIdx.x / across / down;
    int row = panel * WarpSize + threadIdx.x, firstColumn = blockIdx.x % across * Columns;
    if (row >= job.m) return;

    T alpha = job.alpha.get(), sums[Columns] = {};
    const T *a = job.a.template matrix<T>(index) + panel * job.panelStep + threadIdx.x;
    const T *b = job.b.template matrix<T>(index);
    auto addProducts = [&]<int Depth>(int p) __attribute__((always_inline)) {
        T left[Depth];
#pragma unroll
        for (int d = 0; d < Depth; d++) left[d] = a[(p + d) * job.a.leading];
#pragma unroll
        for (int j = 0; j < Columns; j++) {
            // A tile that overhangs repeats the last column.
            const T *column = b + min(firstColumn + j, job.n - 1) * job.columnStepOfB;
#pragma unroll
            for (int d = 0; d < Depth; d++)
                sums[j] = sums[j] + left[d] * conjugate(column[(p + d) * job.depthStepOfB], job.isBConjugated);
        }
    };
    int p = 0, depth = alpha == T{} ? 0 : job.k;
#pragma nounroll
    for (; !Complex<T> && p + DepthAtOnce <= depth; p += DepthAtOnce) addProducts.template operator()<DepthAtOnce>(p);
#pragma nounroll
    for (; p < depth; p++) addProducts.template operator()<1>(p);

    T *c = job.c.template matrix<T>(index) + row, beta = job.beta.get();
#pragma unroll
    for (int j = 0; j < Columns; j++)
        if (firstColumn + j < job.n) accumulate(c[(firstColumn + j) * job.c.leading], alpha * sums[j], beta);
}

template <class T> Status multiply(Handle handle, const GemmShape &shape, Scalar<T> alpha, Scalar<T> beta) {
    auto [transa, transb, m, n, k, a, b, c, count, routine] = shape;
    bool isAPlain = transa == CUBLAS_OP_N, isBPlain = transb == CUBLAS_OP_N;
    Tiles<T> job{m,
                 n,
                 k,
                 alpha,
                 beta,
                 a,
                 b,
                 c,
                 WarpSize,
                 isBPlain ? 1 : b.leading,
                 isBPlain ? b.leading : 1,
                 transb == CUBLAS_OP_C};
    size_t panels = groupsOf(WarpSize, m);
    if (!isAPlain || n >= ColumnsWorthPacking) {
        T *packed = handle->scratch.reserve<T>(1ULL * count * panels * WarpSize * k);
        if (!packed) return CUBLAS_STATUS_ALLOC_FAILED;
        CURUN_TRY(run(handle, packPanels<T>, count * panels, WarpSize,
                      {a, packed, m, k, isAPlain ? 1 : a.leading, isAPlain ? a.leading : 1, transa == CUBLAS_OP_C}));
        job.panelStep = WarpSize * k;
        job.a = {packed, WarpSize, panels * job.panelStep};
    }
    return run(handle, multiplyTiles<T>, count * panels * groupsOf(TileColumns<T>, n), WarpSize, job);
}
} // namespace curun::blas

#define CURUN_MULTIPLY(T)                                                                                              \
    template cublasStatus_t curun::blas::multiply<T>(Handle, const GemmShape &, Scalar<T>, Scalar<T>);
