// cublasLtMatmul, as a copy of C to D, a product into D, and a pass over D.
#include "gemm.h"
#include "lt.h"

namespace curun::blas {
using Layout = cublasLtMatrixLayoutOpaque_t;

struct Epilogue {
    Batch d;
    cudaDataType type, biasType;
    int m, n;
    unsigned steps;
    const void *bias;
};

template <class Action> CURUN_DEVICE void withType(cudaDataType type, Action action) {
    if (type == CUDA_R_16F)
        action(__half());
    else if (type == CUDA_R_16BF)
        action(__nv_bfloat16());
    else
        action(float());
}

static __global__ void applyEpilogue(Epilogue job) {
    Place place = placeInMatrix(job.m);
    if (place.row >= job.m) return;
    auto element = [&]<class T>(T) -> T & {
        return job.d.matrix<T>(place.column / job.n)[place.column % job.n * job.d.leading + place.row];
    };
    float x;
    withType(job.type, [&](auto type) { x = element(type); });
    if (job.steps & CUBLASLT_EPILOGUE_BIAS)
        withType(job.biasType, [&]<class T>(T) { x += float(((const T *)job.bias)[place.row]); });
    if (job.steps & CUBLASLT_EPILOGUE_RELU) x = fmaxf(x, 0);
    if (job.steps & CUBLASLT_EPILOGUE_GELU) x *= 0.5f * (1 + tanhf(0.7978845608f * (x + 0.044715f * x * x * x)));
    withType(job.type, [&](auto type) { element(type) = x; });
}

static bool isNarrow(int type) { return type == CUDA_R_16F || type == CUDA_R_16BF; }

static size_t bytesOf(cudaDataType type) {
    return isNarrow(type) ? 2 : type == CUDA_C_64F ? 16 : type == CUDA_R_64F || type == CUDA_C_32F ? 8 : 4;
}

static bool isZero(const void *scalar, cudaDataType type) {
    const char zeros[sizeof(double2)] = {};
    return memcmp(scalar, zeros, bytesOf(type)) == 0;
}

static Status copyMatrices(const GemmShape &shape, const void *c, const Layout &layout, cudaStream_t stream) {
    size_t bytes = bytesOf(layout.type);
    for (int i = 0; i < shape.count; i++) {
        if (cudaMemcpy2DAsync((char *)shape.c.start + i * shape.c.stride * bytes, shape.c.leading * bytes,
                              (const char *)c + i * layout.stride * bytes, layout.leading * bytes, shape.m * bytes,
                              shape.n, cudaMemcpyDefault, stream))
            return CUBLAS_STATUS_EXECUTION_FAILED;
    }
    return Success;
}
} // namespace curun::blas

using namespace curun::blas;

Status cublasLtMatmul(cublasLtHandle_t ltHandle, cublasLtMatmulDesc_t job, const void *alpha, const void *a,
                      Layout *layoutA, const void *b, Layout *layoutB, const void *beta, const void *c, Layout *layoutC,
                      void *d, Layout *layoutD, const cublasLtMatmulAlgo_t *, void *, size_t, cudaStream_t stream) {
    if (!ltHandle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!job || !alpha || !beta || !layoutA || !layoutB || !layoutC || !layoutD) return CUBLAS_STATUS_INVALID_VALUE;
    bool isAPlain = job->transa == CUBLAS_OP_N, isBPlain = job->transb == CUBLAS_OP_N;
    int m = isAPlain ? layoutA->rows : layoutA->columns, k = isAPlain ? layoutA->columns : layoutA->rows,
        n = isBPlain ? layoutB->columns : layoutB->rows;
    if (k != (isBPlain ? layoutB->rows : layoutB->columns) || m != layoutD->rows || n != layoutD->columns)
        return CUBLAS_STATUS_INVALID_VALUE;

    Epilogue epilogue{{d, int(layoutD->leading), size_t(layoutD->stride)},
                      layoutD->type,
                      job->biasType < 0 ? layoutD->type : cudaDataType(job->biasType),
                      m,
                      n,
                      job->epilogue,
                      job->bias};
    bool hasEpilogue = epilogue.steps != CUBLASLT_EPILOGUE_DEFAULT, isByRows = layoutD->order == CUBLASLT_ORDER_ROW;
    bool suitsEpilogue = !isByRows && epilogue.steps <= CUBLASLT_EPILOGUE_GELU_BIAS &&
                         (isNarrow(epilogue.type) || epilogue.type == CUDA_R_32F);
    bool conjugatesInPlace = (job->transa == CUBLAS_OP_C && layoutA->order != layoutD->order) ||
                             (job->transb == CUBLAS_OP_C && layoutB->order != layoutD->order);
    if ((hasEpilogue && !suitsEpilogue) || conjugatesInPlace || layoutC->order != layoutD->order ||
        layoutC->type != layoutD->type || job->pointerMode > CUBLAS_POINTER_MODE_DEVICE)
        return CUBLAS_STATUS_NOT_SUPPORTED;

    // A matrix in row order is its transpose in column order, and D' is B' A'.
    auto operationOf = [&](Operation trans, Layout *layout) {
        return layout->order == layoutD->order ? trans : trans == CUBLAS_OP_N ? CUBLAS_OP_T : CUBLAS_OP_N;
    };
    GemmShape shape{operationOf(job->transa, layoutA),
                    operationOf(job->transb, layoutB),
                    m,
                    n,
                    k,
                    {a, int(layoutA->leading), size_t(layoutA->stride)},
                    {b, int(layoutB->leading), size_t(layoutB->stride)},
                    epilogue.d,
                    layoutD->count};
    if (isByRows) shape = {shape.transb, shape.transa, n, m, k, shape.b, shape.a, shape.c, shape.count};

    // It may be a cuBLAS handle, whose settings must stay.
    Handle handle = (Handle)ltHandle;
    cublasContext context{.stream = stream, .pointerMode = job->pointerMode, .scratch = handle->scratch};
    if (c && c != d && (job->pointerMode == CUBLAS_POINTER_MODE_DEVICE || !isZero(beta, job->scaleType)))
        CURUN_TRY(copyMatrices(shape, c, *layoutC, stream));
    Status status =
        multiplyMixed(&context, shape, {layoutA->type, layoutB->type, layoutD->type, job->compute}, alpha, beta);
    handle->scratch = context.scratch;
    return status || !hasEpilogue ? status : runOverMatrix(&context, applyEpilogue, m, n * shape.count, epilogue);
}
