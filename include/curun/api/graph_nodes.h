// The kinds of node in a graph.
#pragma once

typedef enum cudaGraphNodeType {
    cudaGraphNodeTypeKernel,
    cudaGraphNodeTypeMemcpy,
    cudaGraphNodeTypeMemset,
    cudaGraphNodeTypeHost,
    cudaGraphNodeTypeGraph,
    cudaGraphNodeTypeEmpty,
    cudaGraphNodeTypeWaitEvent,
    cudaGraphNodeTypeEventRecord,
    cudaGraphNodeTypeExtSemaphoreSignal,
    cudaGraphNodeTypeExtSemaphoreWait,
    cudaGraphNodeTypeMemAlloc,
    cudaGraphNodeTypeMemFree,
    cudaGraphNodeTypeConditional = 13,
    cudaGraphNodeTypeCount,
} cudaGraphNodeType;

typedef struct cudaKernelNodeParams {
    void *func;
    dim3 gridDim, blockDim;
    unsigned sharedMemBytes;
    void **kernelParams, **extra;
} cudaKernelNodeParams;

typedef struct cudaMemsetParams {
    void *dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;
} cudaMemsetParams;

typedef struct cudaHostNodeParams {
    cudaHostFn_t fn;
    void *userData;
} cudaHostNodeParams;

typedef struct cudaMemAllocNodeParams {
    cudaMemPoolProps poolProps;
    const struct cudaMemAccessDesc *accessDescs;
    size_t accessDescCount, bytesize;
    void *dptr;
} cudaMemAllocNodeParams;

#define CURUN_NEW_NODE cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies, size_t count

// Adding a node of some kind, changing it, and changing its copy in an executable graph.
#define CURUN_NODE_CALLS(Kind, What, Variant, ...)                                                                     \
    cudaError_t cudaGraphAdd##Kind##Node##Variant(CURUN_NEW_NODE, __VA_ARGS__);                                        \
    cudaError_t cudaGraph##Kind##NodeSet##What##Variant(cudaGraphNode_t node, __VA_ARGS__);                            \
    cudaError_t cudaGraphExec##Kind##NodeSet##What##Variant(cudaGraphExec_t executable, cudaGraphNode_t node,          \
                                                            __VA_ARGS__)

CURUN_NODE_CALLS(Kernel, Params, , const cudaKernelNodeParams *parameters);
CURUN_NODE_CALLS(Memcpy, Params, , const cudaMemcpy3DParms *parameters);
CURUN_NODE_CALLS(Memcpy, Params, 1D, void *to, const void *from, size_t bytes, cudaMemcpyKind kind);
CURUN_NODE_CALLS(Memcpy, Params, ToSymbol, const void *symbol, const void *from, size_t bytes, size_t offset,
                 cudaMemcpyKind kind);
CURUN_NODE_CALLS(Memcpy, Params, FromSymbol, void *to, const void *symbol, size_t bytes, size_t offset,
                 cudaMemcpyKind kind);
CURUN_NODE_CALLS(Memset, Params, , const cudaMemsetParams *parameters);
CURUN_NODE_CALLS(Host, Params, , const cudaHostNodeParams *parameters);
CURUN_NODE_CALLS(EventRecord, Event, , cudaEvent_t event);
CURUN_NODE_CALLS(EventWait, Event, , cudaEvent_t event);
#undef CURUN_NODE_CALLS

cudaError_t cudaGraphAddEmptyNode(CURUN_NEW_NODE);
cudaError_t cudaGraphAddMemAllocNode(CURUN_NEW_NODE, cudaMemAllocNodeParams *parameters);
cudaError_t cudaGraphAddMemFreeNode(CURUN_NEW_NODE, void *pointer);
cudaError_t cudaGraphAddChildGraphNode(CURUN_NEW_NODE, cudaGraph_t child);
cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, cudaGraph_t child);

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type);
cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams *parameters);
cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms *parameters);
cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams *parameters);
cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams *parameters);
cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *child);
cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event);
cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event);
