// The runtime's calls on the device. Work goes into a queue, which src/runtime/child-launches.ts runs after the kernel.
#include <curun/device_runtime.h>

namespace {
enum Kind : unsigned { Abandoned, Launch, Copy, Fill };

// A launch's arguments follow it. A copy or a fill has its target, source and size in `grid`.
struct __align__(64) Request {
    unsigned bytes;
    Kind kind;
    cudaStream_t stream;
    void *kernel;
    uint3 grid, block;
    unsigned sharedBytes;
};

constexpr unsigned ErrorSlots = 1 << 18;

// The runtime fills in the capacity and the limits. The requests come after it.
struct __align__(64) Queue {
    unsigned used, dropped, failures, capacity;
    unsigned mostThreads, mostSharedBytes;
    uint3 largestGrid, largestBlock;
    // Each thread's last error. Threads of a larger grid share slots.
    __align__(64) unsigned short errors[ErrorSlots];
};
} // namespace

extern "C" {
__device__ Queue *__curun_launches;
}

static __device__ unsigned short &lastError() {
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    unsigned thread = ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    return __curun_launches->errors[thread % ErrorSlots];
}

static __device__ cudaError_t fail(cudaError_t error) {
    __curun_launches->failures = 1;
    lastError() = error;
    return error;
}

static __device__ Request *newRequest(size_t argumentBytes) {
    Queue *queue = __curun_launches;
    unsigned bytes = sizeof(Request) + (argumentBytes + sizeof(Request) - 1) / sizeof(Request) * sizeof(Request);
    // Looking first keeps the counter from wrapping around.
    unsigned offset = queue->dropped ? queue->capacity : atomicAdd(&queue->used, bytes);
    if (offset + bytes > queue->capacity) {
        queue->dropped = 1;
        return nullptr;
    }
    Request *request = (Request *)((char *)(queue + 1) + offset);
    request->bytes = bytes;
    request->kind = Abandoned;
    return request;
}

static __device__ bool fits(dim3 shape, uint3 largest) {
    return shape.x - 1 < largest.x && shape.y - 1 < largest.y && shape.z - 1 < largest.z;
}

static __device__ cudaError_t transfer(Kind kind, void *to, size_t from, size_t bytes, cudaStream_t stream) {
    Request *request = newRequest(0);
    if (!request) return cudaErrorLaunchPendingCountExceeded;
    request->kind = kind;
    request->stream = stream;
    request->grid = make_uint3((size_t)to, from, bytes);
    return cudaSuccess;
}

__device__ void *cudaGetParameterBuffer(size_t, size_t bytes) {
    Request *request = newRequest(bytes);
    return request ? request + 1 : nullptr;
}

__device__ cudaError_t cudaLaunchDevice(void *kernel, void *arguments, dim3 grid, dim3 block, unsigned sharedBytes,
                                        cudaStream_t stream) {
    if (!arguments) arguments = cudaGetParameterBuffer(0, 0);
    if (!arguments) return cudaErrorLaunchPendingCountExceeded;
    Request *request = (Request *)arguments - 1;
    *request = {request->bytes, Launch, stream, kernel, grid, block, sharedBytes};
    const Queue *queue = __curun_launches;
    bool isValid = fits(grid, queue->largestGrid) && fits(block, queue->largestBlock) &&
                   block.x * block.y * block.z <= queue->mostThreads && sharedBytes <= queue->mostSharedBytes;
    return isValid ? cudaSuccess : fail(cudaErrorInvalidConfiguration);
}

__device__ cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
    if (kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault) return fail(cudaErrorInvalidMemcpyDirection);
    return transfer(Copy, to, (size_t)from, bytes, stream);
}

__device__ cudaError_t cudaMemsetAsync(void *pointer, int byte, size_t bytes, cudaStream_t stream) {
    return transfer(Fill, pointer, byte, bytes, stream);
}

__device__ cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    *pointer = malloc(bytes);
    return *pointer || bytes == 0 ? cudaSuccess : fail(cudaErrorMemoryAllocation);
}

__device__ cudaError_t cudaFree(void *pointer) {
    free(pointer);
    return cudaSuccess;
}

__device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    *stream = cudaStreamFireAndForget;
    return flags == cudaStreamNonBlocking ? cudaSuccess : fail(cudaErrorInvalidValue);
}

__device__ cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    *event = (cudaEvent_t)__curun_launches;
    return flags & cudaEventDisableTiming ? cudaSuccess : fail(cudaErrorInvalidValue);
}

__device__ cudaError_t cudaPeekAtLastError() { return (cudaError_t)lastError(); }

__device__ cudaError_t cudaGetLastError() {
    cudaError_t error = cudaPeekAtLastError();
    if (error) lastError() = cudaSuccess;
    return error;
}

static __device__ CURUN_OUT_OF_LINE const char *describe(cudaError_t error, bool byName) {
    static const struct {
        cudaError_t error;
        const char *name, *text;
    } Errors[] = {
#define CURUN_ERROR(name, text) {name, #name, text},
#include <curun/generated/error_texts.h>
    };
    for (const auto &known : Errors)
        if (known.error == error) return byName ? known.name : known.text;
    return "unrecognized error code";
}

__device__ const char *cudaGetErrorName(cudaError_t error) { return describe(error, true); }
__device__ const char *cudaGetErrorString(cudaError_t error) { return describe(error, false); }
