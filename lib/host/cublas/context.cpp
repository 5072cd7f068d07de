// Handles, their settings, and statuses.
#include "context.h"
#include <stdio.h>

using namespace curun::blas;

// Enough for reductions and small products, which can then be captured in a graph.
constexpr size_t FirstScratchBytes = 1 << 20;

Status cublasCreate_v2(Handle *handle) {
    if (!handle) return CUBLAS_STATUS_INVALID_VALUE;
    cublasContext context;
    if (!context.scratch.reserve<char>(FirstScratchBytes)) return CUBLAS_STATUS_NOT_INITIALIZED;
    *handle = new cublasContext(context);
    return Success;
}

Status cublasDestroy_v2(Handle handle) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    handle->scratch.release();
    delete handle;
    return Success;
}

template <class T> static Status answer(T *result, T value) {
    if (!result) return CUBLAS_STATUS_INVALID_VALUE;
    *result = value;
    return Success;
}

#define CURUN_SETTING(name, member, isAllowed)                                                                         \
    CURUN_ROUTINE(Get##name, [](Handle context, auto *result) { return answer(result, context->member); })             \
    CURUN_ROUTINE(Set##name, [](Handle context, auto value) {                                                          \
        return isAllowed ? answer(&context->member, value) : CUBLAS_STATUS_INVALID_VALUE;                              \
    })

CURUN_SETTING(Stream, stream, true)
CURUN_SETTING(PointerMode, pointerMode, unsigned(value) <= CUBLAS_POINTER_MODE_DEVICE)
CURUN_SETTING(AtomicsMode, atomicsMode, unsigned(value) <= CUBLAS_ATOMICS_ALLOWED)
CURUN_SETTING(MathMode, mathMode,
              unsigned(value & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION) <= CUBLAS_FP32_EMULATED_BF16X9_MATH)

// The handle keeps to its own memory.
CURUN_ROUTINE(SetWorkspace,
              [](Handle, void *start, size_t) { return size_t(start) % 256 ? CUBLAS_STATUS_INVALID_VALUE : Success; })

Status cublasGetVersion_v2(Handle, int *version) { return answer(version, CUBLAS_VERSION); }

Status cublasGetProperty(libraryPropertyType type, int *value) {
    const int parts[] = {CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH};
    return unsigned(type) <= PATCH_LEVEL ? answer(value, parts[type]) : CUBLAS_STATUS_INVALID_VALUE;
}

namespace {
struct Description {
    const char *name, *text;
};

Description describe(Status status) {
    switch (status) {
#define CURUN_STATUS(name, text)                                                                                       \
    case CUBLAS_STATUS_##name: return {"CUBLAS_STATUS_" #name, text};
        CURUN_STATUS(SUCCESS, "success")
        CURUN_STATUS(NOT_INITIALIZED, "the library was not initialized")
        CURUN_STATUS(ALLOC_FAILED, "the resource allocation failed")
        CURUN_STATUS(INVALID_VALUE, "an unsupported value or parameter was passed to the function")
        CURUN_STATUS(ARCH_MISMATCH, "the function requires an architectural feature absent from the device")
        CURUN_STATUS(MAPPING_ERROR, "an access to GPU memory space failed")
        CURUN_STATUS(EXECUTION_FAILED, "the function failed to launch on the GPU")
        CURUN_STATUS(INTERNAL_ERROR, "an internal operation failed")
        CURUN_STATUS(NOT_SUPPORTED, "the requested functionality is not supported")
        CURUN_STATUS(LICENSE_ERROR, "the license check failed")
    }
    return {"unrecognized status", "unrecognized status"};
}
} // namespace

const char *cublasGetStatusName(Status status) { return describe(status).name; }
const char *cublasGetStatusString(Status status) { return describe(status).text; }

Status curun::blas::checkArguments(char letter, const char *routine, std::initializer_list<Demand> demands) {
    for (auto [position, holds] : demands) {
        if (holds) continue;
        printf(" ** On entry to %.1s%-5s parameter number %d had an illegal value\n", &letter, routine, position);
        return CUBLAS_STATUS_INVALID_VALUE;
    }
    return Success;
}
