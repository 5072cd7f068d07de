// Products of narrow types. Their matrices are widened to float or int, multiplied, and narrowed again.
#include "gemm_kernels.h"

namespace curun::blas {
extern template Status multiply<float>(Handle, const GemmShape &, Scalar<float>, Scalar<float>);
extern template Status multiply<double>(Handle, const GemmShape &, Scalar<double>, Scalar<double>);
extern template Status multiply<float2>(Handle, const GemmShape &, Scalar<float2>, Scalar<float2>);
extern template Status multiply<double2>(Handle, const GemmShape &, Scalar<double2>, Scalar<double2>);

template <class Wide> struct Conversion {
    Batch narrow;
    cudaDataType type;
    int rows, columns;
    Wide *wide;
    bool isNarrowing = false;

    size_t size() const { return size_t(rows) * columns; }
};

template <class Wide> __global__ void convertMatrices(Conversion<Wide> job) {
    Place place = placeInMatrix(job.rows);
    if (place.row >= job.rows) return;
    Wide &wide = job.wide[place.column * job.rows + place.row];
    auto convert = [&]<class Narrow>(Narrow) {
        Narrow &narrow = job.narrow.template matrix<Narrow>(
            place.column / job.columns)[place.column % job.columns * job.narrow.leading + place.row];
        if (job.isNarrowing)
            narrow = wide;
        else
            wide = narrow;
    };
    if (__is_same(Wide, int) || job.type == CUDA_R_8I)
        convert(int8_t());
    else if (job.type == CUDA_R_16F)
        convert(__half());
    else
        convert(__nv_bfloat16());
}

template <class Wide>
static Status multiplyWidened(Handle handle, GemmShape shape, GemmTypes types, Scalar<Wide> alpha, Scalar<Wide> beta) {
    auto [transa, transb, m, n, k, a, b, c, count, routine] = shape;
    Conversion<Wide> left{a, types.a, shape.rowsOfA(), transa == CUBLAS_OP_N ? k : m},
        right{b, types.b, shape.rowsOfB(), transb == CUBLAS_OP_N ? n : k}, result{c, types.c, m, n};
    bool isResultNarrow = types.c != CUDA_R_32F && types.c != CUDA_R_32I;
    // multiply() packs A at the start of the scratch memory.
    unsigned long long forPacking = 1ULL * count * groupsOf(WarpSize, m) * WarpSize * k;
    Wide *next = handle->scratch.reserve<Wide>(
        forPacking + 1ULL * count * (left.size() + right.size() + isResultNarrow * result.size()));
    if (!next) return CUBLAS_STATUS_ALLOC_FAILED;
    next += forPacking;

    auto convert = [&](Conversion<Wide> &job) {
        return runOverMatrix(handle, convertMatrices<Wide>, job.rows, job.columns * count, job);
    };
    auto widen = [&](Conversion<Wide> &job, Batch &batch, bool isRead) {
        job.wide = next;
        next += count * job.size();
        batch = {job.wide, job.rows, job.size()};
        return isRead ? convert(job) : Success;
    };
    CURUN_TRY(widen(left, shape.a, true));
    CURUN_TRY(widen(right, shape.b, true));
    if (isResultNarrow) CURUN_TRY(widen(result, shape.c, beta.onDevice || beta.value != 0));
    CURUN_TRY(multiply<Wide>(handle, shape, alpha, beta));
    result.isNarrowing = true;
    return isResultNarrow ? convert(result) : Success;
}

// The real type that a compute type stands for.
static int precisionOf(int compute) {
    switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC: return CUDA_R_16F;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
    case CUBLAS_COMPUTE_32F_EMULATED_16BFX9:
    case CUDA_C_32F: return CUDA_R_32F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
    case CUDA_C_64F: return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC: return CUDA_R_32I;
    default: return compute;
    }
}

Status multiplyMixed(Handle handle, const GemmShape &shape, GemmTypes types, const void *alpha, const void *beta) {
    CURUN_TRY(shape.check(0));
    if (shape.isEmpty()) return Success;
    if (!alpha || !beta) return CUBLAS_STATUS_INVALID_VALUE;
    auto is = [&](int precision, cudaDataType inputs, cudaDataType output) {
        return precisionOf(types.compute) == precision && types.a == inputs && types.b == inputs && types.c == output;
    };
    auto direct = [&]<class T>(T) {
        return multiply<T>(handle, shape, {handle, (const T *)alpha}, {handle, (const T *)beta});
    };
    auto widened = [&]<class Wide, class Factor>(Wide, Factor) {
        return multiplyWidened<Wide>(handle, shape, types, {handle, (const Factor *)alpha},
                                     {handle, (const Factor *)beta});
    };
    if (is(CUDA_R_32F, CUDA_R_32F, CUDA_R_32F)) return direct(float());
    if (is(CUDA_R_32F, CUDA_C_32F, CUDA_C_32F)) return direct(float2());
    if (is(CUDA_R_64F, CUDA_R_64F, CUDA_R_64F)) return direct(double());
    if (is(CUDA_R_64F, CUDA_C_64F, CUDA_C_64F)) return direct(double2());
    if (is(CUDA_R_16F, CUDA_R_16F, CUDA_R_16F)) return widened(float(), __half());
    if (is(CUDA_R_32I, CUDA_R_8I, CUDA_R_32I)) return widened(int(), int());
    if (is(CUDA_R_32F, CUDA_R_8I, CUDA_R_32F)) return widened(float(), float());
    for (cudaDataType narrow : {CUDA_R_16F, CUDA_R_16BF})
        if (is(CUDA_R_32F, narrow, narrow) || is(CUDA_R_32F, narrow, CUDA_R_32F)) return widened(float(), float());
    return CUBLAS_STATUS_NOT_SUPPORTED;
}

static Status stridedEx(Handle handle, Operation transa, Operation transb, int m, int n, int k, const void *alpha,
                        const void *a, cudaDataType typeA, int lda, size_t strideA, const void *b, cudaDataType typeB,
                        int ldb, size_t strideB, const void *beta, void *c, cudaDataType typeC, int ldc, size_t strideC,
                        int count, int compute, cublasGemmAlgo_t) {
    return multiplyMixed(handle,
                         {transa, transb, m, n, k, {a, lda, strideA}, {b, ldb, strideB}, {c, ldc, strideC}, count},
                         {typeA, typeB, typeC, compute}, alpha, beta);
}

static Status batchedEx(Handle handle, Operation transa, Operation transb, int m, int n, int k, const void *alpha,
                        const void *a, cudaDataType typeA, int lda, const void *b, cudaDataType typeB, int ldb,
                        const void *beta, const void *c, cudaDataType typeC, int ldc, int count, int compute,
                        cublasGemmAlgo_t) {
    return multiplyMixed(handle,
                         {transa, transb, m, n, k, {a, lda, 0, true}, {b, ldb, 0, true}, {c, ldc, 0, true}, count},
                         {typeA, typeB, typeC, compute}, alpha, beta);
}

static Status gemmEx(Handle handle, Operation transa, Operation transb, int m, int n, int k, const void *alpha,
                     const void *a, cudaDataType typeA, int lda, const void *b, cudaDataType typeB, int ldb,
                     const void *beta, void *c, cudaDataType typeC, int ldc, int compute = CUBLAS_COMPUTE_32F,
                     cublasGemmAlgo_t = CUBLAS_GEMM_DEFAULT) {
    return multiplyMixed(handle, {transa, transb, m, n, k, {a, lda}, {b, ldb}, {c, ldc}},
                         {typeA, typeB, typeC, compute}, alpha, beta);
}
} // namespace curun::blas

CURUN_GEMM_ROUTINES(H, __half)
CURUN_ROUTINE(SgemmEx, curun::blas::gemmEx)
CURUN_ROUTINE(GemmEx, curun::blas::gemmEx)
CURUN_ROUTINE(GemmBatchedEx, curun::blas::batchedEx)
CURUN_ROUTINE(GemmStridedBatchedEx, curun::blas::stridedEx)
