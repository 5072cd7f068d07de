// The kinds of node. Each has the same family of calls: to add one, and to read and change its parameters.
import { roundUp } from "../../base/numbers.ts";
import { type Api, demand } from "../api-error.ts";
import type { GraphNode } from "../graph.ts";
import type { Runtime } from "../runtime.ts";
import { checkedCopy, checkedFill, flat, row } from "../transfers.ts";
import type { Work } from "../work.ts";
import { insideSymbol, readCopy3D, writeCopy3D } from "./copy-parameters.ts";
import { freeable } from "./memory.ts";
import { readDim3, readWords, writeWords } from "./structs.ts";

/** By `cudaGraphNodeType`. */
const NODE_TYPES: Record<Work["type"], number> = {
  kernel: 0,
  memcpy: 1,
  memset: 2,
  host: 3,
  graph: 4,
  empty: 5,
  waitEvent: 6,
  eventRecord: 7,
  memAlloc: 10,
  memFree: 11,
};

const KERNEL_PARAMETERS = { grid: 4, block: 16, sharedBytes: 28, arguments: 32, bytes: 40 } as const;
const ALLOCATION_PARAMETERS = { size: 36, pointer: 40, bytes: 44 } as const;

type ReadWork = (...parameters: number[]) => Work;

/** Each turns a call's last arguments into checked work. */
function readers(runtime: Runtime) {
  const { memory, launcher, graphs, streams } = runtime;
  return {
    kernel(parameters) {
      runtime.output(parameters, KERNEL_PARAMETERS.bytes);
      const configuration = {
        grid: readDim3(memory, parameters + KERNEL_PARAMETERS.grid),
        block: readDim3(memory, parameters + KERNEL_PARAMETERS.block),
        dynamicSharedBytes: memory.u32(parameters + KERNEL_PARAMETERS.sharedBytes),
      };
      return launcher.checked(
        memory.u32(parameters),
        configuration,
        memory.u32(parameters + KERNEL_PARAMETERS.arguments),
      );
    },
    memcpy: (parameters) => readCopy3D(runtime, parameters),
    memcpy1D: (to, from, bytes, kind) => checkedCopy(runtime, flat(to), flat(from), row(bytes), kind),
    toSymbol(symbol, from, bytes, offset, kind) {
      const to = insideSymbol(runtime, symbol, offset, bytes, kind, "HostToDevice");
      return checkedCopy(runtime, to, flat(from), row(bytes), kind);
    },
    fromSymbol(to, symbol, bytes, offset, kind) {
      const from = insideSymbol(runtime, symbol, offset, bytes, kind, "DeviceToHost");
      return checkedCopy(runtime, flat(to), from, row(bytes), kind);
    },
    memset(parameters) {
      const [to = 0, pitch = 0, value = 0, elementBytes = 0, width = 0, height = 0] = readWords(runtime, parameters, 6);
      demand([1, 2, 4].includes(elementBytes), "elementSize must be 1, 2 or 4");
      demand(width * height > 0, "the width and the height must be at least 1");
      return checkedFill(runtime, flat(to, pitch), value, row(width * elementBytes, height), elementBytes);
    },
    host(parameters) {
      const [call = 0, data = 0] = readWords(runtime, parameters, 2);
      demand(call, "the function is null");
      return { type: "host", call, data };
    },
    graph: (graph) => ({ type: "graph", graph: graphs.all.get(graph).clone() }),
    memAlloc(parameters) {
      const bytes = memory.u32(runtime.output(parameters, ALLOCATION_PARAMETERS.bytes) + ALLOCATION_PARAMETERS.size);
      return { type: "memAlloc", address: graphs.memory.allocate(parameters + ALLOCATION_PARAMETERS.pointer, bytes) };
    },
    memFree(address) {
      demand(
        graphs.memory.release(freeable(runtime, address, "cudaFree")),
        "a graph can only free what a graph allocates",
      );
      return { type: "memFree", address };
    },
    eventRecord: (event) => ({ type: "eventRecord", event: streams.events.get(event) }),
    waitEvent: (event) => ({ type: "waitEvent", event: streams.events.get(event) }),
  } satisfies Record<string, ReadWork>;
}

export function graphNodeApi(runtime: Runtime): Api {
  const { graphs, memory, streams } = runtime;
  const read = readers(runtime);

  const adding =
    (readWork: ReadWork) =>
    (result: number, handle: number, list: number, count: number, ...parameters: number[]) => {
      const graph = graphs.all.get(handle);
      const node = graph.add(readWork(...parameters), graphs.readNodes(graph, list, count));
      runtime.answer(result, graphs.nodes.add(node));
    };

  function replace(node: GraphNode, work: Work): void {
    demand(node.work.type === work.type, `this is a ${node.work.type} node`);
    node.work = work;
  }

  const settingInExecutable =
    (readWork: ReadWork) =>
    (executable: number, node: number, ...parameters: number[]) =>
      replace(graphs.executableNode(executable, node), readWork(...parameters));

  const family = (kind: string, readWork: ReadWork, variant = "", what = "Params"): Api => ({
    [`cudaGraphAdd${kind}Node${variant}`]: adding(readWork),
    [`cudaGraph${kind}NodeSet${what}${variant}`]: (node, ...parameters) =>
      replace(graphs.nodes.get(node), readWork(...parameters)),
    [`cudaGraphExec${kind}NodeSet${what}${variant}`]: settingInExecutable(readWork),
  });

  function workOf<Type extends Work["type"]>(node: number, type: Type): Work & { type: Type } {
    const { work } = graphs.nodes.get(node);
    demand(work.type === type, `this is a ${work.type} node`);
    return work as Work & { type: Type };
  }

  const answerWords = (result: number, words: readonly number[]) =>
    writeWords(memory, runtime.output(result, 4 * words.length), words);

  return {
    ...family("Kernel", read.kernel),
    ...family("Memcpy", read.memcpy),
    ...family("Memcpy", read.memcpy1D, "1D"),
    ...family("Memcpy", read.toSymbol, "ToSymbol"),
    ...family("Memcpy", read.fromSymbol, "FromSymbol"),
    ...family("Memset", read.memset),
    ...family("Host", read.host),
    ...family("EventRecord", read.eventRecord, "", "Event"),
    ...family("EventWait", read.waitEvent, "", "Event"),
    cudaGraphAddEmptyNode: adding(() => ({ type: "empty" })),
    cudaGraphAddMemAllocNode: adding(read.memAlloc),
    cudaGraphAddMemFreeNode: adding(read.memFree),
    cudaGraphAddChildGraphNode: adding(read.graph),
    cudaGraphExecChildGraphNodeSetParams: settingInExecutable(read.graph),

    cudaGraphNodeGetType: (node, result) => runtime.answer(result, NODE_TYPES[graphs.nodes.get(node).work.type]),
    cudaGraphKernelNodeGetParams(node, result) {
      const { kernel, configuration, packed } = workOf(node, "kernel");
      const { grid, block, dynamicSharedBytes } = configuration;
      const places = kernel.kernel.arguments;
      const listOffset = roundUp(packed.length, 4);
      const values = graphs.lend(graphs.nodes.get(node), listOffset + 4 * places.length);
      memory.bytes(values, packed.length).set(packed);
      const pointers = places.map(({ offset }) => values + offset);
      writeWords(memory, values + listOffset, pointers);
      const shape = [grid, block].flatMap(({ x, y, z }) => [x, y, z]);
      answerWords(result, [
        runtime.program.hostAddressOf(kernel),
        ...shape,
        dynamicSharedBytes,
        values + listOffset,
        0,
      ]);
    },
    cudaGraphMemcpyNodeGetParams: (node, result) => writeCopy3D(runtime, result, workOf(node, "memcpy")),
    cudaGraphMemsetNodeGetParams(node, result) {
      const { to, value, elementBytes, volume } = workOf(node, "memset");
      answerWords(result, [to.address, to.pitch, value, elementBytes, volume.width / elementBytes, volume.height]);
    },
    cudaGraphHostNodeGetParams(node, result) {
      const { call, data } = workOf(node, "host");
      answerWords(result, [call, data]);
    },
    cudaGraphChildGraphNodeGetGraph: (node, result) =>
      runtime.answer(result, graphs.all.add(workOf(node, "graph").graph)),
    cudaGraphEventRecordNodeGetEvent: (node, result) =>
      runtime.answer(result, streams.events.add(workOf(node, "eventRecord").event)),
    cudaGraphEventWaitNodeGetEvent: (node, result) =>
      runtime.answer(result, streams.events.add(workOf(node, "waitEvent").event)),
  };
}
