// Histograms of samples, which may be the interleaved channels of an image.
#pragma once

#include <curun/cub/dispatch.h>

namespace cub {
namespace detail {
// Each gives a sample's bin, or -1.
template <class Level> struct EvenBins {
    int count;
    Level lower, upper;
    template <class Sample> __host__ __device__ int operator()(Sample sample) const {
        using Common = typename std::common_type<Sample, Level>::type;
        if (!(Common(sample) >= Common(lower) && Common(sample) < Common(upper))) return -1;
        if constexpr (std::is_integral<Common>::value) {
            return (uint64_t(sample) - uint64_t(lower)) * count / (uint64_t(upper) - uint64_t(lower));
        } else {
            return lesser((Common(sample) - lower) * (Common(count) / (upper - lower)), count - 1);
        }
    }
};

template <class Level> struct RangeBins {
    int count;
    const Level *levels;
    template <class Sample> __host__ __device__ int operator()(Sample sample) const {
        int bin = int(firstNotBefore(0, count + 1, [&](size_t i) { return !(Level(sample) < levels[i]); })) - 1;
        return bin < count ? bin : -1;
    }
};

struct Image {
    size_t width, height, rowStride;
};

template <int Channels, class Samples, class Counter, class Bins>
void countChannel(Executor executor, Samples input, int channel, Image image, Counter *histogram, Bins bins) {
    auto samples = indexed(input);
    size_t rowLength = image.rowStride / sizeof(ValueOf<Samples>);
    forEachIndex(executor, checkedCount(bins.count), [=](size_t bin) { histogram[bin] = 0; });
    forEachIndex(executor, image.width * image.height, [=](size_t pixel) {
        size_t row = image.height == 1 ? 0 : pixel / image.width, column = pixel - row * image.width;
        int bin = bins(ValueOf<Samples>(samples[row * rowLength + column * Channels + channel]));
        if (bin >= 0) __atomic_fetch_add(histogram + bin, 1, __ATOMIC_RELAXED);
    });
}
} // namespace detail

struct DeviceHistogram {
    template <int Channels, int Active, class Samples, class Counter, class Level>
    static cudaError_t MultiHistogramEven(CURUN_STORAGE, Samples samples, Counter *const *histograms, const int *levels,
                                          const Level *lower, const Level *upper, size_t width, size_t height,
                                          size_t rowStride, cudaStream_t stream = 0) {
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            for (int i = 0; i < Active; i++)
                detail::countChannel<Channels>(executor, samples, i, {width, height, rowStride}, histograms[i],
                                               detail::EvenBins<Level>{levels[i] - 1, lower[i], upper[i]});
        });
    }
    template <int Channels, int Active, class Samples, class Counter, class Level>
    static cudaError_t MultiHistogramEven(CURUN_STORAGE, Samples samples, Counter *const *histograms, const int *levels,
                                          const Level *lower, const Level *upper, size_t count,
                                          cudaStream_t stream = 0) {
        return MultiHistogramEven<Channels, Active>(storage, bytes, samples, histograms, levels, lower, upper, count, 1,
                                                    0, stream);
    }
    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramEven(CURUN_STORAGE, Samples samples, Counter *histogram, int levels, Level lower,
                                     Level upper, size_t width, size_t height, size_t rowStride,
                                     cudaStream_t stream = 0) {
        return MultiHistogramEven<1, 1>(storage, bytes, samples, &histogram, &levels, &lower, &upper, width, height,
                                        rowStride, stream);
    }
    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramEven(CURUN_STORAGE, Samples samples, Counter *histogram, int levels, Level lower,
                                     Level upper, size_t count, cudaStream_t stream = 0) {
        return HistogramEven(storage, bytes, samples, histogram, levels, lower, upper, count, 1, 0, stream);
    }

    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramRange(CURUN_STORAGE, Samples samples, Counter *histogram, int levels,
                                      const Level *bounds, size_t width, size_t height, size_t rowStride,
                                      cudaStream_t stream = 0) {
        return detail::dispatch(storage, bytes, stream, [&](detail::Executor executor) {
            detail::countChannel<1>(executor, samples, 0, {width, height, rowStride}, histogram,
                                    detail::RangeBins<Level>{levels - 1, bounds});
        });
    }
    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramRange(CURUN_STORAGE, Samples samples, Counter *histogram, int levels,
                                      const Level *bounds, size_t count, cudaStream_t stream = 0) {
        return HistogramRange(storage, bytes, samples, histogram, levels, bounds, count, 1, 0, stream);
    }
};
} // namespace cub
