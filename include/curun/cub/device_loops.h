// The device-wide algorithms that treat each item by itself.
#pragma once

#include <cuda/std/tuple>
#include <curun/cub/dispatch.h>

namespace cub {
// These need no storage, but each can be called with some too.
#define CURUN_WITH_STORAGE(Name)                                                                                       \
    template <class... Arguments> static cudaError_t Name(CURUN_STORAGE, Arguments... arguments) {                     \
        return storage ? Name(arguments...) : (bytes = 1, cudaSuccess);                                                \
    }

struct DeviceFor {
    template <class Count, class Function, detail::EnableIf<std::is_integral<Count>::value> = 0>
    static cudaError_t Bulk(Count n, Function function, cudaStream_t stream = 0) {
        size_t count = detail::checkedCount(n);
        auto call = [=](size_t i) mutable { function(Count(i)); };
        detail::EachIndex<decltype(call)> body{count, call};
        return count ? detail::launchBlocks(detail::groupsOf(detail::blockThreads, count), body, stream) : cudaSuccess;
    }
    template <class In, class Function>
    static cudaError_t ForEachN(In input, long long count, Function function, cudaStream_t stream = 0) {
        auto in = detail::indexed(input);
        return Bulk(detail::checkedCount(count), [=](size_t i) mutable { function(in[i]); }, stream);
    }
    template <class In, class Function>
    static cudaError_t ForEach(In first, In last, Function function, cudaStream_t stream = 0) {
        return ForEachN(first, last - first, function, stream);
    }
    CURUN_WITH_STORAGE(Bulk)
    CURUN_WITH_STORAGE(ForEachN)
    CURUN_WITH_STORAGE(ForEach)
};

struct DeviceTransform {
    template <class... In, class Out, class Function>
    static cudaError_t Transform(::cuda::std::tuple<In...> inputs, Out out, long long count, Function function,
                                 cudaStream_t stream = 0) {
        return transform(inputs, detail::IndicesBelow<sizeof...(In)>(), detail::indexed(out), count, function, stream);
    }
    template <class In, class Out, class Function>
    static cudaError_t Transform(In in, Out out, long long count, Function function, cudaStream_t stream = 0) {
        return Transform(::cuda::std::make_tuple(in), out, count, function, stream);
    }
    CURUN_WITH_STORAGE(Transform)

private:
    template <class Inputs, size_t... Index, class Out, class Function>
    static cudaError_t transform(Inputs inputs, detail::Indices<Index...>, Out out, long long count, Function function,
                                 cudaStream_t stream) {
        auto call = [=](size_t i) mutable {
            out[i] = function(detail::indexed(::cuda::std::get<Index>(inputs))[i]...);
        };
        return DeviceFor::Bulk(detail::checkedCount(count), call, stream);
    }
};
#undef CURUN_WITH_STORAGE

class DeviceAdjacentDifference {
    // `step` leads from an item to the one that is subtracted from it.
    template <class In, class Out, class Subtract>
    static cudaError_t run(CURUN_STORAGE, In input, Out output, long long n, Subtract subtract, int step,
                           cudaStream_t stream) {
        size_t count = detail::checkedCount(n);
        auto out = detail::indexed(output);
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            detail::Temporary<detail::ValueOf<In>, detail::Executor> original(executor, count, detail::indexed(input));
            auto in = original.items;
            detail::forEachIndex(executor, count, [=](size_t i) mutable {
                if (i + step < count)
                    out[i] = subtract(in[i], in[i + step]);
                else
                    out[i] = in[i];
            });
        });
    }

public:
#define CURUN_SUBTRACT(Name, step)                                                                                     \
    template <class In, class Out, class Subtract = ::cuda::std::minus<>>                                              \
    static cudaError_t Name##Copy(CURUN_STORAGE, In in, Out out, long long count, Subtract subtract = {},              \
                                  cudaStream_t stream = 0) {                                                           \
        return run(storage, bytes, in, out, count, subtract, step, stream);                                            \
    }                                                                                                                  \
    template <class Items, class Subtract = ::cuda::std::minus<>>                                                      \
    static cudaError_t Name(CURUN_STORAGE, Items items, long long count, Subtract subtract = {},                       \
                            cudaStream_t stream = 0) {                                                                 \
        return run(storage, bytes, items, items, count, subtract, step, stream);                                       \
    }
    CURUN_SUBTRACT(SubtractLeft, -1)
    CURUN_SUBTRACT(SubtractRight, 1)
#undef CURUN_SUBTRACT
};
} // namespace cub
