// The block, the grid, and the type that stands for any group.
#pragma once

extern "C" {
// The runtime sets this before each launch that reads it.
extern __device__ bool __curun_is_cooperative;
__device__ __attribute__((convergent)) unsigned __curun_grid_arrive();
__device__ __attribute__((convergent)) void __curun_grid_wait(unsigned generation);
}

namespace cooperative_groups {
namespace details {
CURUN_DEVICE unsigned lane() { return __nvvm_read_ptx_sreg_laneid(); }
CURUN_DEVICE unsigned lowBits(unsigned count) { return count >= 32 ? ~0u : (1u << count) - 1; }
CURUN_DEVICE unsigned rankAmong(unsigned lanes) {
    return __builtin_popcount(lanes & __nvvm_read_ptx_sreg_lanemask_lt());
}

CURUN_DEVICE unsigned blockSize() { return blockDim.x * blockDim.y * blockDim.z; }
CURUN_DEVICE unsigned rankInBlock() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
CURUN_DEVICE unsigned long long blocks() { return (unsigned long long)gridDim.x * gridDim.y * gridDim.z; }
CURUN_DEVICE unsigned long long blockRank() {
    return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}
CURUN_DEVICE unsigned long long rankInGrid() { return blockRank() * blockSize() + rankInBlock(); }

// Waits for the warps of one tile. The counter only ever grows, so each round ends at a multiple of their number.
CURUN_DEVICE void meetWarps(unsigned *arrivals, unsigned warps) {
    __threadfence_block();
    __syncwarp();
    if (lane() == 0) {
        unsigned end = (atomicAdd(arrivals, 1) / warps + 1) * warps;
        while ((int)(*(volatile unsigned *)arrivals - end) < 0) {
        }
    }
    __syncwarp();
    __threadfence_block();
}
} // namespace details

class thread_group {
public:
    CURUN_MEMBER unsigned long long num_threads() const {
        if (kind == Lanes) return __builtin_popcount(members);
        return kind == Warps ? members : details::blockSize() * (kind == Grid ? details::blocks() : 1);
    }

    CURUN_MEMBER unsigned long long size() const { return num_threads(); }

    CURUN_MEMBER unsigned long long thread_rank() const {
        if (kind == Lanes) return details::rankAmong(members);
        if (kind == Warps) return details::rankInBlock() % members;
        return kind == Grid ? details::rankInGrid() : details::rankInBlock();
    }

    CURUN_MEMBER void sync() const {
        if (kind == Lanes)
            __syncwarp(members);
        else if (kind == Warps)
            details::meetWarps(arrivals, members / 32);
        else if (kind == Grid)
            __curun_grid_wait(__curun_grid_arrive());
        else
            __syncthreads();
    }

    // The lanes of this warp that belong to the group.
    CURUN_MEMBER unsigned __lanes() const {
        return kind == Lanes ? members : details::lowBits(details::blockSize() - details::rankInBlock() / 32 * 32);
    }

protected:
    enum Kind { Lanes, Warps, Block, Grid };

    CURUN_MEMBER thread_group(Kind kind, unsigned members = 0, unsigned *arrivals = nullptr)
        : kind(kind), members(members), arrivals(arrivals) {}

    Kind kind;
    // A mask for some lanes, and the number of threads for some warps.
    unsigned members;
    unsigned *arrivals;
};

class thread_block : public thread_group {
public:
    struct arrival_token {};

    CURUN_MEMBER thread_block() : thread_group(Block) {}

    CURUN_DEVICE void sync() { __syncthreads(); }
    CURUN_DEVICE arrival_token barrier_arrive() { return {}; }
    CURUN_DEVICE void barrier_wait(arrival_token &&) { sync(); }
    CURUN_DEVICE unsigned num_threads() { return details::blockSize(); }
    CURUN_DEVICE unsigned size() { return num_threads(); }
    CURUN_DEVICE unsigned thread_rank() { return details::rankInBlock(); }
    CURUN_DEVICE dim3 group_index() { return blockIdx; }
    CURUN_DEVICE dim3 thread_index() { return threadIdx; }
    CURUN_DEVICE dim3 dim_threads() { return blockDim; }
    CURUN_DEVICE dim3 group_dim() { return blockDim; }
};

class grid_group : public thread_group {
public:
    using arrival_token = unsigned;

    CURUN_MEMBER grid_group() : thread_group(Grid) {}

    CURUN_DEVICE bool is_valid() { return __curun_is_cooperative; }
    CURUN_DEVICE arrival_token barrier_arrive() { return __curun_grid_arrive(); }
    CURUN_DEVICE void barrier_wait(arrival_token &&token) { __curun_grid_wait(token); }
    CURUN_DEVICE void sync() { barrier_wait(barrier_arrive()); }
    CURUN_DEVICE unsigned long long num_threads() { return details::blocks() * details::blockSize(); }
    CURUN_DEVICE unsigned long long size() { return num_threads(); }
    CURUN_DEVICE unsigned long long thread_rank() { return details::rankInGrid(); }
    CURUN_DEVICE unsigned long long num_blocks() { return details::blocks(); }
    CURUN_DEVICE unsigned long long block_rank() { return details::blockRank(); }
    CURUN_DEVICE dim3 dim_blocks() { return gridDim; }
    CURUN_DEVICE dim3 group_dim() { return gridDim; }
    CURUN_DEVICE dim3 block_index() { return blockIdx; }
    CURUN_DEVICE dim3 dim_threads() { return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z}; }
    CURUN_DEVICE dim3 thread_index() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
};

// GPUs before Ampere need the program to supply this for tiles wider than a warp.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

CURUN_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned Size> CURUN_DEVICE thread_block this_thread_block(block_tile_memory<Size> &) { return {}; }
CURUN_DEVICE grid_group this_grid() { return {}; }
__device__ thread_block this_cluster() __attribute__((unavailable("curun can't run thread block clusters")));

template <class Group> CURUN_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> CURUN_DEVICE void synchronize(const Group &group) { group.sync(); }
template <class Group> CURUN_DEVICE auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
    return group.thread_rank();
}
template <class Group> CURUN_DEVICE auto group_size(const Group &group) -> decltype(group.size()) {
    return group.size();
}

template <class Group, class Function, class... Arguments>
CURUN_DEVICE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
    if (group.thread_rank() == 0) function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
CURUN_DEVICE auto invoke_one_broadcast(const Group &group, Function &&function, Arguments &&...arguments)
    -> __remove_cvref(decltype(function(static_cast<Arguments &&>(arguments)...))) {
    __remove_cvref(decltype(function(static_cast<Arguments &&>(arguments)...))) result{};
    if (group.thread_rank() == 0) result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}
} // namespace cooperative_groups
