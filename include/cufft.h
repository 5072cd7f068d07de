// cuFFT: unnormalised Fourier transforms of any size, in up to three dimensions. lib/host/cufft implements it.
#pragma once

#define _CUFFT_H_
#define CUFFT_VER_MAJOR 12
#define CUFFT_VER_MINOR 0
#define CUFFT_VER_PATCH 0
#define CUFFT_VERSION (CUFFT_VER_MAJOR * 1000 + CUFFT_VER_MINOR * 100 + CUFFT_VER_PATCH)

#include <cuComplex.h>
#include <cuda_runtime_api.h>
#include <library_types.h>

typedef enum cufftResult_t {
    CUFFT_SUCCESS,
    CUFFT_INVALID_PLAN,
    CUFFT_ALLOC_FAILED,
    CUFFT_INVALID_TYPE,
    CUFFT_INVALID_VALUE,
    CUFFT_INTERNAL_ERROR,
    CUFFT_EXEC_FAILED,
    CUFFT_SETUP_FAILED,
    CUFFT_INVALID_SIZE,
    CUFFT_UNALIGNED_DATA,
    CUFFT_INCOMPLETE_PARAMETER_LIST,
    CUFFT_INVALID_DEVICE,
    CUFFT_PARSE_ERROR,
    CUFFT_NO_WORKSPACE,
    CUFFT_NOT_IMPLEMENTED,
    CUFFT_LICENSE_ERROR,
    CUFFT_NOT_SUPPORTED,
    CUFFT_MISSING_DEPENDENCY,
    CUFFT_NVRTC_FAILURE,
    CUFFT_NVJITLINK_FAILURE,
    CUFFT_NVSHMEM_FAILURE,
} cufftResult;

typedef enum cufftType_t {
    CUFFT_C2C = 0x29,
    CUFFT_R2C = 0x2a,
    CUFFT_C2R = 0x2c,
    CUFFT_Z2Z = 0x69,
    CUFFT_D2Z = 0x6a,
    CUFFT_Z2D = 0x6c
} cufftType;

#define CUFFT_FORWARD -1
#define CUFFT_INVERSE 1

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

// Each way to describe a transform can make a plan, fill in a created one, or tell the working memory that it needs.
#define CURUN_PLANNING(shape, ...)                                                                                     \
    cufftResult cufftPlan##shape(cufftHandle *plan, __VA_ARGS__);                                                      \
    cufftResult cufftMakePlan##shape(cufftHandle plan, __VA_ARGS__, size_t *workBytes);                                \
    cufftResult cufftGetSize##shape(cufftHandle plan, __VA_ARGS__, size_t *workBytes);                                 \
    cufftResult cufftEstimate##shape(__VA_ARGS__, size_t *workBytes);

CURUN_BEGIN_C
CURUN_PLANNING(1d, int nx, cufftType type, int batch)
CURUN_PLANNING(2d, int nx, int ny, cufftType type)
CURUN_PLANNING(3d, int nx, int ny, int nz, cufftType type)
CURUN_PLANNING(Many, int rank, int *n, int *inembed, int istride, int idist, int *onembed, int ostride, int odist,
               cufftType type, int batch)
#undef CURUN_PLANNING

cufftResult cufftCreate(cufftHandle *plan);
cufftResult cufftDestroy(cufftHandle plan);
cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream);
cufftResult cufftGetSize(cufftHandle plan, size_t *workBytes);
cufftResult cufftSetAutoAllocation(cufftHandle plan, int allocates);
cufftResult cufftSetWorkArea(cufftHandle plan, void *start);
cufftResult cufftGetVersion(int *version);

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *input, cufftComplex *output, int direction);
cufftResult cufftExecR2C(cufftHandle plan, cufftReal *input, cufftComplex *output);
cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *input, cufftReal *output);
cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *input, cufftDoubleComplex *output, int direction);
cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *input, cufftDoubleComplex *output);
cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *input, cufftDoubleReal *output);
CURUN_END_C
