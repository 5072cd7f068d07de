// Atomic functions. The narrower scopes get the widest one's guarantees.
#pragma once

#define CURUN_SCOPED_ATOMIC(name, T, body)                                                                             \
    CURUN_DEVICE T name(T *address, T value) { body; }                                                                 \
    CURUN_DEVICE T name##_block(T *address, T value) { body; }                                                         \
    CURUN_DEVICE T name##_system(T *address, T value) { body; }

#define CURUN_ATOMIC(name, operation, T)                                                                               \
    CURUN_SCOPED_ATOMIC(name, T, return __atomic_##operation(address, value, __ATOMIC_RELAXED))

#define CURUN_INTEGER_ATOMIC(name, operation)                                                                          \
    CURUN_ATOMIC(name, operation, int)                                                                                 \
    CURUN_ATOMIC(name, operation, unsigned)                                                                            \
    CURUN_ATOMIC(name, operation, long long)                                                                           \
    CURUN_ATOMIC(name, operation, unsigned long long)

CURUN_INTEGER_ATOMIC(atomicAdd, fetch_add)
CURUN_INTEGER_ATOMIC(atomicSub, fetch_sub)
CURUN_INTEGER_ATOMIC(atomicMin, fetch_min)
CURUN_INTEGER_ATOMIC(atomicMax, fetch_max)
CURUN_INTEGER_ATOMIC(atomicAnd, fetch_and)
CURUN_INTEGER_ATOMIC(atomicOr, fetch_or)
CURUN_INTEGER_ATOMIC(atomicXor, fetch_xor)
CURUN_INTEGER_ATOMIC(atomicExch, exchange_n)
CURUN_ATOMIC(atomicAdd, fetch_add, float)
CURUN_ATOMIC(atomicAdd, fetch_add, double)
CURUN_SCOPED_ATOMIC(atomicExch, float,
                    return __builtin_bit_cast(float, atomicExch((int *)address, __builtin_bit_cast(int, value))))
CURUN_SCOPED_ATOMIC(atomicInc, unsigned, return __nvvm_atom_inc_gen_ui(address, value))
CURUN_SCOPED_ATOMIC(atomicDec, unsigned, return __nvvm_atom_dec_gen_ui(address, value))

// Each element is added atomically, but not the vector as a whole.
CURUN_SCOPED_ATOMIC(atomicAdd, float2,
                    return make_float2(atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)))
CURUN_SCOPED_ATOMIC(atomicAdd, float4,
                    return make_float4(atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y),
                                       atomicAdd(&address->z, value.z), atomicAdd(&address->w, value.w)))

#define CURUN_CAS(name, T)                                                                                             \
    CURUN_DEVICE T name(T *address, T expected, T value) {                                                             \
        __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);             \
        return expected;                                                                                               \
    }
#define CURUN_SCOPED_CAS(T) CURUN_CAS(atomicCAS, T) CURUN_CAS(atomicCAS_block, T) CURUN_CAS(atomicCAS_system, T)

CURUN_SCOPED_CAS(int)
CURUN_SCOPED_CAS(unsigned)
CURUN_SCOPED_CAS(unsigned long long)
CURUN_SCOPED_CAS(unsigned short)

#undef CURUN_SCOPED_CAS
#undef CURUN_CAS
#undef CURUN_INTEGER_ATOMIC
#undef CURUN_ATOMIC
#undef CURUN_SCOPED_ATOMIC
