// The names and descriptions of CUDA's error codes.
#include <cuda_runtime_api.h>

static const char *const Unrecognized = "unrecognized error code";

const char *cudaGetErrorName(cudaError_t error) {
    switch (error) {
#define CURUN_ERROR(name, text)                                                                                        \
    case name: return #name;
#include <curun/generated/error_texts.h>
#undef CURUN_ERROR
    }
    return Unrecognized;
}

const char *cudaGetErrorString(cudaError_t error) {
    switch (error) {
#define CURUN_ERROR(name, text)                                                                                        \
    case name: return text;
#include <curun/generated/error_texts.h>
#undef CURUN_ERROR
    }
    return Unrecognized;
}
