// The error checks and the choice of a device that programs derived from the CUDA samples expect.
#pragma once

#include <cuda_runtime.h>
#include <helper_string.h>
#include <stdint.h>

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

namespace __curun_samples {
inline const char *statusName(cudaError_t status, int) { return cudaGetErrorName(status); }
template <class T> auto statusName(T status, int) -> decltype(cublasGetStatusName(status)) {
    return cublasGetStatusName(status);
}
template <class T> const char *statusName(T status, long) { return status ? "failure" : "success"; }

inline bool reportLastError(const char *message, const char *file, int line) {
    cudaError_t error = cudaGetLastError();
    if (error == cudaSuccess) return false;
    fprintf(stderr, "%s(%d) : getLastCudaError() CUDA error : %s : (%d) %s.\n", file, line, message, (int)error,
            cudaGetErrorString(error));
    return true;
}

inline cudaDeviceProp properties(int device) {
    cudaDeviceProp result = {};
    cudaGetDeviceProperties(&result, device);
    return result;
}
} // namespace __curun_samples

/** For the status of the runtime or of any library. */
template <class T> const char *_cudaGetErrorEnum(T status) { return __curun_samples::statusName(status, 0); }

template <class T> void check(T status, const char *call, const char *file, int line) {
    if (!status) return;
    fprintf(stderr, "CUDA error at %s:%d code=%d(%s) \"%s\" \n", file, line, (int)status, _cudaGetErrorEnum(status),
            call);
    exit(EXIT_FAILURE);
}

inline void __printLastCudaError(const char *message, const char *file, int line) {
    __curun_samples::reportLastError(message, file, line);
}

inline void __getLastCudaError(const char *message, const char *file, int line) {
    if (__curun_samples::reportLastError(message, file, line)) exit(EXIT_FAILURE);
}

#define checkCudaErrors(...) check((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define getLastCudaError(message) __getLastCudaError(message, __FILE__, __LINE__)
#define printLastCudaError(message) __printLastCudaError(message, __FILE__, __LINE__)

/** Halves round away from zero. */
inline int ftoi(float value) { return (int)(value < 0 ? value - 0.5 : value + 0.5); }

/** The single-precision cores of one multiprocessor. */
inline int _ConvertSMVer2Cores(int major, int minor) {
    if (major == 3) return 192;
    return major == 7 || ((major == 6 || major == 8) && minor == 0) ? 64 : 128;
}

inline const char *_ConvertSMVer2ArchName(int major, int minor) {
    switch (major) {
    case 3: return "Kepler";
    case 5: return "Maxwell";
    case 6: return "Pascal";
    case 7: return minor == 5 ? "Turing" : minor == 2 ? "Xavier" : "Volta";
    case 8: return minor == 9 ? "Ada" : "Ampere";
    case 9: return "Hopper";
    default: return major > 9 ? "Blackwell" : "Graphics Device";
    }
}

/** Chooses a device, and returns its number; a negative one if there is no such device. */
inline int gpuDeviceInit(int device) {
    int count = 0;
    checkCudaErrors(cudaGetDeviceCount(&count));
    if (device < 0) device = 0;
    if (device >= count) {
        fprintf(stderr, "There is no CUDA device %d: this machine has %d.\n", device, count);
        return -device;
    }
    checkCudaErrors(cudaSetDevice(device));
    cudaDeviceProp found = __curun_samples::properties(device);
    printf("gpuDeviceInit() CUDA Device [%d]: \"%s\n", device, _ConvertSMVer2ArchName(found.major, found.minor));
    return device;
}

// curun has one device, and it is not an integrated one.
inline int gpuGetMaxGflopsDeviceId() { return 0; }
inline int findIntegratedGPU() { return -1; }

/** Chooses the device that `-device=N` names, or else the fastest. */
inline int findCudaDevice(int argc, const char **argv) {
    if (checkCmdLineFlag(argc, argv, "device")) {
        int wanted = getCmdLineArgumentInt(argc, argv, "device");
        if (wanted < 0 || gpuDeviceInit(wanted) < 0) exit(EXIT_FAILURE);
        return wanted;
    }
    int device = gpuGetMaxGflopsDeviceId();
    checkCudaErrors(cudaSetDevice(device));
    cudaDeviceProp found = __curun_samples::properties(device);
    printf("GPU Device %d: \"%s\" with compute capability %d.%d\n\n", device,
           _ConvertSMVer2ArchName(found.major, found.minor), found.major, found.minor);
    return device;
}

/** Whether the current device has at least this compute capability. */
inline bool checkCudaCapabilities(int major, int minor) {
    int device = 0;
    checkCudaErrors(cudaGetDevice(&device));
    cudaDeviceProp found = __curun_samples::properties(device);
    if (found.major < major || (found.major == major && found.minor < minor)) {
        printf("  No GPU device was found that can support CUDA compute capability %d.%d.\n", major, minor);
        return false;
    }
    printf("  Device %d: <%16s >, Compute SM %d.%d detected\n", device,
           _ConvertSMVer2ArchName(found.major, found.minor), found.major, found.minor);
    return true;
}
