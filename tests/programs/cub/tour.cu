// CUB's warp, block and device-wide algorithms, each compared with the standard library's answer.
#include <algorithm>
#include <cub/cub.cuh>
#include <numeric>
#include <vector>

using Ints = std::vector<int>;
const int THREADS = 80, ITEMS = 3, TILE = THREADS * ITEMS, COUNT = 9001;

int *in, *keys, *out, *out2, *found;

void expect(const char *label, const int *actual, const Ints &expected) {
    cudaDeviceSynchronize();
    printf("%s %s\n", label, std::equal(expected.begin(), expected.end(), actual) ? "ok" : "WRONG");
}

// The first `count` values of a function of the index.
template <class Function> Ints table(int count, Function function) {
    Ints values(count);
    for (int i = 0; i < count; i++) values[i] = function(i);
    return values;
}
int sumOf(int begin, int end) { return std::accumulate(in + begin, in + end, 0); }

struct RunningTotal {
    int total;
    __device__ int operator()(int tile) { return (total += tile) - tile; }
};

struct ByLastDigit {
    __host__ __device__ bool operator()(int a, int b) const { return (a & 7) < (b & 7); }
};

struct IsNegative {
    __host__ __device__ bool operator()(int x) const { return x < 0; }
};

__global__ void warps(const int *in, int *out) {
    __shared__ cub::WarpReduce<int, 8>::TempStorage eighths[8];
    __shared__ cub::WarpReduce<int>::TempStorage wholes[2];
    __shared__ cub::WarpScan<int, 16>::TempStorage halves[4];
    int t = threadIdx.x, total;
    int sum = cub::WarpReduce<int, 8>(eighths[t / 8]).Sum(in[t], 7);
    int segment = cub::WarpReduce<int>(wholes[t / 32]).HeadSegmentedSum(in[t], t % 32 % 5 == 0);
    cub::WarpScan<int, 16>(halves[t / 16]).ExclusiveSum(in[t], out[t], total);
    out[t] += total + (t % 8 == 0 ? sum : 0) + (t % 32 % 5 == 0 ? segment : 0);
}

__global__ void scanTiles(const int *in, int *out, int *sum, int count) {
    using Load = cub::BlockLoad<int, THREADS, ITEMS>;
    using Scan = cub::BlockScan<int, THREADS>;
    using Reduce = cub::BlockReduce<int, THREADS>;
    __shared__ union {
        Load::TempStorage load;
        Scan::TempStorage scan;
        Reduce::TempStorage reduce;
    } storage;
    RunningTotal running{5};
    for (int start = 0; start < count; start += TILE) {
        int items[ITEMS];
        Load(storage.load).Load(in + start, items, count - start, 0);
        Scan(storage.scan).ExclusiveSum(items, items, running);
        __syncthreads();
        cub::BlockStore<int, THREADS, ITEMS>().Store(out + start, items, count - start);
    }
    int total = Reduce(storage.reduce).Sum(in[threadIdx.x], 70);
    int most = cub::BlockReduce<int, THREADS>().Reduce(in[threadIdx.x], cuda::maximum<>());
    if (threadIdx.x == 0) sum[0] = total, sum[1] = most;
}

__global__ void sortTile(const int *in, int *origins, int *merged, int *heads) {
    int keys[ITEMS], values[ITEMS], flags[ITEMS];
    cub::LoadDirectBlocked(threadIdx.x, in, keys);
    for (int i = 0; i < ITEMS; i++) values[i] = threadIdx.x * ITEMS + i;
    cub::BlockRadixSort<int, 64, ITEMS, int>().SortDescendingBlockedToStriped(keys, values);
    cub::StoreDirectStriped<64>(threadIdx.x, origins, values);

    cub::LoadDirectStriped<64>(threadIdx.x, in, keys);
    cub::BlockExchange<int, 64, ITEMS>().StripedToBlocked(keys, keys);
    cub::BlockMergeSort<int, 64, ITEMS>().StableSort(keys, ByLastDigit());
    cub::StoreDirectBlocked(threadIdx.x, merged, keys);
    cub::BlockDiscontinuity<int, 64>().FlagHeads(flags, keys, ByLastDigit());
    cub::StoreDirectBlocked(threadIdx.x, heads, flags);
}

void collectives() {
    warps<<<1, 64>>>(in, out);
    expect("warps", out, table(64, [](int t) {
               return sumOf(t / 16 * 16, t) + sumOf(t / 16 * 16, t / 16 * 16 + 16) + (t % 8 ? 0 : sumOf(t, t + 7)) +
                      (t % 32 % 5 ? 0 : sumOf(t, std::min(t + 5, t / 32 * 32 + 32)));
           }));
    scanTiles<<<1, THREADS>>>(in, out, found, 1000);
    expect("block scan", out, table(1000, [](int i) { return 5 + sumOf(0, i); }));
    expect("block reduce", found, {sumOf(0, 70), *std::max_element(in, in + THREADS)});

    sortTile<<<1, 64>>>(in, out, out2, out + 1000);
    Ints origins = table(64 * ITEMS, [](int i) { return i; }), merged(in, in + 64 * ITEMS);
    std::stable_sort(origins.begin(), origins.end(), [](int a, int b) { return in[a] > in[b]; });
    std::stable_sort(merged.begin(), merged.end(), ByLastDigit());
    expect("block radix sort", out, origins);
    expect("block merge sort", out2, merged);
    expect("heads", out + 1000, table(64 * ITEMS, [&](int i) { return i == 0 || ByLastDigit()(merged[i - 1], merged[i]); }));
}

#define RUN(algorithm, ...)                                                                                            \
    do {                                                                                                               \
        void *storage = nullptr;                                                                                       \
        size_t bytes = 0;                                                                                              \
        cub::algorithm(storage, bytes, __VA_ARGS__);                                                                   \
        cudaMalloc(&storage, bytes);                                                                                   \
        CubDebugExit(cub::algorithm(storage, bytes, __VA_ARGS__));                                                     \
        cudaFree(storage);                                                                                             \
    } while (0)

void deviceWide() {
    RUN(DeviceReduce::ArgMax, in, found, found + 1, COUNT);
    expect("arg max", found, {*std::max_element(in, in + COUNT), int(std::max_element(in, in + COUNT) - in)});
    RUN(DeviceScan::InclusiveSumByKey, keys, in, out, COUNT);
    expect("sum by key", out, table(COUNT, [](int i) { return sumOf(i / 50 * 50, i + 1); }));
    RUN(DeviceRunLengthEncode::Encode, keys, out, out2, found, COUNT);
    expect("run lengths", out2 + 179, {50, 1});
    expect("runs", found, {181});

    Ints parts(in, in + COUNT);
    std::reverse(std::stable_partition(parts.begin(), parts.end(), IsNegative()), parts.end());
    RUN(DevicePartition::If, in, out, found, COUNT, IsNegative());
    expect("partition", out, parts);
    RUN(DeviceSelect::Unique, keys, out, found, 0);
    expect("nothing unique", found, {0});
    RUN(DeviceHistogram::HistogramEven, in, out, 5, -100, 300, COUNT);
    expect("histogram", out, table(4, [](int bin) {
               return std::count_if(in, in + COUNT, [=](int x) { return x >= 100 * bin - 100 && x < 100 * bin; });
           }));

    Ints offsets{3, 10, 10, 700}, sorted(in, in + 700);
    std::copy(offsets.begin(), offsets.end(), found);
    RUN(DeviceSegmentedReduce::Sum, in, out, 3, found, found + 1);
    expect("segment sums", out, {sumOf(3, 10), 0, sumOf(10, 700)});
    std::copy(in, in + 3, out);
    RUN(DeviceSegmentedSort::SortKeys, in, out, 800, 3, found, found + 1);
    for (int i = 0; i < 3; i++) std::sort(&sorted[offsets[i]], sorted.data() + offsets[i + 1]);
    expect("segment sort", out, sorted);

    std::transform(in, in + COUNT, (float *)out, [](int x) { return x / 4.0f; });
    cub::DoubleBuffer<float> buffers((float *)out, (float *)out2);
    RUN(DeviceRadixSort::SortKeysDescending, buffers, COUNT);
    std::sort(parts.rbegin(), parts.rend());
    expect("floats", table(COUNT, [&](int i) { return buffers.Current()[i] * 4; }).data(), parts);
    RUN(DeviceMergeSort::StableSortKeysCopy, in, out, COUNT, ByLastDigit());
    std::stable_sort(in, in + COUNT, ByLastDigit());
    expect("merge sort", out, Ints(in, in + COUNT));
}

int main() {
    for (int **array : {&in, &keys, &out, &out2, &found}) cudaMallocManaged(array, COUNT * sizeof(int));
    for (int i = 0; i < COUNT; i++) in[i] = i * 7919 % 1009 - 400, keys[i] = i / 50;
    collectives();
    deviceWide();
}
