// Copying vectors and matrices between the host and the device.
#include "context.h"

using namespace curun::blas;

// A vector is a matrix of one row. The stream is given only to an asynchronous copy.
static Status copy(int rows, int columns, int bytes, const void *from, int fromStep, void *to, int toStep,
                   const cudaStream_t *stream) {
    if (rows < 0 || columns < 0 || bytes <= 0 || fromStep <= 0 || toStep <= 0) return CUBLAS_STATUS_INVALID_VALUE;
    if (rows == 0 || columns == 0) return Success;
    size_t width = size_t(rows) * bytes, height = columns, fromPitch = size_t(fromStep) * bytes,
           toPitch = size_t(toStep) * bytes;
    if (height == 1 || (fromPitch == width && toPitch == width)) {
        fromPitch = toPitch = width *= height;
        height = 1;
    }
    cudaError_t error = stream
                            ? cudaMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, cudaMemcpyDefault, *stream)
                            : cudaMemcpy2D(to, toPitch, from, fromPitch, width, height, cudaMemcpyDefault);
    return error == cudaSuccess ? Success : CUBLAS_STATUS_MAPPING_ERROR;
}

#define CURUN_COPIES(verb)                                                                                             \
    Status cublas##verb##Vector(int n, int bytes, const void *x, int incx, void *y, int incy) {                        \
        return copy(1, n, bytes, x, incx, y, incy, nullptr);                                                           \
    }                                                                                                                  \
    Status cublas##verb##VectorAsync(int n, int bytes, const void *x, int incx, void *y, int incy,                     \
                                     cudaStream_t stream) {                                                            \
        return copy(1, n, bytes, x, incx, y, incy, &stream);                                                           \
    }                                                                                                                  \
    Status cublas##verb##Matrix(int rows, int columns, int bytes, const void *a, int lda, void *b, int ldb) {          \
        return copy(rows, columns, bytes, a, lda, b, ldb, nullptr);                                                    \
    }                                                                                                                  \
    Status cublas##verb##MatrixAsync(int rows, int columns, int bytes, const void *a, int lda, void *b, int ldb,       \
                                     cudaStream_t stream) {                                                            \
        return copy(rows, columns, bytes, a, lda, b, ldb, &stream);                                                    \
    }

CURUN_COPIES(Set)
CURUN_COPIES(Get)
