// Prefix scans of a whole array, and of its runs of equal keys. Those with one array work in place.
#pragma once

#include <curun/cub/dispatch.h>
#include <curun/parallel/scan.h>

namespace cub {
class DeviceScan {
    template <class Operator, class T, class In> using Total = detail::ResultOf<Operator, T &, detail::ValueOf<In> &>;
    template <class Count> using IfCount = detail::EnableIf<std::is_convertible<Count, size_t>::value>;

    template <bool Inclusive, class In, class Out, class Operator, class T, class Count>
    static cudaError_t scanFrom(CURUN_STORAGE, In in, Out out, Operator combine, T initial, Count count,
                                cudaStream_t stream) {
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            detail::scanFrom<Inclusive, Total<Operator, T, In>>(
                executor, detail::checkedCount(count), detail::indexed(in), detail::indexed(out), initial, combine);
        });
    }

public:
    template <class In, class Out, class Operator, class Count, IfCount<Count> = 0>
    static cudaError_t InclusiveScan(CURUN_STORAGE, In in, Out out, Operator combine, Count count,
                                     cudaStream_t stream = 0) {
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            detail::scanInclusively<Total<Operator, detail::ValueOf<In>, In>>(
                executor, detail::checkedCount(count), detail::indexed(in), detail::indexed(out), combine);
        });
    }
    template <class Items, class Operator, class Count, IfCount<Count> = 0>
    static cudaError_t InclusiveScan(CURUN_STORAGE, Items items, Operator combine, Count count,
                                     cudaStream_t stream = 0) {
        return InclusiveScan(storage, bytes, items, items, combine, count, stream);
    }
    template <class In, class Out, class Operator, class T, class Count>
    static cudaError_t InclusiveScanInit(CURUN_STORAGE, In in, Out out, Operator combine, T initial, Count count,
                                         cudaStream_t stream = 0) {
        return scanFrom<true>(storage, bytes, in, out, combine, initial, count, stream);
    }

    template <class In, class Out, class Operator, class T, class Count, IfCount<Count> = 0>
    static cudaError_t ExclusiveScan(CURUN_STORAGE, In in, Out out, Operator combine, T initial, Count count,
                                     cudaStream_t stream = 0) {
        return scanFrom<false>(storage, bytes, in, out, combine, initial, count, stream);
    }
    template <class Items, class Operator, class T, class Count, IfCount<Count> = 0>
    static cudaError_t ExclusiveScan(CURUN_STORAGE, Items items, Operator combine, T initial, Count count,
                                     cudaStream_t stream = 0) {
        return scanFrom<false>(storage, bytes, items, items, combine, initial, count, stream);
    }

    template <class In, class Out, class Count, IfCount<Count> = 0>
    static cudaError_t InclusiveSum(CURUN_STORAGE, In in, Out out, Count count, cudaStream_t stream = 0) {
        return InclusiveScan(storage, bytes, in, out, detail::Plus(), count, stream);
    }
    template <class Items, class Count, IfCount<Count> = 0>
    static cudaError_t InclusiveSum(CURUN_STORAGE, Items items, Count count, cudaStream_t stream = 0) {
        return InclusiveSum(storage, bytes, items, items, count, stream);
    }
    template <class In, class Out, class Count, IfCount<Count> = 0>
    static cudaError_t ExclusiveSum(CURUN_STORAGE, In in, Out out, Count count, cudaStream_t stream = 0) {
        return scanFrom<false>(storage, bytes, in, out, detail::Plus(), detail::ValueOf<In>(), count, stream);
    }
    template <class Items, class Count, IfCount<Count> = 0>
    static cudaError_t ExclusiveSum(CURUN_STORAGE, Items items, Count count, cudaStream_t stream = 0) {
        return ExclusiveSum(storage, bytes, items, items, count, stream);
    }

    template <class Keys, class In, class Out, class Operator, class Count, class Equal = detail::Equal>
    static cudaError_t InclusiveScanByKey(CURUN_STORAGE, Keys keys, In in, Out out, Operator combine, Count count,
                                          Equal equal = {}, cudaStream_t stream = 0) {
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            detail::scanRunsInclusively<Total<Operator, detail::ValueOf<In>, In>>(
                executor, detail::checkedCount(count), detail::startsRun(detail::indexed(keys), equal),
                detail::indexed(in), detail::indexed(out), combine);
        });
    }
    template <class Keys, class In, class Out, class Operator, class T, class Count, class Equal = detail::Equal>
    static cudaError_t ExclusiveScanByKey(CURUN_STORAGE, Keys keys, In in, Out out, Operator combine, T initial,
                                          Count count, Equal equal = {}, cudaStream_t stream = 0) {
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            detail::scanRunsExclusively<Total<Operator, T, In>>(
                executor, detail::checkedCount(count), detail::startsRun(detail::indexed(keys), equal),
                detail::indexed(in), detail::indexed(out), initial, combine);
        });
    }
    template <class Keys, class In, class Out, class Count, class Equal = detail::Equal>
    static cudaError_t InclusiveSumByKey(CURUN_STORAGE, Keys keys, In in, Out out, Count count, Equal equal = {},
                                         cudaStream_t stream = 0) {
        return InclusiveScanByKey(storage, bytes, keys, in, out, detail::Plus(), count, equal, stream);
    }
    template <class Keys, class In, class Out, class Count, class Equal = detail::Equal>
    static cudaError_t ExclusiveSumByKey(CURUN_STORAGE, Keys keys, In in, Out out, Count count, Equal equal = {},
                                         cudaStream_t stream = 0) {
        return ExclusiveScanByKey(storage, bytes, keys, in, out, detail::Plus(), detail::ValueOf<In>(), count, equal,
                                  stream);
    }
};
} // namespace cub
