// bfloat16: the upper half of a float, with 8 bits of exponent and 7 of fraction.
#pragma once

#include <cuda_fp16.h>

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define CURUN_NARROW __nv_bfloat16
#define CURUN_NARROW_PAIR __nv_bfloat162
#define CURUN_NARROW_RAW __nv_bfloat16_raw
#define CURUN_NARROW_PAIR_RAW __nv_bfloat162_raw
#define CURUN_NARROW_FORMAT __curun::BrainFormat
#define CURUN_NAMED(before, after) before##bfloat16##after
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define CURUN_NARROW_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define CURUN_NARROW_PAIR_OPERATORS
#endif
#include <curun/narrow_floats/define.h>

#ifdef __cplusplus
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

CURUN_HOST_DEVICE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 x) { return {x, x}; }
#endif

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
