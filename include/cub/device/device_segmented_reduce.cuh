// A reduction of each segment of an array.
#pragma once

#include <cub/device/device_reduce.cuh>

namespace cub {
namespace detail {
// Stores finish(begin, total) for a segment that has items, and `empty` for one that has none.
template <class Total, class Load, class Operator, class Finish, class Out, class Empty> struct ReduceSegment {
    Load load;
    Operator combine;
    Finish finish;
    Out out;
    Empty empty;

    __device__ void operator()(size_t segment, size_t begin, size_t end, size_t lane) {
        if (begin == end) {
            if (lane == 0) out[segment] = empty;
            return;
        }
        Total total = load(lesser(begin + lane, end - 1));
        for (size_t i = begin + lane + 32; i < end; i += 32) total = combine(total, Total(load(i)));
        total = Lanes<32>().reduce(total, combine, lesser(end - begin, 32));
        if (lane == 0) out[segment] = finish(begin, total);
    }
};

template <class Total, class Out, class Begins, class Ends, class Load, class Operator, class Finish, class Empty>
cudaError_t reduceSegments(CURUN_STORAGE, Out out, long long segments, Begins begins, Ends ends, cudaStream_t stream,
                           Load load, Operator combine, Finish finish, Empty empty) {
    ReduceSegment<Total, Load, Operator, Finish, Indexed<Out>, Empty> body{load, combine, finish, indexed(out), empty};
    return dispatch(storage, bytes, stream,
                    [&](Executor executor) { forEachSegment(executor, checkedCount(segments), begins, ends, body); });
}
} // namespace detail

struct DeviceSegmentedReduce {
    template <class In, class Out, class Begins, class Ends, class Operator, class T>
    static cudaError_t Reduce(CURUN_STORAGE, In input, Out out, long long segments, Begins begins, Ends ends,
                              Operator combine, T initial, cudaStream_t stream = 0) {
        using Total = detail::ResultOf<Operator, T &, detail::ValueOf<In> &>;
        auto in = detail::indexed(input);
        return detail::reduceSegments<Total>(
            storage, bytes, out, segments, begins, ends, stream, [=](size_t i) -> Total { return in[i]; }, combine,
            [=](size_t, Total total) mutable -> Total { return combine(initial, total); }, initial);
    }

#define CURUN_SEGMENTED(Name)                                                                                          \
    template <class In, class Out, class Begins, class Ends>                                                           \
    static cudaError_t Name(CURUN_STORAGE, In in, Out out, long long segments, Begins begins, Ends ends,               \
                            cudaStream_t stream = 0)
#define CURUN_EXTREMUM(Name, functor, worst)                                                                           \
    CURUN_SEGMENTED(Name) {                                                                                            \
        return Reduce(storage, bytes, in, out, segments, begins, ends, ::cuda::functor<>(),                            \
                      detail::Limits<In>::worst(), stream);                                                            \
    }                                                                                                                  \
    CURUN_SEGMENTED(Arg##Name) {                                                                                       \
        using Pair = KeyValuePair<int, detail::ValueOf<In>>;                                                           \
        using Result = detail::ValueOf<Out>;                                                                           \
        return detail::reduceSegments<Pair>(                                                                           \
            storage, bytes, out, segments, begins, ends, stream, detail::WithIndices<In>{detail::indexed(in)},         \
            cub::Arg##Name(), [](size_t begin, Pair best) { return Result(best.key - begin, best.value); },            \
            Result(1, detail::Limits<In>::worst()));                                                                   \
    }

    CURUN_SEGMENTED(Sum) {
        return Reduce(storage, bytes, in, out, segments, begins, ends, detail::Plus(),
                      detail::OutputOr<Out, detail::ValueOf<In>>(), stream);
    }
    CURUN_EXTREMUM(Min, minimum, max)
    CURUN_EXTREMUM(Max, maximum, lowest)
#undef CURUN_EXTREMUM
#undef CURUN_SEGMENTED
};
} // namespace cub
