// What <cublas_v2.h> and the older <cublas.h> share. lib/host/cublas implements it.
#pragma once

#define CUBLAS_API_H_
#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION (CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100 + CUBLAS_VER_PATCH)

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_runtime_api.h>
#include <library_types.h>
#include <stdint.h>

#include <curun/blas/types.h>

// A routine's symbol ends in _v2. The older interface gives the plain name another meaning.
#ifdef CUBLAS_H_
#define CURUN_BLAS_FUNCTION(name, ...) cublasStatus_t cublas##name##_v2(__VA_ARGS__);
#else
#define CURUN_BLAS_FUNCTION(name, ...)                                                                                 \
    cublasStatus_t cublas##name##_v2(__VA_ARGS__), cublas##name(__VA_ARGS__) __asm__("cublas" #name "_v2");
#endif
#define CURUN_BLAS(name, ...) CURUN_BLAS_FUNCTION(name, cublasHandle_t handle, __VA_ARGS__)

CURUN_BEGIN_C
#include <curun/blas/context.h>
#include <curun/blas/level1.h>
#include <curun/blas/level2.h>
#include <curun/blas/level3.h>
CURUN_END_C

#undef CURUN_BLAS
#undef CURUN_BLAS_FUNCTION
