// Half precision: 5 bits of exponent and 10 of fraction.
#pragma once

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#define CURUN_NARROW __half
#define CURUN_NARROW_PAIR __half2
#define CURUN_NARROW_RAW __half_raw
#define CURUN_NARROW_PAIR_RAW __half2_raw
#define CURUN_NARROW_FORMAT __curun::HalfFormat
#define CURUN_NAMED(before, after) before##half##after
#ifndef __CUDA_NO_HALF_OPERATORS__
#define CURUN_NARROW_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define CURUN_NARROW_PAIR_OPERATORS
#endif
#include <curun/narrow_floats/define.h>

#ifdef __cplusplus
typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

CURUN_HOST_DEVICE __half2 __half2half2(__half x) { return {x, x}; }
#endif
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
