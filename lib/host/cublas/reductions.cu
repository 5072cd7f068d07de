// Level 1 routines that reduce vectors to one number. They work in double precision, in a fixed order.
#include "context.h"

namespace curun::blas {
enum class Measure { Dot, ConjugateDot, AbsoluteSum, Norm, Largest, Smallest };

// A sum's real and imaginary parts; a norm's squares of ordinary, huge and tiny numbers; or a score and its position.
struct Partial {
    double a, b, c;
};

// Squares of numbers beyond this, or below its inverse, are summed at another scale.
constexpr double Huge = 0x1p500, Rescale = 0x1p600;
constexpr unsigned MostWarps = 256, LeastPerWarp = 4096;

CURUN_SHARED bool isSearch(Measure measure) { return measure >= Measure::Largest; }

CURUN_DEVICE Partial nothing(Measure measure) { return isSearch(measure) ? Partial{-INFINITY, INFINITY} : Partial{}; }

CURUN_DEVICE Partial combine(Measure measure, Partial p, Partial q) {
    if (!isSearch(measure)) return {p.a + q.a, p.b + q.b, p.c + q.c};
    bool isBetter = (q.a > p.a) | ((q.a == p.a) & (q.b < p.b));
    return {isBetter ? q.a : p.a, isBetter ? q.b : p.b};
}

CURUN_DEVICE Partial acrossWarp(Measure measure, Partial p) {
#pragma nounroll
    for (int distance = WarpSize / 2; distance; distance /= 2) {
        auto other = [&](double part) { return __shfl_xor_sync(~0u, part, distance); };
        p = combine(measure, p, {other(p.a), other(p.b), other(p.c)});
    }
    return p;
}

CURUN_DEVICE Partial squareOf(double x) {
    bool isHuge = fabs(x) > Huge, isTiny = fabs(x) < 1 / Huge;
    double scaled = x * (isHuge ? 1 / Rescale : isTiny ? Rescale : 1), square = scaled * scaled;
    return {isHuge | isTiny ? 0 : square, isHuge ? square : 0, isTiny ? square : 0};
}

CURUN_DEVICE double normOf(Partial p) {
    if (p.b > 0) return sqrt(p.b + p.a / Rescale / Rescale) * Rescale;
    return p.a == 0 ? sqrt(p.c) / Rescale : sqrt(p.a + p.c / Rescale / Rescale);
}

template <class T> struct Vectors {
    Measure measure;
    int n;
    const T *x;
    int incx;
    const T *y;
    int incy;
    Partial *partials;
};

template <class T> __global__ void reduceStretches(Vectors<T> job) {
    Measure measure = job.measure;
    unsigned length = groupsOf(WarpSize * gridDim.x, job.n) * WarpSize, end = min(job.n, (blockIdx.x + 1) * length);
    Partial total = nothing(measure);
#pragma nounroll
    for (unsigned start = blockIdx.x * length; start < end; start += WarpSize) {
        int i = start + threadIdx.x;
        if (i >= end) continue;
        T x, y{};
        withSteps(job.incx, job.incy, [&](int incx, int incy) {
            x = conjugate(job.x[i * incx], measure == Measure::ConjugateDot);
            if (measure <= Measure::ConjugateDot) y = job.y[i * incy];
        });
        double re = realPart(x), im = imaginaryPart(x), size = Real<T>(fabs(re) + fabs(im));
        if (measure <= Measure::ConjugateDot) {
            total.a += re * realPart(y);
            if (Complex<T>) total.a -= im * imaginaryPart(y), total.b += re * imaginaryPart(y) + im * realPart(y);
        } else if (measure == Measure::AbsoluteSum) {
            total.a += size;
        } else if (measure == Measure::Norm && sizeof(Real<T>) == sizeof(float)) {
            total.a += re * re + im * im;
        } else if (measure == Measure::Norm) {
            total = combine(Measure::Norm, combine(Measure::Norm, total, squareOf(re)), squareOf(im));
        } else {
            total = combine(Measure::Largest, total, {measure == Measure::Largest ? size : -size, i + 1.0});
        }
    }
    total = acrossWarp(measure, total);
    if (threadIdx.x == 0) job.partials[blockIdx.x] = total;
}

struct Finish {
    Measure measure;
    unsigned count;
    const Partial *partials;
    void *result;
    bool isDouble, isComplex;
};

static __global__ void finishReduction(Finish job) {
    Partial total = nothing(job.measure);
#pragma nounroll
    for (unsigned i = threadIdx.x; i < job.count; i += WarpSize) total = combine(job.measure, total, job.partials[i]);
    total = acrossWarp(job.measure, total);
    if (threadIdx.x > job.isComplex) return;
    double part = job.measure == Measure::Norm ? normOf(total) : threadIdx.x ? total.b : total.a;
    if (isSearch(job.measure))
        *(int *)job.result = total.b < INFINITY ? int(total.b) : job.count > 0;
    else if (job.isDouble)
        ((double *)job.result)[threadIdx.x] = part;
    else
        ((float *)job.result)[threadIdx.x] = part;
}

template <class T, class Result> Status reduce(Handle handle, Vectors<T> job, Result *result) {
    if (!result) return CUBLAS_STATUS_INVALID_VALUE;
    unsigned warps = job.n <= 0 ? 0 : min(MostWarps, unsigned(groupsOf(LeastPerWarp, job.n)));
    job.partials = handle->scratch.reserve<Partial>(MostWarps + 1);
    if (!job.partials) return CUBLAS_STATUS_ALLOC_FAILED;
    void *onDevice = handle->pointerMode == CUBLAS_POINTER_MODE_DEVICE ? (void *)result : job.partials + MostWarps;
    CURUN_TRY(run(handle, reduceStretches<T>, warps, WarpSize, job));
    CURUN_TRY(run(handle, finishReduction, 1, WarpSize,
                  {job.measure, warps, job.partials, onDevice, sizeof(Real<T>) == sizeof(double), Complex<Result>}));
    if (onDevice == result) return Success;
    Result value;
    if (cudaMemcpyAsync(&value, onDevice, sizeof value, cudaMemcpyDeviceToHost, handle->stream) ||
        cudaStreamSynchronize(handle->stream))
        return CUBLAS_STATUS_EXECUTION_FAILED;
    *result = value;
    return Success;
}

template <Measure measure, class T>
Status ofTwo(Handle handle, int n, const T *x, int incx, const T *y, int incy, T *result) {
    return reduce<T>(handle, {measure, n, firstElement(x, n, incx), incx, firstElement(y, n, incy), incy}, result);
}

template <Measure measure, class T, class Result>
Status ofOne(Handle handle, int n, const T *x, int incx, Result *result) {
    return reduce<T>(handle, {measure, incx > 0 ? n : 0, x, incx, nullptr, 1}, result);
}
} // namespace curun::blas

using namespace curun::blas;

#define CURUN_ROUTINES(p, RP)                                                                                          \
    CURUN_ROUTINE(I##p##amax, ofOne<Measure::Largest>)                                                                 \
    CURUN_ROUTINE(I##p##amin, ofOne<Measure::Smallest>)                                                                \
    CURUN_ROUTINE(RP##asum, ofOne<Measure::AbsoluteSum>)                                                               \
    CURUN_ROUTINE(RP##nrm2, ofOne<Measure::Norm>)

CURUN_ROUTINES(s, S)
CURUN_ROUTINES(d, D)
CURUN_ROUTINES(c, Sc)
CURUN_ROUTINES(z, Dz)
CURUN_ROUTINE(Sdot, ofTwo<Measure::Dot>)
CURUN_ROUTINE(Ddot, ofTwo<Measure::Dot>)
CURUN_ROUTINE(Cdotu, ofTwo<Measure::Dot>)
CURUN_ROUTINE(Zdotu, ofTwo<Measure::Dot>)
CURUN_ROUTINE(Cdotc, ofTwo<Measure::ConjugateDot>)
CURUN_ROUTINE(Zdotc, ofTwo<Measure::ConjugateDot>)
