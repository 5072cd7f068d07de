// cuBLASLt's descriptions. Each member has the type that its attribute is given in.
#pragma once

#include "context.h"
#include <cublasLt.h>

struct cublasLtMatrixLayoutOpaque_t {
    cudaDataType type;
    uint64_t rows, columns;
    int64_t leading, stride = 0;
    cublasLtOrder_t order = CUBLASLT_ORDER_COL;
    int count = 1;
};

struct cublasLtMatmulDescOpaque_t {
    cublasComputeType_t compute;
    cudaDataType scaleType;
    cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
    cublasOperation_t transa = CUBLAS_OP_N, transb = CUBLAS_OP_N;
    unsigned epilogue = CUBLASLT_EPILOGUE_DEFAULT;
    const void *bias = nullptr;
    // That of D, if negative.
    int biasType = -1;
};
