// The steps of a transform. Each is a job of `threads` independent parts.
#pragma once

#include "plan.h"

namespace curun::fft {
template <class Job> __global__ void runStep(Job job) {
    if (globalThread() < job.threads) job(globalThread());
}

// What the program's array holds: everything, real numbers, or the half of a spectrum that the rest mirrors.
enum class Form { Complex, Real, Half };

// Between the program's array and the dense one. The inverse transform is the forward one between two conjugations.
template <class T> struct Exchange {
    unsigned threads, lengths[MostRank];
    Steps steps;
    Form form;
    bool isInbound, conjugates;
    void *array;
    T *dense;

    __device__ CURUN_INLINE void operator()(unsigned i) const {
        unsigned at[MostRank], rest = i;
#pragma unroll
        for (int axis = MostRank - 1; axis >= 0; axis--) at[axis] = rest % lengths[axis], rest /= lengths[axis];
        bool isMirrored = form == Form::Half && at[MostRank - 1] > lengths[MostRank - 1] / 2;
        unsigned offset = rest * steps.toNextInBatch;
#pragma unroll
        for (int axis = 0; axis < MostRank; axis++)
            offset += (isMirrored && at[axis] ? lengths[axis] - at[axis] : at[axis]) * steps.alongAxis[axis];
        Real<T> *reals = (Real<T> *)array;
        if (isInbound)
            dense[i] = form == Form::Real ? fromParts<T>(reals[offset])
                                          : conjugate(((T *)array)[offset], conjugates != isMirrored);
        else if (form == Form::Real)
            reals[offset] = dense[i].x;
        else if (!isMirrored)
            ((T *)array)[offset] = conjugate(dense[i], conjugates);
    }
};

// e^(-2 pi i k / n), or the chirp e^(-pi i k^2 / n), or that chirp's conjugate wrapped round both ends of the table.
enum class Series { Roots, Chirp, Filter };

template <class T> struct Table {
    unsigned threads, n;
    Series series;
    T *values;

    __device__ CURUN_INLINE void operator()(unsigned i) const {
        unsigned long long k = series == Series::Filter ? min(i, threads - i) : i;
        double halfTurns = double(series == Series::Roots ? 2 * k : k * k % (2 * n)) / n;
        values[i] = k < n ? conjugate(fromParts<T>(cospi(halfTurns), sinpi(halfTurns)), series != Series::Filter) : T{};
    }
};

// One of Stockham's passes, which joins transforms of length `span` into ones `radix` times as long. Successive
// elements of a transform are `stride` apart.
template <class T> struct Pass {
    unsigned threads, n, stride, span, radix;
    const T *roots, *from;
    T *to;
};

// A thread for each result.
template <class T> struct AnyRadix : Pass<T> {
    __device__ CURUN_INLINE void operator()(unsigned i) const {
        auto [threads, n, stride, span, radix, roots, from, to] = (const Pass<T> &)*this;
        unsigned position = i / stride % n, joined = span * radix, turn = position % joined * (n / joined);
        const T *term = from + i + (position / joined * span + position % span - position) * stride;
        T sum = *term;
#pragma nounroll
        for (unsigned t = 1, angle = turn; t < radix; t++, angle += angle + turn < n ? turn : turn - n)
            sum = sum + term[t * (n / radix * stride)] * roots[angle];
        to[i] = sum;
    }
};

// A thread for each butterfly. These passes come first, so `span` is a power of two.
template <class T> struct RadixFour : Pass<T> {
    __device__ CURUN_INLINE void operator()(unsigned i) const {
        auto [threads, n, stride, span, radix, roots, from, to] = (const Pass<T> &)*this;
        unsigned quarter = n / 4 * stride, within = i % quarter, start = 4 * (i - within);
        unsigned position = within / stride, k = position & (span - 1), turn = k * (n / 4 / span);
        const T *in = from + start + within;
        T a = in[0], b = in[quarter] * roots[turn], c = in[2 * quarter] * roots[2 * turn],
          d = in[3 * quarter] * roots[3 * turn];
        T odd = b - d, turned = {odd.y, -odd.x}, *out = to + start + within + 3 * (position - k) * stride;
        out[0] = (a + c) + (b + d);
        out[span * stride] = (a - c) + turned;
        out[2 * span * stride] = (a + c) - (b + d);
        out[3 * span * stride] = (a - c) - turned;
    }
};

// Multiplies by a table along an axis, while cutting the axis short or padding it with zeros.
template <class T> struct Modulation {
    unsigned threads, fromLength, toLength, stride;
    bool conjugatesInput, conjugatesResult;
    Real<T> scale;
    const T *factors, *from;
    T *to;

    __device__ CURUN_INLINE void operator()(unsigned i) const {
        unsigned position = i / stride % toLength, line = i / stride / toLength;
        T value{};
        if (position < fromLength)
            value = conjugate(from[i + line * (fromLength - toLength) * stride], conjugatesInput) * factors[position];
        to[i] = conjugate(T{value.x * scale, value.y * scale}, conjugatesResult);
    }
};
} // namespace curun::fft
