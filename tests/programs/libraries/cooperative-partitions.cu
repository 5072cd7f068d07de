// Each kind of group, checked in the kernel against arithmetic on the thread's index.
// flags: -std=c++11
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_pipeline.h>

using namespace cooperative_groups;

__managed__ int failedLine, source[256], sums[64];

#define EXPECT(condition) if (!(condition)) failedLine = __LINE__

__device__ int sumOver(thread_group group, int *scratch, int value) {
    int rank = group.thread_rank();
    for (int step = group.size() / 2; step > 0; step /= 2) {
        scratch[rank] = value;
        group.sync();
        if (rank < step) value += scratch[rank + step];
        group.sync();
    }
    return value;
}

__global__ void partitions() {
    __shared__ int scratch[256];
    thread_block block = this_thread_block();
    int t = block.thread_rank(), lane = t % 32;
    int total = sumOver(block, scratch, 1);
    EXPECT(t != 0 || total == 256);
    total = sumOver(tiled_partition(block, 16), scratch + t / 16 * 16, 2);
    EXPECT(t % 16 != 0 || total == 32);

    thread_block_tile<32> warp = tiled_partition<32>(block);
    EXPECT(warp.meta_group_size() == 8 && warp.meta_group_rank() == t / 32);
    EXPECT(warp.shfl_xor(make_double2(t, -t), 1).y == -(t ^ 1));
    EXPECT(exclusive_scan(tiled_partition<4>(warp), 3) == t % 4 * 3);

    coalesced_group thirds = labeled_partition(warp, lane % 3);
    int members = lane % 3 == 2 ? 10 : 11;
    EXPECT(thirds.size() == members && thirds.thread_rank() == lane / 3 && thirds.meta_group_size() == 3);
    EXPECT(reduce(thirds, lane, less<int>()) == lane % 3);
    EXPECT(inclusive_scan(thirds, 1) == lane / 3 + 1);
    EXPECT(thirds.ballot(lane < 6) == 3);
    EXPECT(thirds.shfl_down(lane, 2) == (lane + 6 < 32 ? lane + 6 : lane));
    EXPECT(tiled_partition(thirds, 4).size() == (lane / 3 < 8 ? 4 : members - 8));
    EXPECT(binary_partition(warp, lane < 5).size() == (lane < 5 ? 5 : 27));

    auto wide = tiled_partition<128>(block);
    EXPECT(reduce(wide, t, greater<int>()) == t / 128 * 128 + 127);
    EXPECT(exclusive_scan(wide, 2) == t % 128 * 2);
    EXPECT(wide.shfl(t, 70) == t / 128 * 128 + 70);
    EXPECT(wide.any(t == 200) == (t >= 128));
    EXPECT(invoke_one_broadcast(warp, [=] { return t; }) == t - lane);

    block.sync();
    memcpy_async(block, scratch, source, sizeof scratch);
    wait(block);
    EXPECT(scratch[255 - t] == 3 * (255 - t));
    sync(block);
    __pipeline_memcpy_async(&scratch[t], &source[1], 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    EXPECT(scratch[t] == 3);
}

__global__ void rounds() {
    grid_group grid = this_grid();
    for (int round = 0; round < 5; round++) {
        atomicAdd(&sums[round], 1);
        grid.sync();
        EXPECT(sums[round] == grid.size());
    }
}

int main() {
    for (int i = 0; i < 256; i++) source[i] = 3 * i;
    partitions<<<2, dim3(64, 4)>>>();
    cudaLaunchCooperativeKernel(rounds, 264, 1024, nullptr);
    cudaError_t status = cudaDeviceSynchronize();
    printf("%s, failed line %d\n", cudaGetErrorName(status), failedLine);
    rounds<<<2, 1>>>();
    printf("without a cooperative launch: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
