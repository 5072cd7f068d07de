// The driver API. Programs mostly include it out of habit, and use only the runtime.
#pragma once

#define CUDA_VERSION 13000

#include <cuda_runtime.h>
#include <stdint.h>
#include <stdlib.h>

CURUN_BEGIN_C
#include <curun/api/driver.h>
CURUN_END_C

#ifdef __cplusplus
extern "C++" CURUN_REMOVED("pass nullptr before the flags") CURUN_INLINE CUresult
    cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device) {
    return cuCtxCreate(context, nullptr, flags, device);
}
#endif
