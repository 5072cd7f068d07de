// Block barriers and memory fences. Clang itself knows __syncthreads().
#pragma once

extern "C" __device__ __attribute__((convergent)) int __curun_barrier_count(bool predicate);

CURUN_DEVICE int __syncthreads_count(int predicate) { return __curun_barrier_count(predicate); }
CURUN_DEVICE int __syncthreads_and(int predicate) { return __curun_barrier_count(!predicate) == 0; }
CURUN_DEVICE int __syncthreads_or(int predicate) { return __curun_barrier_count(predicate) != 0; }

CURUN_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
CURUN_DEVICE void __threadfence() { __nvvm_membar_gl(); }
CURUN_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }
