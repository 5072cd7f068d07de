// CUDA's keywords, as Clang's attributes. In plain C and C++ files they mean nothing.
#pragma once

#ifdef __CUDA__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
// Not inlined, the host's stub for a kernel leaves the line of each launch in stack traces.
#define __global__ __attribute__((global, noinline))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
// Clang ignores its own `managed` attribute for CUDA.
#define __managed__ __attribute__((device, annotate("managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define __grid_constant__
#define __maxnreg__(count)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

#define CUDARTAPI
#define CUDART_CB

// A wrapper with no lines of its own, so that whatever happens in it is reported at the user's call.
#define CURUN_INLINE __inline__ __attribute__((always_inline, nodebug))
#define CURUN_DEVICE static __device__ CURUN_INLINE
#define CURUN_HOST_DEVICE static __host__ __device__ CURUN_INLINE

// A device function that stays a call, and on the CPU runs one lane at a time. For long, rarely used code.
#define CURUN_OUT_OF_LINE __attribute__((noinline, cold))

#define CURUN_REMOVED(advice) __attribute__((deprecated("today's nvcc would refuse this; " advice)))

#ifdef __cplusplus
#define CURUN_DEFAULT(value) = value
#define CURUN_BEGIN_C extern "C" {
#define CURUN_END_C }
#else
#define CURUN_DEFAULT(value)
#define CURUN_BEGIN_C
#define CURUN_END_C
#endif
