// The rest of what Clang's code for <<<...>>> and for registering kernels calls.
#include <cuda_runtime_api.h>

namespace {
struct Configuration {
    dim3 grid, block;
    size_t sharedBytes;
    cudaStream_t stream;
};

// A launch's arguments may call functions that launch kernels, so configurations nest.
constexpr unsigned Deepest = 64;
Configuration pending[Deepest];
unsigned depth;
} // namespace

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
    pending[depth++ % Deepest] = {grid, block, sharedBytes, stream};
    return 0;
}

extern "C" {
unsigned __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, cudaStream_t *stream) {
    const Configuration &configuration = pending[--depth % Deepest];
    *grid = configuration.grid;
    *block = configuration.block;
    *sharedBytes = configuration.sharedBytes;
    *stream = configuration.stream;
    return 0;
}

void **__cudaRegisterFatBinary(void *description);

// Takes the place of that call, and of the registrations after it, in a file whose kernels launch others.
void __cudaRegisterLinkedBinary(void (*registerSymbols)(void **), void *description, const char *, void (*)(void *)) {
    registerSymbols(__cudaRegisterFatBinary(description));
}

// The runtime needs to hear of neither.
void __cudaRegisterFatBinaryEnd(void **) {}
void __cudaUnregisterFatBinary(void **) {}
}
