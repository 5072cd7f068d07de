// The driver API, over the runtime, whose errors have the same numbers.
#include <cuda.h>
#include <stdio.h>

struct CUctx_st {};

static CUctx_st onlyContext;

// A driver call's failure is not the runtime's last error.
static CUresult result(cudaError_t error) {
    if (error) cudaGetLastError();
    return (CUresult)error;
}

template <class T> static CUresult answer(T *place, T value) {
    if (!place) return CUDA_ERROR_INVALID_VALUE;
    *place = value;
    return CUDA_SUCCESS;
}

static CUresult checkDevice(CUdevice device) { return device == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE; }
static CUresult checkContext(CUcontext context) {
    return context == &onlyContext ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuInit(unsigned flags) { return flags == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE; }
CUresult cuDriverGetVersion(int *version) { return result(cudaDriverGetVersion(version)); }
CUresult cuGetErrorString(CUresult error, const char **text) {
    return answer(text, cudaGetErrorString((cudaError_t)error));
}

CUresult cuGetErrorName(CUresult error, const char **name) {
    switch (error) {
#define CURUN_CONSTANT(constant, value)                                                                                \
    case constant: return answer(name, #constant);
#include <curun/generated/driver_results.h>
    }
    answer<const char *>(name, nullptr);
    return CUDA_ERROR_INVALID_VALUE;
}

CUresult cuDeviceGetCount(int *count) { return result(cudaGetDeviceCount(count)); }
CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    if (CUresult error = checkDevice(ordinal)) return error;
    return answer(device, ordinal);
}

CUresult cuDeviceGetName(char *name, int capacity, CUdevice device) {
    cudaDeviceProp properties;
    if (!name || capacity <= 0) return CUDA_ERROR_INVALID_VALUE;
    if (CUresult error = result(cudaGetDeviceProperties(&properties, device))) return error;
    snprintf(name, capacity, "%s", properties.name);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    return result(cudaDeviceGetAttribute(value, (cudaDeviceAttr)attribute, device));
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device) {
    if (CUresult error = cuDeviceGetAttribute(major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device))
        return error;
    return cuDeviceGetAttribute(minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device) {
    if (CUresult error = checkDevice(device)) return error;
    return cuMemGetInfo(nullptr, bytes);
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    if (CUresult error = checkDevice(device)) return error;
    return cuCtxGetCurrent(context);
}
CUresult cuDevicePrimaryCtxRelease(CUdevice device) { return checkDevice(device); }
CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *, unsigned, CUdevice device) {
    return cuDevicePrimaryCtxRetain(context, device);
}
CUresult cuCtxDestroy(CUcontext context) {
    if (CUresult error = checkContext(context)) return error;
    return cuCtxSynchronize();
}
CUresult cuCtxGetCurrent(CUcontext *context) { return answer(context, &onlyContext); }
CUresult cuCtxSetCurrent(CUcontext context) { return context ? checkContext(context) : CUDA_SUCCESS; }
CUresult cuCtxGetDevice(CUdevice *device) { return result(cudaGetDevice(device)); }
CUresult cuCtxSynchronize() { return result(cudaDeviceSynchronize()); }

CUresult cuMemGetInfo(size_t *free, size_t *total) { return result(cudaMemGetInfo(free, total)); }

CUresult cuMemAlloc(CUdeviceptr *pointer, size_t bytes) {
    void *start;
    if (CUresult error = result(cudaMalloc(&start, bytes))) return error;
    return answer<CUdeviceptr>(pointer, (size_t)start);
}

CUresult cuMemAllocManaged(CUdeviceptr *pointer, size_t bytes, unsigned flags) {
    void *start;
    if (CUresult error = result(cudaMallocManaged(&start, bytes, flags))) return error;
    return answer<CUdeviceptr>(pointer, (size_t)start);
}

CUresult cuMemAllocHost(void **pointer, size_t bytes) { return result(cudaMallocHost(pointer, bytes)); }
CUresult cuMemFree(CUdeviceptr pointer) { return result(cudaFree((void *)pointer)); }
CUresult cuMemFreeHost(void *pointer) { return result(cudaFreeHost(pointer)); }

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
    return result(cudaMemcpy((void *)to, (void *)from, bytes, cudaMemcpyDefault));
}
CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes) {
    return result(cudaMemcpy((void *)to, from, bytes, cudaMemcpyHostToDevice));
}
CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes) {
    return result(cudaMemcpy(to, (void *)from, bytes, cudaMemcpyDeviceToHost));
}
CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
    return result(cudaMemcpy((void *)to, (void *)from, bytes, cudaMemcpyDeviceToDevice));
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream) {
    return result(cudaMemcpyAsync((void *)to, from, bytes, cudaMemcpyHostToDevice, stream));
}
CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream) {
    return result(cudaMemcpyAsync(to, (void *)from, bytes, cudaMemcpyDeviceToHost, stream));
}
CUresult cuMemsetD8(CUdeviceptr pointer, unsigned char byte, size_t bytes) {
    return result(cudaMemset((void *)pointer, byte, bytes));
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) { return result(cudaStreamCreateWithFlags(stream, flags)); }
CUresult cuStreamSynchronize(CUstream stream) { return result(cudaStreamSynchronize(stream)); }
CUresult cuStreamDestroy(CUstream stream) { return result(cudaStreamDestroy(stream)); }
CUresult cuEventCreate(CUevent *event, unsigned flags) { return result(cudaEventCreateWithFlags(event, flags)); }
CUresult cuEventRecord(CUevent event, CUstream stream) { return result(cudaEventRecord(event, stream)); }
CUresult cuEventSynchronize(CUevent event) { return result(cudaEventSynchronize(event)); }
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    return result(cudaEventElapsedTime(milliseconds, start, end));
}
CUresult cuEventDestroy(CUevent event) { return result(cudaEventDestroy(event)); }
