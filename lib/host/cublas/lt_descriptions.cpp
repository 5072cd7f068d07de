// Making and changing cuBLASLt's objects. Its handle is a cuBLAS handle.
#include "lt.h"
#include <stdio.h>
#include <string.h>

using namespace curun::blas;

// No preference changes the one algorithm there is.
struct cublasLtMatmulPreferenceOpaque_t {};

template <class T> static Status create(T **result, T value) {
    return result ? (*result = new T(value), Success) : CUBLAS_STATUS_INVALID_VALUE;
}

static Status lacking(const char *what, int number) {
    fprintf(stderr, "error: curun's cuBLASLt lacks %s %d, so the call returns CUBLAS_STATUS_NOT_SUPPORTED\n", what,
            number);
    return CUBLAS_STATUS_NOT_SUPPORTED;
}

namespace {
struct Given {
    const void *value;
    size_t bytes;

    template <class T> Status storeIn(T &member) const {
        return value && bytes == sizeof member ? (memcpy(&member, value, bytes), Success) : CUBLAS_STATUS_INVALID_VALUE;
    }
};
} // namespace

Status cublasLtCreate(cublasLtHandle_t *handle) { return cublasCreate_v2((Handle *)handle); }
Status cublasLtDestroy(cublasLtHandle_t handle) { return cublasDestroy_v2((Handle)handle); }

Status cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType type, uint64_t rows, uint64_t columns,
                                  int64_t leading) {
    return create(layout, {type, rows, columns, leading});
}
Status cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *description, cublasComputeType_t compute,
                                cudaDataType scaleType) {
    return create(description, {compute, scaleType});
}
Status cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *preference) { return create(preference, {}); }

Status cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t layout) { return delete layout, Success; }
Status cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t description) { return delete description, Success; }
Status cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t preference) { return delete preference, Success; }

Status cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t layout, cublasLtMatrixLayoutAttribute_t attribute,
                                        const void *value, size_t bytes) {
    if (!layout) return CUBLAS_STATUS_INVALID_VALUE;
    Given given{value, bytes};
    switch (attribute) {
    case CUBLASLT_MATRIX_LAYOUT_TYPE: return given.storeIn(layout->type);
    case CUBLASLT_MATRIX_LAYOUT_ORDER: return given.storeIn(layout->order);
    case CUBLASLT_MATRIX_LAYOUT_ROWS: return given.storeIn(layout->rows);
    case CUBLASLT_MATRIX_LAYOUT_COLS: return given.storeIn(layout->columns);
    case CUBLASLT_MATRIX_LAYOUT_LD: return given.storeIn(layout->leading);
    case CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT: return given.storeIn(layout->count);
    case CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET: return given.storeIn(layout->stride);
    default: return lacking("the layout attribute", attribute);
    }
}

Status cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t description, cublasLtMatmulDescAttributes_t attribute,
                                      const void *value, size_t bytes) {
    if (!description) return CUBLAS_STATUS_INVALID_VALUE;
    Given given{value, bytes};
    switch (attribute) {
    case CUBLASLT_MATMUL_DESC_COMPUTE_TYPE: return given.storeIn(description->compute);
    case CUBLASLT_MATMUL_DESC_SCALE_TYPE: return given.storeIn(description->scaleType);
    case CUBLASLT_MATMUL_DESC_POINTER_MODE: return given.storeIn(description->pointerMode);
    case CUBLASLT_MATMUL_DESC_TRANSA: return given.storeIn(description->transa);
    case CUBLASLT_MATMUL_DESC_TRANSB: return given.storeIn(description->transb);
    case CUBLASLT_MATMUL_DESC_BIAS_POINTER: return given.storeIn(description->bias);
    case CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE: return given.storeIn(description->biasType);
    case CUBLASLT_MATMUL_DESC_EPILOGUE:
        CURUN_TRY(given.storeIn(description->epilogue));
        return description->epilogue > CUBLASLT_EPILOGUE_GELU_BIAS ? lacking("the epilogue", description->epilogue)
                                                                   : Success;
    default: return lacking("the product attribute", attribute);
    }
}

Status cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t preference, cublasLtMatmulPreferenceAttributes_t,
                                            const void *value, size_t) {
    return preference && value ? Success : CUBLAS_STATUS_INVALID_VALUE;
}

Status cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t, cublasLtMatmulDesc_t, cublasLtMatrixLayout_t,
                                      cublasLtMatrixLayout_t, cublasLtMatrixLayout_t, cublasLtMatrixLayout_t,
                                      cublasLtMatmulPreference_t, int wanted, cublasLtMatmulHeuristicResult_t results[],
                                      int *found) {
    if (wanted < 1 || !results || !found) return CUBLAS_STATUS_INVALID_VALUE;
    results[0] = {.wavesCount = 1};
    *found = 1;
    return Success;
}
