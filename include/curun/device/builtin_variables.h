// threadIdx, blockIdx, blockDim, gridDim and warpSize.
#pragma once

// Reading a member calls a function, which lets the optimiser know its range.
#define CURUN_AXIS(special, axis)                                                                                      \
    CURUN_DEVICE unsigned __read_##axis() { return __nvvm_read_ptx_sreg_##special##_##axis(); }                        \
    __declspec(property(get = __read_##axis)) unsigned axis;

#define CURUN_BUILTIN_VARIABLE(name, special)                                                                          \
    struct __curun_##name {                                                                                            \
        CURUN_AXIS(special, x)                                                                                         \
        CURUN_AXIS(special, y)                                                                                         \
        CURUN_AXIS(special, z)                                                                                         \
        __device__ CURUN_INLINE operator uint3() const { return {x, y, z}; }                                           \
        __device__ CURUN_INLINE operator dim3() const { return {x, y, z}; }                                            \
    };                                                                                                                 \
    extern const __device__ __attribute__((weak)) __curun_##name name;

CURUN_BUILTIN_VARIABLE(threadIdx, tid)
CURUN_BUILTIN_VARIABLE(blockIdx, ctaid)
CURUN_BUILTIN_VARIABLE(blockDim, ntid)
CURUN_BUILTIN_VARIABLE(gridDim, nctaid)
#undef CURUN_BUILTIN_VARIABLE
#undef CURUN_AXIS

constexpr int warpSize = 32;
