// Device malloc and free: a free list for each size class, under one lock.

constexpr unsigned SizeClasses = 112;

struct __align__(16) Chunk {
    Chunk *next;
    unsigned sizeClass;
};

// The runtime sets the first two members before the first kernel that needs them.
struct Heap {
    char *start;
    unsigned capacity;
    int lock;
    volatile unsigned used, live;
    Chunk *volatile free[SizeClasses];
};

extern "C" {
__device__ Heap __curun_heap;
}

// Four classes for each power of two, so at most a fifth is wasted.
static __device__ unsigned bytesOfClass(unsigned sizeClass) {
    return sizeClass < 4 ? 16 * (sizeClass + 1) : (sizeClass % 4 + 5) << (sizeClass / 4 + 3);
}

static __device__ void lock() {
    while (atomicCAS(&__curun_heap.lock, 0, 1) != 0) {
    }
    __threadfence();
}

static __device__ void unlock() {
    __threadfence();
    atomicExch(&__curun_heap.lock, 0);
}

static __device__ Chunk *reuse(unsigned sizeClass) {
    Chunk *chunk = __curun_heap.free[sizeClass];
    if (chunk) __curun_heap.free[sizeClass] = *(Chunk *volatile *)&chunk->next;
    return chunk;
}

static __device__ Chunk *carve(unsigned sizeClass) {
    Heap &heap = __curun_heap;
    unsigned bytes = sizeof(Chunk) + bytesOfClass(sizeClass);
    if (bytes > heap.capacity - heap.used) return nullptr;
    Chunk *chunk = (Chunk *)(heap.start + heap.used);
    chunk->sizeClass = sizeClass;
    heap.used += bytes;
    return chunk;
}

extern "C" __device__ CURUN_OUT_OF_LINE void *__curun_malloc(size_t bytes) {
    if (bytes == 0 || bytes > __curun_heap.capacity) return nullptr;
    unsigned sizeClass = 0;
    while (bytesOfClass(sizeClass) < bytes) sizeClass++;
    lock();
    Chunk *chunk = reuse(sizeClass);
    if (!chunk) chunk = carve(sizeClass);
    while (!chunk && ++sizeClass < SizeClasses) chunk = reuse(sizeClass);
    if (chunk) __curun_heap.live += 1;
    unlock();
    return chunk ? chunk + 1 : nullptr;
}

extern "C" __device__ CURUN_OUT_OF_LINE void __curun_free(void *pointer) {
    if (!pointer) return;
    Heap &heap = __curun_heap;
    volatile Chunk *chunk = (Chunk *)pointer - 1;
    unsigned sizeClass = chunk->sizeClass;
    if ((size_t)((char *)chunk - heap.start) >= heap.used || sizeClass >= SizeClasses) __trap();
    lock();
    chunk->next = heap.free[sizeClass];
    heap.free[sizeClass] = (Chunk *)chunk;
    heap.live -= 1;
    // Chunks never merge, but an empty heap starts afresh.
    if (heap.live == 0) {
        heap.used = 0;
        for (unsigned i = 0; i < SizeClasses; i++) heap.free[i] = nullptr;
    }
    unlock();
}
