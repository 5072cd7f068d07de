// General matrix products, alone or in batches: C = alpha op(A) op(B) + beta C.
#pragma once

#include "context.h"

namespace curun::blas {
// Where the matrices of a batch are: `stride` elements apart, or wherever a list on the device points.
struct Batch {
    const void *start;
    int leading;
    size_t stride = 0;
    bool isList = false;

    template <class T> CURUN_SHARED T *matrix(unsigned index) const {
        return isList ? ((T *const *)start)[index] : (T *)start + index * stride;
    }
};

struct GemmShape {
    Operation transa, transb;
    int m, n, k;
    Batch a, b, c;
    int count = 1;
    const char *routine = "GEMM";

    int rowsOfA() const { return transa == CUBLAS_OP_N ? m : k; }
    int rowsOfB() const { return transb == CUBLAS_OP_N ? k : n; }
    bool isEmpty() const { return m == 0 || n == 0 || count == 0; }

    // Without a letter, each matrix has one more argument: its type.
    Status check(char letter) const {
        int types = letter == 0;
        return checkArguments(letter, letter ? routine : "GEMM_EX ",
                              {{1, isValid(transa)},
                               {2, isValid(transb)},
                               {3, m >= 0},
                               {4, n >= 0},
                               {5, k >= 0},
                               {8 + types, spans(a.leading, rowsOfA())},
                               {10 + 2 * types, spans(b.leading, rowsOfB())},
                               {13 + 3 * types, spans(c.leading, m)},
                               {14 + 3 * types, count >= 0}});
    }
};

// For checked arguments. It uses the handle's scratch memory.
template <class T> Status multiply(Handle handle, const GemmShape &shape, Scalar<T> alpha, Scalar<T> beta);

// The same for element types that are known only at run time, as cublasGemmEx takes them.
struct GemmTypes {
    cudaDataType a, b, c;
    int compute;
};
Status multiplyMixed(Handle handle, const GemmShape &shape, GemmTypes types, const void *alpha, const void *beta);

template <class T> Status checkAndMultiply(Handle handle, const GemmShape &shape, const T *alpha, const T *beta) {
    CURUN_TRY(shape.check(LetterOf<T>));
    if constexpr (sizeof(T) == sizeof(__half)) {
        return multiplyMixed(handle, shape, {CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F}, alpha, beta);
    } else {
        if (shape.isEmpty()) return Success;
        return alpha && beta ? multiply<T>(handle, shape, {handle, alpha}, {handle, beta})
                             : CUBLAS_STATUS_INVALID_VALUE;
    }
}

template <class T>
Status gemm(Handle handle, Operation transa, Operation transb, int m, int n, int k, const T *alpha, const T *a, int lda,
            const T *b, int ldb, const T *beta, T *c, int ldc) {
    return checkAndMultiply(handle, {transa, transb, m, n, k, {a, lda}, {b, ldb}, {c, ldc}}, alpha, beta);
}

template <class T>
Status gemmBatched(Handle handle, Operation transa, Operation transb, int m, int n, int k, const T *alpha,
                   const T *const *a, int lda, const T *const *b, int ldb, const T *beta, T *const *c, int ldc,
                   int count) {
    return checkAndMultiply(
        handle,
        {transa, transb, m, n, k, {a, lda, 0, true}, {b, ldb, 0, true}, {c, ldc, 0, true}, count, "gemmBatched"}, alpha,
        beta);
}

template <class T>
Status gemmStrided(Handle handle, Operation transa, Operation transb, int m, int n, int k, const T *alpha, const T *a,
                   int lda, size_t strideA, const T *b, int ldb, size_t strideB, const T *beta, T *c, int ldc,
                   size_t strideC, int count) {
    return checkAndMultiply(
        handle,
        {transa, transb, m, n, k, {a, lda, strideA}, {b, ldb, strideB}, {c, ldc, strideC}, count, "gemmStridedBatched"},
        alpha, beta);
}
} // namespace curun::blas

#define CURUN_GEMM_ROUTINES(P, T)                                                                                      \
    CURUN_ROUTINE(P##gemm, curun::blas::gemm<T>)                                                                       \
    CURUN_ROUTINE(P##gemmBatched, curun::blas::gemmBatched<T>)                                                         \
    CURUN_ROUTINE(P##gemmStridedBatched, curun::blas::gemmStrided<T>)
