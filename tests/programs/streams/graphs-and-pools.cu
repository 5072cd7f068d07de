// Capture's errors, graph queries and updates, callbacks, pools, occupancy and the older names.
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <nvToolsExt.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__device__ int symbol;
__global__ void add(int *data, int amount) { data[threadIdx.x] += amount; }
__global__ void oldWarp(int *data) {
    int lane = threadIdx.x;
    data[lane] = __shfl_down(lane, 1) + __popc(__ballot(lane < 5)) + __any(lane == 3) + __all(lane == 3);
}

cudaStream_t stream, side;
int *data;

cudaGraph_t captureAdds(int count, int amount) {
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    for (int i = 0; i < count; i++) add<<<1, 4, 0, stream>>>(data, amount);
    cudaStreamEndCapture(stream, &graph);
    return graph;
}

int launch(cudaGraphExec_t executable) {
    data[0] = 0;
    cudaGraphLaunch(executable, stream);
    cudaStreamSynchronize(stream);
    return data[0];
}

void captureErrors() {
    cudaGraph_t graph;
    cudaEvent_t event;
    cudaEventCreate(&event);
    SHOW(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    SHOW(cudaStreamSynchronize(stream));
    SHOW(cudaStreamEndCapture(stream, &graph));
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    SHOW(cudaMemcpy(data, data + 1, 4, cudaMemcpyDefault));
    cudaStreamEndCapture(stream, &graph);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaEventRecord(event, stream);
    cudaStreamWaitEvent(side, event);
    add<<<1, 1, 0, side>>>(data, 1);
    SHOW(cudaStreamEndCapture(stream, &graph));
    cudaGetLastError();
}

void updates() {
    cudaGraph_t graph = captureAdds(3, 1);
    cudaGraphExec_t executable;
    cudaGraphExecUpdateResultInfo info;
    cudaGraphInstantiate(&executable, graph);
    printf("captured: %d\n", launch(executable));
    SHOW(cudaGraphExecUpdate(executable, captureAdds(3, 10), &info));
    printf("updated: %d\n", launch(executable));
    SHOW(cudaGraphExecUpdate(executable, captureAdds(2, 10), &info));

    cudaGraphNode_t nodes[4];
    size_t count = 4, edges;
    cudaGraphGetNodes(graph, nodes, &count);
    cudaGraphGetEdges(graph, nullptr, nullptr, &edges);
    cudaKernelNodeParams parameters;
    cudaGraphKernelNodeGetParams(nodes[1], &parameters);
    printf("nodes=%zu edges=%zu same=%d threads=%u amount=%d\n", count, edges, parameters.func == (void *)add, parameters.blockDim.x, *(int *)parameters.kernelParams[1]);
    *(int *)parameters.kernelParams[1] = 500;
    cudaGraphExecKernelNodeSetParams(executable, nodes[1], &parameters);
    cudaGraphNodeSetEnabled(executable, nodes[0], 0);
    printf("one changed, one off: %d\n", launch(executable));

    cudaGraph_t outer;
    cudaGraphNode_t fill, child, copy;
    cudaMemsetParams pattern = {data, 0, 0x1000, 4, 7, 1};
    cudaGraphCreate(&outer, 0);
    cudaGraphAddMemsetNode(&fill, outer, nullptr, 0, &pattern);
    cudaGraphAddChildGraphNode(&child, outer, &fill, 1, graph);
    cudaGraphAddMemcpyNodeToSymbol(&copy, outer, &child, 1, symbol, data, 4, 0, cudaMemcpyDefault);
    cudaGraphInstantiate(&executable, outer);
    int first = launch(executable), copied;
    cudaMemcpyFromSymbol(&copied, symbol, 4);
    printf("nested: %d %d %d %d\n", first, data[6], data[7], copied);
    cudaGraphAddDependencies(outer, &copy, &fill, 1);
    SHOW(cudaGraphInstantiate(&executable, outer));
}

void allocationInGraph() {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    int *scratch;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&scratch, 4, stream);
    cudaMemsetAsync(scratch, 0, 4, stream);
    add<<<1, 1, 0, stream>>>(scratch, 7);
    cudaMemcpyAsync(data, scratch, 4, cudaMemcpyDefault, stream);
    cudaFreeAsync(scratch, stream);
    cudaLaunchHostFunc(stream, [](void *value) { *(int *)value *= 6; }, data);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&executable, graph);
    launch(executable);
    printf("scratch: %d\n", launch(executable));

    // Together these are more than there is room for, so each must go with its graph.
    int failures = 0;
    for (int round = 0; round < 12; round++) {
        cudaMemAllocNodeParams large = {};
        cudaGraphNode_t allocation, release;
        large.bytesize = 512 << 20;
        cudaGraphCreate(&graph, 0);
        failures += cudaGraphAddMemAllocNode(&allocation, graph, nullptr, 0, &large) != cudaSuccess;
        failures += cudaGraphAddMemFreeNode(&release, graph, &allocation, 1, large.dptr) != cudaSuccess;
        cudaGraphDestroy(graph);
    }
    printf("failures: %d\n", failures);

    cudaMemPool_t pool;
    unsigned long long used, most;
    cudaDeviceGetMemPool(&pool, 0);
    cudaMallocAsync(&scratch, 4096, stream);
    cudaFree(scratch);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &most);
    printf("pool: %llu %llu\n", used, most);
}

void occupancy() {
    int grid, block, blocks;
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, add);
    printf("occupancy: %d %d", grid, block);
    for (int bytes : {0, 1000, 20000, 49152}) {
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add, 32, bytes);
        printf(" %d", blocks);
    }
    int amount = 0;
    void *arguments[] = {&data, &amount};
    printf("\n%s\n", cudaGetErrorName(cudaLaunchCooperativeKernel(add, grid + 1, block, arguments)));
}

void driver() {
    CUdevice device;
    CUcontext context;
    CUdeviceptr memory;
    int lanes, value = 5;
    const char *name;
    cuInit(0);
    cuDeviceGet(&device, 0);
    cuDevicePrimaryCtxRetain(&context, device);
    cuDeviceGetAttribute(&lanes, CU_DEVICE_ATTRIBUTE_WARP_SIZE, device);
    cuMemAlloc(&memory, sizeof value);
    cuMemcpyHtoD(memory, &value, sizeof value);
    add<<<1, 1>>>((int *)memory, 2);
    cuMemcpyDtoH(&value, memory, sizeof value);
    cuGetErrorName(cuDeviceGet(&device, 9), &name);
    printf("driver: %d %d %s\n", lanes, value, name);
}

int main() {
    cudaProfilerStart();
    nvtxRangePushA("all");
    cudaStreamCreate(&stream);
    cudaStreamCreate(&side);
    cudaMallocManaged(&data, 32 * sizeof(int));
    captureErrors();
    updates();
    allocationInGraph();
    occupancy();
    driver();
    oldWarp<<<1, 32, 0, stream>>>(data);
    auto report = [](cudaStream_t from, cudaError_t status, void *) {
        printf("callback: %d %d %d %d\n", from == stream, status, data[0], data[31]);
    };
    cudaStreamAddCallback(stream, report, nullptr, 0);
    nvtxRangePop();
    return cudaThreadSynchronize();
}
