// Reductions of a whole array, and of its runs of equal keys.
#pragma once

#include <curun/cub/dispatch.h>
#include <curun/parallel/scan.h>

namespace cub {
namespace detail {
template <class In> struct WithIndices {
    Indexed<In> in;
    __host__ __device__ KeyValuePair<int, ValueOf<In>> operator()(size_t i) const { return {int(i), in[i]}; }
};

template <class In> using Limits = std::numeric_limits<ValueOf<In>>;
} // namespace detail

struct DeviceReduce {
    template <class In, class Out, class Count, class Operator, class Function, class T>
    static cudaError_t TransformReduce(CURUN_STORAGE, In input, Out output, Count n, Operator combine,
                                       Function function, T initial, cudaStream_t stream = 0) {
        using Total = detail::ResultOf<Operator, T &, detail::ResultOf<Function, detail::ValueOf<In> &> &>;
        auto in = detail::indexed(input);
        auto out = detail::indexed(output);
        size_t count = detail::checkedCount(n);
        auto load = [=](size_t i) mutable -> Total { return function(in[i]); };
        auto finish = [=](Total total) mutable { out[0] = combine(initial, total); };
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            if (count == 0)
                detail::storeOne(executor, out, initial);
            else
                detail::reduceIndices<Total>(executor, count, load, combine, finish);
        });
    }

    template <class In, class Out, class Count, class Operator, class T>
    static cudaError_t Reduce(CURUN_STORAGE, In in, Out out, Count count, Operator combine, T initial,
                              cudaStream_t stream = 0) {
        return TransformReduce(storage, bytes, in, out, count, combine, ::cuda::std::identity(), initial, stream);
    }

    template <class In, class Out, class Count>
    static cudaError_t Sum(CURUN_STORAGE, In in, Out out, Count count, cudaStream_t stream = 0) {
        return Reduce(storage, bytes, in, out, count, detail::Plus(), detail::OutputOr<Out, detail::ValueOf<In>>(),
                      stream);
    }

#define CURUN_EXTREMUM(Name, functor, worst)                                                                           \
    template <class In, class Out, class Count>                                                                        \
    static cudaError_t Name(CURUN_STORAGE, In in, Out out, Count count, cudaStream_t stream = 0) {                     \
        return Reduce(storage, bytes, in, out, count, ::cuda::functor<>(), detail::Limits<In>::worst(), stream);       \
    }                                                                                                                  \
    template <class In, class Out>                                                                                     \
    static cudaError_t Arg##Name(CURUN_STORAGE, In in, Out output, int count, cudaStream_t stream = 0) {               \
        auto out = detail::indexed(output);                                                                            \
        return locate(storage, bytes, in, count, cub::Arg##Name(), detail::Limits<In>::worst(), stream,                \
                      [=](int index, detail::ValueOf<In> value) { out[0] = detail::ValueOf<Out>(index, value); });     \
    }                                                                                                                  \
    template <class In, class Out, class IndexOut, detail::EnableIf<!std::is_integral<IndexOut>::value> = 0>           \
    static cudaError_t Arg##Name(CURUN_STORAGE, In in, Out out, IndexOut indexOut, long long count,                    \
                                 cudaStream_t stream = 0) {                                                            \
        return locate(storage, bytes, in, count, cub::Arg##Name(), detail::Limits<In>::worst(), stream,                \
                      [=](int index, detail::ValueOf<In> value) { *(out + 0) = value, *(indexOut + 0) = index; });     \
    }
    CURUN_EXTREMUM(Min, minimum, max)
    CURUN_EXTREMUM(Max, maximum, lowest)
#undef CURUN_EXTREMUM

    template <class Keys, class KeysOut, class In, class Out, class Runs, class Operator, class Count>
    static cudaError_t ReduceByKey(CURUN_STORAGE, Keys keyInput, KeysOut keyOutput, In input, Out output, Runs runs,
                                   Operator combine, Count n, cudaStream_t stream = 0) {
        using Total = detail::ResultOf<Operator, detail::ValueOf<In> &, detail::ValueOf<In> &>;
        auto keys = detail::indexed(keyInput);
        auto keysOut = detail::indexed(keyOutput);
        auto in = detail::indexed(input);
        auto out = detail::indexed(output);
        size_t count = detail::checkedCount(n);
        auto load = [=](size_t i) -> Total { return in[i]; };
        auto emit = [=](size_t run, size_t start, const Total &total) { keysOut[run] = keys[start], out[run] = total; };
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            if (count == 0) detail::storeOne(executor, detail::indexed(runs), 0);
            detail::reduceRuns<Total>(executor, count, detail::startsRun(keys, detail::Equal()), load, combine, emit,
                                      detail::indexed(runs));
        });
    }

private:
    template <class In, class Choose, class T, class Report>
    static cudaError_t locate(CURUN_STORAGE, In input, long long n, Choose choose, T worst, cudaStream_t stream,
                              Report report) {
        using Pair = KeyValuePair<int, T>;
        size_t count = detail::checkedCount(n);
        detail::WithIndices<In> pairs{detail::indexed(input)};
        // CUB's answer for no items has the index 1.
        auto load = [=](size_t i) { return count ? pairs(i) : Pair(1, worst); };
        auto finish = [=](const Pair &best) { report(best.key, best.value); };
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            detail::reduceIndices<Pair>(executor, count ? count : 1, load, choose, finish);
        });
    }
};
} // namespace cub
