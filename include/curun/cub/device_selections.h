// Selecting from an array, partitioning it, and encoding its runs.
#pragma once

#include <cub/device/device_reduce.cuh>

namespace cub {
namespace detail {
// Calls place(i, isSelected, rank) for every index, and stores how many were selected.
template <class Test, class Place, class Selected>
void selectIndices(Executor executor, size_t count, Test test, Place place, Selected selected) {
    if (count == 0) storeOne(executor, indexed(selected), 0);
    rankIndices(executor, count, test, place, indexed(selected));
}

// With `KeepsAll`, the rejected items fill the output from its end.
template <bool KeepsAll, class In, class Out, class Selected, class Test>
void selectItems(Executor executor, In in, Out out, Selected selected, size_t count, Test test) {
    auto place = [=](size_t i, bool isSelected, size_t rank) {
        if (isSelected || KeepsAll) out[isSelected ? rank : count - 1 - (i - rank)] = in[i];
    };
    selectIndices(executor, count, test, place, selected);
}

template <bool KeepsAll> struct Selection {
    template <class In, class Flags, class Out, class Selected, class Predicate>
    static cudaError_t FlaggedIf(CURUN_STORAGE, In in, Flags flagInput, Out out, Selected selected, long long count,
                                 Predicate predicate, cudaStream_t stream = 0) {
        auto flags = indexed(flagInput);
        auto test = [=](size_t i) mutable { return bool(predicate(flags[i])); };
        return dispatch(storage, bytes, stream, [&](Executor executor) {
            selectItems<KeepsAll>(executor, indexed(in), indexed(out), selected, checkedCount(count), test);
        });
    }
    template <class In, class Flags, class Out, class Selected, EnableIf<!std::is_integral<Selected>::value> = 0>
    static cudaError_t Flagged(CURUN_STORAGE, In in, Flags flags, Out out, Selected selected, long long count,
                               cudaStream_t stream = 0) {
        return FlaggedIf(storage, bytes, in, flags, out, selected, count, ::cuda::std::identity(), stream);
    }
    template <class In, class Out, class Selected, class Predicate>
    static cudaError_t If(CURUN_STORAGE, In in, Out out, Selected selected, long long count, Predicate predicate,
                          cudaStream_t stream = 0) {
        return FlaggedIf(storage, bytes, in, in, out, selected, count, predicate, stream);
    }
};

struct Ones {
    using value_type = int;
    using difference_type = ptrdiff_t;
    using pointer = void;
    using reference = int;
    using iterator_category = std::random_access_iterator_tag;
    constexpr int operator*() const { return 1; }
    constexpr Ones operator+(size_t) const { return {}; }
};
} // namespace detail

using DevicePartition = detail::Selection<true>;

struct DeviceSelect : detail::Selection<false> {
    using Selection::Flagged;
    using Selection::If;

    template <class Items, class Flags, class Selected>
    static cudaError_t Flagged(CURUN_STORAGE, Items items, Flags flagInput, Selected selected, long long count,
                               cudaStream_t stream = 0) {
        auto flags = detail::indexed(flagInput);
        return inPlace(storage, bytes, items, selected, count, stream,
                       [=](size_t i, detail::ValueOf<Items> &) { return bool(flags[i]); });
    }
    template <class Items, class Selected, class Predicate>
    static cudaError_t If(CURUN_STORAGE, Items items, Selected selected, long long count, Predicate predicate,
                          cudaStream_t stream = 0) {
        return inPlace(storage, bytes, items, selected, count, stream,
                       [=](size_t, detail::ValueOf<Items> &item) mutable { return bool(predicate(item)); });
    }

    template <class In, class Out, class Selected>
    static cudaError_t Unique(CURUN_STORAGE, In in, Out out, Selected selected, long long count,
                              cudaStream_t stream = 0) {
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            detail::selectItems<false>(executor, detail::indexed(in), detail::indexed(out), selected,
                                       detail::checkedCount(count),
                                       detail::startsRun(detail::indexed(in), detail::Equal()));
        });
    }
    template <class Keys, class Values, class KeysOut, class ValuesOut, class Selected>
    static cudaError_t UniqueByKey(CURUN_STORAGE, Keys keys, Values values, KeysOut keysOut, ValuesOut valuesOut,
                                   Selected selected, long long count, cudaStream_t stream = 0) {
        using Value = detail::ValueOf<Values>;
        return DeviceReduce::ReduceByKey(
            storage, bytes, keys, keysOut, values, valuesOut, selected,
            [](const Value &first, const Value &) { return first; }, count, stream);
    }

private:
    template <class Items, class Selected, class Test>
    static cudaError_t inPlace(CURUN_STORAGE, Items items, Selected selected, long long n, cudaStream_t stream,
                               Test test) {
        size_t count = detail::checkedCount(n);
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            detail::Temporary<detail::ValueOf<Items>, detail::Executor> original(executor, count,
                                                                                 detail::indexed(items));
            auto in = original.items;
            detail::selectItems<false>(executor, in, detail::indexed(items), selected, count,
                                       [=](size_t i) mutable { return test(i, in[i]); });
        });
    }
};

struct DeviceRunLengthEncode {
    template <class In, class Values, class Lengths, class Runs>
    static cudaError_t Encode(CURUN_STORAGE, In in, Values values, Lengths lengths, Runs runs, long long count,
                              cudaStream_t stream = 0) {
        return DeviceReduce::ReduceByKey(storage, bytes, in, values, detail::Ones(), lengths, runs, detail::Plus(),
                                         count, stream);
    }

    template <class In, class Offsets, class Lengths, class Runs>
    static cudaError_t NonTrivialRuns(CURUN_STORAGE, In input, Offsets offsetOutput, Lengths lengthOutput, Runs runs,
                                      long long n, cudaStream_t stream = 0) {
        auto in = detail::indexed(input);
        auto offsets = detail::indexed(offsetOutput);
        auto lengths = detail::indexed(lengthOutput);
        size_t count = detail::checkedCount(n);
        auto startsLongRun = [=](size_t i) {
            return i + 1 < count && in[i] == in[i + 1] && (i == 0 || !(in[i - 1] == in[i]));
        };
        auto place = [=](size_t start, bool isSelected, size_t rank) {
            if (!isSelected) return;
            size_t end = start + 1;
            while (end < count && in[end - 1] == in[end]) end++;
            offsets[rank] = start, lengths[rank] = end - start;
        };
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            detail::selectIndices(executor, count, startsLongRun, place, runs);
        });
    }
};
} // namespace cub
