// libcu++'s synchronisation and vocabulary types in device code.
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/atomic>
#include <cuda/std/bit>
#include <cuda/std/complex>
#include <cuda/std/chrono>
#include <cuda/std/mdspan>
#include <cuda/std/numeric>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cooperative_groups.h>
#include <stdio.h>

__device__ cuda::binary_semaphore<cuda::thread_scope_device> lock(1);
__device__ cuda::atomic<float, cuda::thread_scope_device> largest;
__device__ cuda::std::atomic<unsigned char> wrapped;
__device__ int guarded, consumed;

__global__ void synchronise(const int *input) {
    auto block = cooperative_groups::this_thread_block();
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ int stages[2][64];
    if (threadIdx.x == 0) init(&barrier, block.size());
    block.sync();

    cuda::memcpy_async(block, stages[0], input, sizeof stages[0], barrier);
    barrier.arrive_and_wait();
    largest.fetch_max(stages[0][63 - threadIdx.x] / 2.0f);
    wrapped += 3;
    lock.acquire();
    guarded += stages[0][63 - threadIdx.x];
    lock.release();

    // The first warp feeds the second.
    auto pipeline = cuda::make_pipeline(block, &state, 32);
    for (int batch = 0; batch < 5; batch++) {
        if (threadIdx.x < 32) {
            pipeline.producer_acquire();
            cuda::memcpy_async(&stages[batch % 2][threadIdx.x], input + batch, sizeof(int), pipeline);
            pipeline.producer_commit();
        } else {
            pipeline.consumer_wait();
            cuda::atomic_ref<int>(consumed) += stages[batch % 2][threadIdx.x - 32];
            pipeline.consumer_release();
        }
    }
}

__device__ cuda::std::optional<int> firstAbove(cuda::std::span<const int> values, int limit) {
    for (int value : values)
        if (value > limit) return value;
    return cuda::std::nullopt;
}

__global__ void report() {
    printf("%g %d %d %d\n", largest.load(), wrapped.load(), guarded, consumed);
    cuda::std::array<int, 4> values;
    values.fill(2);
    cuda::std::tie(values[1], cuda::std::ignore, values[3]) = cuda::std::make_tuple(7, 8, 9);
    cuda::std::swap(values[0], values[3]);
    auto [a, b, c, d] = values;
    auto found = firstAbove(cuda::std::span<int>(values).subspan(1), 5);
    printf("%d %d %d %d, %d %d\n", a, b, c, d, *found, firstAbove(values, 9).value_or(-1));
    printf("%d %u %d %d\n", cuda::std::popcount(255u), cuda::std::bit_ceil(33u), cuda::ceil_div(33, 8),
           cuda::std::apply(cuda::maximum<>(), cuda::std::make_pair(3, 4)));
    int cells[6];
    cuda::std::iota(cells, cells + 6, 10);
    cuda::std::mdspan<const int, cuda::std::dextents<int, 2>> rows = cuda::std::mdspan(cells + 0, 2, 3);
    cuda::std::mdspan<int, cuda::std::extents<int, 2, cuda::std::dynamic_extent>, cuda::std::layout_left> columns(cells, 3);
    printf("%d %d %d %d\n", rows(1, 0), columns(1, 0), rows.extent(1), cuda::std::accumulate(cells, cells + 6, 0));
    auto start = cuda::std::chrono::system_clock::now();
    printf("%d\n", cuda::std::chrono::system_clock::now() - start < cuda::std::chrono::minutes(1));
    printf("%g %g\n", cuda::std::sqrt(16.0f), cuda::std::abs(cuda::std::sqrt(cuda::std::complex<float>(-9))));
}

int main() {
    int *input;
    cudaMallocManaged(&input, 64 * sizeof(int));
    for (int i = 0; i < 64; i++) input[i] = i;
    synchronise<<<2, 64>>>(input);
    report<<<1, 1>>>();
    cudaDeviceSynchronize();
}
