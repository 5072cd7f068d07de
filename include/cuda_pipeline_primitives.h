// Asynchronous copies to shared memory. Here each is done on return, which leaves nothing to wait for.
#pragma once

#include <cuda_runtime.h>

#ifdef __CUDA__
// The size is 4, 8 or 16, and the last `zeros` bytes are cleared instead of copied.
CURUN_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t bytes, size_t zeros = 0) {
    size_t copied = bytes - zeros, whole = copied / 4 * 4;
    for (size_t i = 0; i < whole / 4; i++) ((unsigned *)to)[i] = ((const unsigned *)from)[i];
    for (size_t i = whole; i < bytes; i++) ((char *)to)[i] = i < copied ? ((const char *)from)[i] : 0;
}

CURUN_DEVICE void __pipeline_commit() {}
CURUN_DEVICE void __pipeline_wait_prior(size_t) {}
#endif
