// Whole graphs: their shape, and making and launching executable ones.
import { encodeText } from "../../base/bytes.ts";
import { at, must } from "../../base/errors.ts";
import { type Api, ApiError, demand } from "../api-error.ts";
import { copyOf, Graph, type GraphNode } from "../graph.ts";
import type { Runtime } from "../runtime.ts";
import { writeWords } from "./structs.ts";

const UPDATE = { success: 0, topologyChanged: 2, nodeTypeChanged: 3 } as const;
const EDGE_DATA_BYTES = 8;

const isAcyclic = (graph: Graph): boolean =>
  graph.order?.every(({ work }) => work.type !== "graph" || isAcyclic(work.graph)) ?? false;

/** Each node's dependencies, by position. */
function shapeOf(graph: Graph): string[] {
  const positions = new Map([...graph.nodes].map((node, i) => [node, i]));
  return [...graph.nodes].map(({ dependencies }) => [...dependencies].map((node) => positions.get(node)).join());
}

/** Why an executable graph can't take another graph's parameters. */
function obstacleToUpdate(executable: Graph, graph: Graph): { result: number; node?: GraphNode } | undefined {
  const [olds, oldShape, shape] = [[...executable.nodes], shapeOf(executable), shapeOf(graph)];
  if (olds.length !== graph.nodes.size) return { result: UPDATE.topologyChanged };
  for (const [i, node] of [...graph.nodes].entries()) {
    const old = at(olds, i).work;
    if (shape[i] !== oldShape[i]) return { result: UPDATE.topologyChanged, node };
    if (old.type !== node.work.type) return { result: UPDATE.nodeTypeChanged, node };
    const inner = old.type === "graph" && node.work.type === "graph" && obstacleToUpdate(old.graph, node.work.graph);
    if (inner) return inner;
  }
  return undefined;
}

export function graphApi(runtime: Runtime): Api {
  const { graphs, streams, memory } = runtime;
  const { all, executables, nodes } = graphs;

  /** With null arrays the program asks for the count. Otherwise the count says how much room the arrays have. */
  function answerLists(count: number, edgeData: number, ...lists: [address: number, nodes: GraphNode[]][]): void {
    const { length } = at(lists, 0)[1];
    const room = lists.some(([address]) => address) ? memory.u32(runtime.output(count)) : undefined;
    runtime.answer(count, Math.min(room ?? length, length));
    if (!room) return;
    for (const [address, list] of lists) {
      memory.bytes(runtime.output(address, 4 * room), 4 * room).fill(0);
      const handles = list.slice(0, room).map((node) => nodes.add(node));
      writeWords(memory, address, handles);
    }
    if (edgeData) memory.bytes(runtime.output(edgeData, EDGE_DATA_BYTES * room), EDGE_DATA_BYTES * room).fill(0);
  }

  const settingEdges =
    (isPresent: boolean) => (handle: number, fromList: number, toList: number, _edgeData: number, count: number) => {
      const graph = all.get(handle);
      const targets = graphs.readNodes(graph, toList, count);
      for (const [i, from] of graphs.readNodes(graph, fromList, count).entries()) {
        const to = at(targets, i);
        demand(from !== to, "a node can't depend on itself");
        demand(
          to.dependencies.has(from) !== isPresent,
          `the dependency is ${isPresent ? "there already" : "not there"}`,
        );
        graph.setEdge(from, to, isPresent);
      }
    };

  function instantiate(result: number, handle: number): void {
    const executable = all.get(handle).clone();
    demand(isAcyclic(executable), "the graph's dependencies form a cycle");
    runtime.answer(result, executables.add(executable));
  }

  return {
    cudaGraphCreate(result, flags) {
      demand(flags === 0, "the flags must be 0");
      runtime.answer(result, all.add(new Graph()));
    },
    cudaGraphDestroy(graph) {
      for (const node of all.remove(graph).nodes) graphs.forgetNode(node);
    },
    cudaGraphClone: (result, graph) => runtime.answer(result, all.add(all.get(graph).clone())),
    cudaGraphNodeFindInClone(result, node, clone) {
      const copy = all.get(clone).copies.get(nodes.get(node));
      demand(copy, "the graph is not a clone of the node's");
      runtime.answer(result, nodes.add(copy));
    },
    cudaGraphDestroyNode(handle) {
      const node = nodes.get(handle);
      node.graph.remove(node);
      graphs.forgetNode(node);
    },
    cudaGraphAddDependencies: settingEdges(true),
    cudaGraphRemoveDependencies: settingEdges(false),

    cudaGraphGetNodes: (graph, list, count) => answerLists(count, 0, [list, [...all.get(graph).nodes]]),
    cudaGraphGetRootNodes: (graph, list, count) =>
      answerLists(count, 0, [list, [...all.get(graph).nodes].filter(({ dependencies }) => dependencies.size === 0)]),
    cudaGraphGetEdges(graph, fromList, toList, edgeData, count) {
      const { edges } = all.get(graph);
      answerLists(count, edgeData, [fromList, edges.map(([from]) => from)], [toList, edges.map(([, to]) => to)]);
    },
    cudaGraphNodeGetDependencies: (node, list, edgeData, count) =>
      answerLists(count, edgeData, [list, [...nodes.get(node).dependencies]]),
    cudaGraphNodeGetDependentNodes(handle, list, edgeData, count) {
      const node = nodes.get(handle);
      answerLists(count, edgeData, [list, [...node.graph.nodes].filter(({ dependencies }) => dependencies.has(node))]);
    },
    __curunDescribeGraph(handle, buffer, capacity, lengthResult) {
      const text = describe(all.get(handle));
      runtime.answer(lengthResult, text.length);
      if (text.length <= capacity) memory.bytes(buffer, capacity).set(text);
    },

    cudaGraphInstantiate: instantiate,
    cudaGraphInstantiateWithFlags: instantiate,
    cudaGraphExecDestroy: (executable) => void executables.remove(executable),
    cudaGraphLaunch: (executable, stream) =>
      void streams.submit(stream, { type: "graph", graph: executables.get(executable) }),
    cudaGraphUpload(executable, stream) {
      executables.get(executable);
      streams.get(stream);
    },
    cudaGraphExecUpdate(executableHandle, handle, info) {
      const [executable, graph] = [executables.get(executableHandle), all.get(handle)];
      const obstacle = obstacleToUpdate(executable, graph);
      const culprit = obstacle?.node ? nodes.add(obstacle.node) : 0;
      writeWords(memory, runtime.output(info, 12), [obstacle?.result ?? UPDATE.success, culprit, 0]);
      // Programs try an update, and instantiate afresh if it fails, so the failure needs no warning.
      if (obstacle) throw new ApiError("cudaErrorGraphExecUpdateFailure");
      const fresh = graph.nodes.values();
      for (const node of executable.nodes) node.work = copyOf(must(fresh.next().value).work);
    },
    cudaGraphNodeSetEnabled(executable, node, isEnabled) {
      graphs.executableNode(executable, node).isEnabled = isEnabled !== 0;
    },
    cudaGraphNodeGetEnabled: (executable, node, result) =>
      runtime.answer(result, Number(graphs.executableNode(executable, node).isEnabled)),
  };
}

/** In Graphviz's language. */
function describe(graph: Graph): Uint8Array {
  const positions = new Map([...graph.nodes].map((node, i) => [node, i]));
  const labelOf = ({ work }: GraphNode) => (work.type === "kernel" ? work.kernel.kernel.title : work.type);
  const lines = [
    ...[...positions].map(([node, i]) => `${i} [label=${JSON.stringify(labelOf(node))}]`),
    ...graph.edges.map(([from, to]) => `${positions.get(from)} -> ${positions.get(to)}`),
  ];
  return encodeText(`digraph dot {\n${lines.map((line) => `  ${line};\n`).join("")}}\n`);
}
