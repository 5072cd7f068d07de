// Lanes that wait for each other from different places, reductions, barrier votes, and blocks that wait for blocks.
#include <cstdio>

__global__ void acrossArms(int *out) {
    int lane = threadIdx.x, value;
    if (lane % 2) value = __shfl_xor_sync(0xffffffff, 100 + lane, 1);
    else value = -__shfl_xor_sync(0xffffffff, 200 + lane, 1);
    out[lane] = value;
}

__global__ void handOver(int *out) {
    __shared__ int cell[32];
    int lane = threadIdx.x;
    if (lane < 16) {
        __syncwarp();
        out[lane] = cell[lane + 16];
    } else {
        cell[lane] = lane * lane;
        __syncwarp();
        out[lane] = 0;
    }
}

__global__ void reductions(int *out) {
    int lane = threadIdx.x;
    unsigned half = lane < 16 ? 0xffff : 0xffff0000;
    out[lane] = __reduce_add_sync(half, lane) * 1000 + __reduce_min_sync(0xffffffff, lane - 3) + __reduce_max_sync(half, 1u * lane);
}

__global__ void votes(int *out) {
    int t = threadIdx.x;
    int count = __syncthreads_count(t % 3 == 0), all = __syncthreads_and(t < 99), any = __syncthreads_or(t == 69);
    if (t < 32) out[t] = count * 100 + all * 10 + any;
}

__global__ void lastFirst(int *out) {
    volatile int *turn = out;
    if (threadIdx.x != 0) return;
    while (*turn != gridDim.x - 1 - blockIdx.x) {}
    turn[1] = turn[1] * 2 % 1009 + blockIdx.x;
    __threadfence();
    *turn = *turn + 1;
}

__global__ void oneAddress(int *out) { out[threadIdx.x / 8] = threadIdx.x; }

void show(const char *name, void (*kernel)(int *), int blocks, int threads) {
    int *out;
    cudaMallocManaged(&out, 32 * sizeof(int));
    cudaMemset(out, 0, 32 * sizeof(int));
    kernel<<<blocks, threads>>>(out);
    int status = cudaDeviceSynchronize();
    printf("%s %d: %d %d %d %d\n", name, status, out[0], out[1], out[2], out[31]);
}

int main() {
    show("across arms", acrossArms, 1, 32);
    show("hand over", handOver, 1, 32);
    show("reductions", reductions, 1, 32);
    show("votes", votes, 1, 70);
    show("last first", lastFirst, 100, 64);
    show("one address", oneAddress, 1, 32);
}
