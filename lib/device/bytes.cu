// Copies and fills that are too long to unroll, or whose length isn't known. The compiler calls these.

static __device__ bool isWordAligned(size_t bits) { return bits % 4 == 0; }

extern "C" __device__ __attribute__((no_builtin)) void __curun_memcpy(char *to, const char *from, size_t bytes) {
    size_t done = 0;
    if (isWordAligned((size_t)to | (size_t)from)) {
#pragma unroll 1
        for (; done + 4 <= bytes; done += 4) *(unsigned *)(to + done) = *(const unsigned *)(from + done);
    }
#pragma unroll 1
    for (; done < bytes; done++) to[done] = from[done];
}

extern "C" __device__ __attribute__((no_builtin)) void __curun_memmove(char *to, const char *from, size_t bytes) {
    bool forwards = to < from;
#pragma unroll 1
    for (size_t done = 0; done < bytes; done++) {
        size_t i = forwards ? done : bytes - 1 - done;
        to[i] = from[i];
    }
}

extern "C" __device__ __attribute__((no_builtin)) void __curun_memset(char *to, unsigned char byte, size_t bytes) {
    size_t done = 0;
    if (isWordAligned((size_t)to)) {
#pragma unroll 1
        for (; done + 4 <= bytes; done += 4) *(unsigned *)(to + done) = byte * 0x01010101u;
    }
#pragma unroll 1
    for (; done < bytes; done++) to[done] = byte;
}
