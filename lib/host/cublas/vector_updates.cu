// Level 1 routines that change vectors element by element.
#include "context.h"

namespace curun::blas {
enum class Change { Axpy, Scale, Copy, Swap, Rotate, Transform };

template <class T> struct Update {
    Change change;
    int n;
    T *x;
    int incx;
    T *y;
    int incy;
    Scalar<T> factors[4] = {0, 0, 0, 0};
};

template <class T> __global__ void updateVectors(Update<T> job) {
    int i = globalThread();
    if (i >= job.n) return;
    T a = job.factors[0].get();
    if (job.change <= Change::Copy) {
        withSteps(job.incx, job.incy, [&](int incx, int incy) {
            T x = job.x[i * incx], &y = job.y[i * incy];
            if (job.change == Change::Axpy && a != T{}) y = a * x + y;
            if (job.change != Change::Axpy) y = job.change == Change::Scale ? a * x : x;
        });
    } else {
        T &x = job.x[i * job.incx], &y = job.y[i * job.incy];
        T oldX = x, oldY = y, b = job.factors[1].get();
        if (job.change == Change::Swap)
            x = oldY, y = oldX;
        else if (job.change == Change::Rotate)
            x = a * oldX + b * oldY, y = a * oldY - conjugate(b) * oldX;
        else
            x = a * oldX + job.factors[2].value * oldY, y = b * oldX + job.factors[3].value * oldY;
    }
}

template <class T> Status update(Handle handle, Update<T> job) {
    if (job.n <= 0) return Success;
    job.x = firstElement(job.x, job.n, job.incx);
    job.y = firstElement(job.y, job.n, job.incy);
    return run(handle, updateVectors<T>, groupsOf(BlockSize, job.n), BlockSize, job);
}

template <class T> Status axpy(Handle handle, int n, const T *alpha, const T *x, int incx, T *y, int incy) {
    return update<T>(handle, {Change::Axpy, n, (T *)x, incx, y, incy, {{handle, alpha}, 0, 0, 0}});
}

template <class T, class Factor> Status scal(Handle handle, int n, const Factor *alpha, T *x, int incx) {
    return incx <= 0 ? Success : update<T>(handle, {Change::Scale, n, x, incx, x, incx, {{handle, alpha}, 0, 0, 0}});
}

template <class T> Status copy(Handle handle, int n, const T *x, int incx, T *y, int incy) {
    return update<T>(handle, {Change::Copy, n, (T *)x, incx, y, incy});
}

template <class T> Status swap(Handle handle, int n, T *x, int incx, T *y, int incy) {
    return update<T>(handle, {Change::Swap, n, x, incx, y, incy});
}

template <class T, class Sine>
Status rot(Handle handle, int n, T *x, int incx, T *y, int incy, const Real<T> *c, const Sine *s) {
    return update<T>(handle, {Change::Rotate, n, x, incx, y, incy, {{handle, c}, {handle, s}, 0, 0}});
}

// Copies a few numbers to or from where the pointer mode says they are.
template <class T> void transfer(Handle handle, T *to, const T *from, int count = 1) {
    if (handle->pointerMode == CUBLAS_POINTER_MODE_HOST) return (void)memcpy(to, from, count * sizeof(T));
    cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, handle->stream);
    cudaStreamSynchronize(handle->stream);
}

// The flag says which of the matrix's entries are implied.
template <class T> Status rotm(Handle handle, int n, T *x, int incx, T *y, int incy, const T *parameters) {
    T given[5];
    transfer(handle, given, parameters, 5);
    auto [flag, h11, h21, h12, h22] = given;
    if (flag == -2) return Success;
    if (flag == 0) h11 = h22 = 1;
    if (flag > 0) h21 = -1, h12 = 1;
    return update<T>(handle, {Change::Transform, n, x, incx, y, incy, {h11, h21, h12, h22}});
}

template <class T> Status rotg(Handle handle, T *first, T *second, Real<T> *cosine, T *sine) {
    T a, b;
    transfer(handle, &a, first);
    transfer(handle, &b, second);
    Real<T> sizeA = hypot(realPart(a), imaginaryPart(a)), sizeB = hypot(realPart(b), imaginaryPart(b));
    Real<T> length = hypot(sizeA, sizeB), c = 1;
    T r{}, s{};
    if constexpr (Complex<T>) {
        c = sizeA == 0 ? 0 : sizeA / length;
        T phase = a / fromParts<T>(sizeA);
        s = sizeA == 0 ? fromParts<T>(1) : phase * conjugate(b) / fromParts<T>(length);
        r = sizeA == 0 ? b : phase * fromParts<T>(length);
    } else if (length != 0) {
        r = copysign(length, sizeA > sizeB ? a : b);
        c = a / r, s = b / r;
        b = sizeA > sizeB ? s : c != 0 ? 1 / c : 1;
    }
    transfer(handle, first, &r);
    transfer(handle, second, &b);
    transfer(handle, cosine, &c);
    transfer(handle, sine, &s);
    return Success;
}
} // namespace curun::blas

using namespace curun::blas;

#define CURUN_ROUTINES(P, T)                                                                                           \
    CURUN_ROUTINE(P##axpy, axpy)                                                                                       \
    CURUN_ROUTINE(P##scal, scal)                                                                                       \
    CURUN_ROUTINE(P##copy, copy)                                                                                       \
    CURUN_ROUTINE(P##swap, swap)                                                                                       \
    CURUN_ROUTINE(P##rot, rot)                                                                                         \
    CURUN_ROUTINE(P##rotg, rotg)

CURUN_FOR_ALL_TYPES(CURUN_ROUTINES)
CURUN_ROUTINE(Csscal, scal)
CURUN_ROUTINE(Zdscal, scal)
CURUN_ROUTINE(Csrot, rot)
CURUN_ROUTINE(Zdrot, rot)
CURUN_ROUTINE(Srotm, rotm)
CURUN_ROUTINE(Drotm, rotm)
