// Prefix scans, and the selections and keyed operations that are built on them.
#pragma once

#include <curun/parallel/execution.h>

#pragma clang force_cuda_host_device begin
namespace __curun::parallel {
// A thread takes one chunk of consecutive values. On the way up it leaves their total in the level above; on the way
// down it starts from the scanned total of the chunks before it.
template <class T, class Load, class Operator, class Store> struct ScanPass {
    Load load;
    Operator combine;
    Store store;
    T *level, *above; // `level` is null for the input itself.
    size_t count;
    bool descending;

    void operator()(size_t chunk) {
        size_t start = chunk * itemsPerThread;
        bool continues = descending && chunk > 0;
        Slot<T> sum;
        if (continues) ::new ((void *)&sum) T(above[chunk - 1]);
#pragma nounroll
        for (size_t offset = 0; offset < itemsPerThread; offset++) {
            size_t i = start + offset;
            if (i >= count) continue;
            T value = level ? level[i] : T(load(i));
            T through = continues || offset > 0 ? T(combine(sum.value, value)) : value;
            if (descending && level)
                level[i] = through;
            else if (descending)
                store(i, sum.value, through);
            ::new ((void *)&sum) T(through);
        }
        if (!descending) ::new ((void *)(above + chunk)) T(sum.value);
    }
};

// Calls store(i, before, through), with load(0) to load(i - 1) combined, and to load(i). For the first index `before`
// has no meaning. A value may be loaded twice, but never after its own store.
template <class T, class Executor, class Load, class Operator, class Store>
void scanIndices(Executor executor, size_t count, Load load, Operator combine, Store store) {
    if (count == 0) return;
    if constexpr (Executor::isParallel) {
        constexpr int maxLevels = 8;
        Temporary<T, Executor> totals(executor, count / (itemsPerThread - 1) + maxLevels);
        size_t counts[maxLevels + 1] = {count};
        T *levels[maxLevels + 1] = {nullptr, totals.items};
        auto run = [&](int level, bool descending) {
            forEachIndex(executor, groupsOf(itemsPerThread, counts[level]),
                         ScanPass<T, Load, Operator, Store>{load, combine, store, levels[level], levels[level + 1],
                                                            counts[level], descending});
        };
        int level = 0;
        for (; counts[level] > itemsPerThread; level++) {
            run(level, false);
            counts[level + 1] = groupsOf(itemsPerThread, counts[level]);
            levels[level + 2] = levels[level + 1] + counts[level + 1];
        }
        for (; level >= 0; level--) run(level, true);
    } else {
        T sum = load(0);
        store(0, sum, sum);
        for (size_t i = 1; i < count; i++) {
            T value = load(i), through = combine(sum, value);
            store(i, sum, through);
            sum = through;
        }
    }
}

template <class T, class Executor, class In, class Out, class Operator>
void scanInclusively(Executor executor, size_t count, In in, Out out, Operator combine) {
    scanIndices<T>(
        executor, count, [=](size_t i) -> T { return in[i]; }, combine,
        [=](size_t i, const T &, const T &through) { out[i] = through; });
}

template <bool Inclusive, class T, class Executor, class In, class Out, class Operator>
void scanFrom(Executor executor, size_t count, In in, Out out, T initial, Operator combine) {
    auto load = [=](size_t i) mutable -> T {
        T value = in[i];
        return i == 0 ? T(combine(initial, value)) : value;
    };
    scanIndices<T>(executor, count, load, combine, [=](size_t i, const T &before, const T &through) {
        out[i] = Inclusive ? through : i == 0 ? initial : before;
    });
}

// Calls place(i, isSelected, rank) with the number of selected indices below i, and stores their total to total[0],
// unless there are no indices at all.
template <class Executor, class Predicate, class Place, class Total>
void rankIndices(Executor executor, size_t count, Predicate isSelected, Place place, Total total) {
    scanIndices<size_t>(
        executor, count, [=](size_t i) mutable -> size_t { return isSelected(i) ? 1 : 0; },
        [](size_t a, size_t b) { return a + b; },
        [=](size_t i, const size_t &before, size_t through) mutable {
            size_t rank = i == 0 ? 0 : before;
            place(i, through != rank, rank);
            if (i + 1 == count) total[0] = through;
        });
}

// Whether an index starts a run of equal keys.
template <class Keys, class Equal> struct StartsRun {
    Keys keys;
    Equal equal;
    bool operator()(size_t i) { return i == 0 || !equal(keys[i - 1], keys[i]); }
};
template <class Keys, class Equal> StartsRun<Keys, Equal> startsRun(Keys keys, Equal equal) { return {keys, equal}; }

// The runs that start within a range of indices, and the values of its last run combined.
template <class T> struct Runs {
    size_t count, lastStart;
    T value;
};

template <class Operator> struct CombineRuns {
    Operator combine;
    template <class T> Runs<T> operator()(Runs<T> a, Runs<T> b) {
        if (b.count) return {a.count + b.count, b.lastStart, b.value};
        return {a.count, a.lastStart, T(combine(a.value, b.value))};
    }
};

// A scan that starts afresh at each run of equal keys.
template <class T, class Executor, class Starts, class Load, class Operator, class Store>
void scanRuns(Executor executor, size_t count, Starts starts, Load load, Operator combine, Store store) {
    // The output may overwrite the keys, so the runs are found first.
    Temporary<bool, Executor> flags(executor, count);
    bool *isStart = flags.items;
    forEachIndex(executor, count, [=](size_t i) mutable { isStart[i] = starts(i); });
    scanIndices<Runs<T>>(
        executor, count, [=](size_t i) mutable { return Runs<T>{isStart[i], i, load(i, isStart[i])}; },
        CombineRuns<Operator>{combine}, store);
}

template <class T, class Executor, class Starts, class In, class Out, class Operator>
void scanRunsInclusively(Executor executor, size_t count, Starts starts, In in, Out out, Operator combine) {
    scanRuns<T>(
        executor, count, starts, [=](size_t i, bool) -> T { return in[i]; }, combine,
        [=](size_t i, const Runs<T> &, const Runs<T> &through) { out[i] = through.value; });
}

template <class T, class Executor, class Starts, class In, class Out, class Operator>
void scanRunsExclusively(Executor executor, size_t count, Starts starts, In in, Out out, T initial, Operator combine) {
    auto load = [=](size_t i, bool isStart) mutable -> T {
        T value = in[i];
        return isStart ? T(combine(initial, value)) : value;
    };
    scanRuns<T>(executor, count, starts, load, combine, [=](size_t i, const Runs<T> &before, const Runs<T> &through) {
        out[i] = through.lastStart == i ? initial : before.value;
    });
}

// Calls emit(run, start, value) for each run, and stores their number to total[0], unless there are none.
template <class T, class Executor, class Starts, class Load, class Operator, class Emit, class Total>
void reduceRuns(Executor executor, size_t count, Starts starts, Load load, Operator combine, Emit emit, Total total) {
    scanIndices<Runs<T>>(
        executor, count, [=](size_t i) mutable { return Runs<T>{starts(i), i, T(load(i))}; },
        CombineRuns<Operator>{combine},
        [=](size_t i, const Runs<T> &, const Runs<T> &through) mutable {
            if (i + 1 == count) total[0] = through.count;
            if (i + 1 == count || starts(i + 1)) emit(through.count - 1, through.lastStart, through.value);
        });
}
} // namespace __curun::parallel
#pragma clang force_cuda_host_device end
