// The C++ overloads for graphs, and the forms that these calls had before CUDA 13.
#pragma once

CURUN_OVERLOAD cudaGraphAddMemcpyNodeToSymbol(CURUN_NEW_NODE, const T &symbol, const void *from, size_t bytes,
                                              size_t offset, cudaMemcpyKind kind) {
    return cudaGraphAddMemcpyNodeToSymbol(node, graph, dependencies, count, (const void *)&symbol, from, bytes, offset,
                                          kind);
}

CURUN_OVERLOAD cudaGraphAddMemcpyNodeFromSymbol(CURUN_NEW_NODE, void *to, const T &symbol, size_t bytes, size_t offset,
                                                cudaMemcpyKind kind) {
    return cudaGraphAddMemcpyNodeFromSymbol(node, graph, dependencies, count, to, (const void *)&symbol, bytes, offset,
                                            kind);
}

CURUN_WRAPPER cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, cudaGraphNode_t *errorNode,
                                   char *log, size_t logBytes) {
    if (errorNode) *errorNode = nullptr;
    if (log && logBytes) *log = 0;
    return cudaGraphInstantiate(executable, graph);
}

CURUN_WRAPPER cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphNode_t *errorNode,
                                  cudaGraphExecUpdateResult *result) {
    cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError};
    cudaError_t status = cudaGraphExecUpdate(executable, graph, &info);
    if (errorNode) *errorNode = info.errorNode;
    if (result) *result = info.result;
    return status;
}

#define CURUN_WITHOUT_EDGES CURUN_REMOVED("pass nullptr for the edge data, before the count") CURUN_WRAPPER

CURUN_WITHOUT_EDGES cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                                             size_t count) {
    return cudaGraphAddDependencies(graph, from, to, nullptr, count);
}

CURUN_WITHOUT_EDGES cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                                const cudaGraphNode_t *to, size_t count) {
    return cudaGraphRemoveDependencies(graph, from, to, nullptr, count);
}

CURUN_WITHOUT_EDGES cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to, size_t *count) {
    return cudaGraphGetEdges(graph, from, to, nullptr, count);
}

CURUN_WITHOUT_EDGES cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes, size_t *count) {
    return cudaGraphNodeGetDependencies(node, nodes, nullptr, count);
}

CURUN_WITHOUT_EDGES cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes, size_t *count) {
    return cudaGraphNodeGetDependentNodes(node, nodes, nullptr, count);
}

CURUN_WITHOUT_EDGES cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                             unsigned long long *id, cudaGraph_t *graph,
                                             const cudaGraphNode_t **dependencies, size_t *count) {
    return cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, nullptr, count);
}

CURUN_WITHOUT_EDGES cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                        size_t count, unsigned flags = 0) {
    return cudaStreamUpdateCaptureDependencies(stream, dependencies, nullptr, count, flags);
}

#undef CURUN_WITHOUT_EDGES
