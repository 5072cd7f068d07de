import { type Api, demand } from "../api-error.ts";
import { Capture } from "../capture.ts";
import type { Graph } from "../graph.ts";
import type { Runtime } from "../runtime.ts";
import { writeWords } from "./structs.ts";

const RELAXED = 2;
const STATUS = { none: 0, active: 1, invalidated: 2 } as const;
const SET_DEPENDENCIES = 1;

const statusOf = (capture: Capture | undefined) =>
  !capture ? STATUS.none : capture.isInvalid ? STATUS.invalidated : STATUS.active;

const demandMode = (mode: number) => demand(mode <= RELAXED, `${mode} is not a cudaStreamCaptureMode`);

export function captureApi(runtime: Runtime): Api {
  const { streams, graphs, memory } = runtime;
  let [lastId, threadMode] = [0, 0];

  function begin(handle: number, mode: number, graph?: Graph): Capture {
    const stream = streams.get(handle);
    demandMode(mode);
    demand(
      stream !== streams.legacy,
      "the default stream can't capture; make a stream with cudaStreamCreate",
      "cudaErrorStreamCaptureUnsupported",
    );
    demand(!streams.captureOf(stream), "the stream is capturing already", "cudaErrorIllegalState");
    const capture = new Capture(++lastId, stream, mode === RELAXED, graph);
    streams.captures.add(capture);
    return capture;
  }

  function capturing(handle: number) {
    const stream = streams.get(handle);
    const capture = streams.captureOf(stream);
    demand(capture, "the stream is not capturing", "cudaErrorIllegalState");
    return { stream, capture };
  }

  /** Asking never spoils a capture. */
  const peek = (handle: number) => [...streams.captures].find(({ frontiers }) => frontiers.has(streams.get(handle)));

  return {
    cudaStreamBeginCapture: (stream, mode) => void begin(stream, mode),
    cudaStreamBeginCaptureToGraph(stream, handle, list, _edgeData, count, mode) {
      const graph = graphs.all.get(handle);
      const nodes = graphs.readNodes(graph, list, count);
      const capture = begin(stream, mode, graph);
      capture.follow(capture.origin, nodes);
    },
    cudaStreamEndCapture(handle, result) {
      const { stream, capture } = capturing(handle);
      if (stream !== capture.origin)
        capture.refuse("the capture began in another stream", "cudaErrorStreamCaptureUnmatched");
      streams.captures.delete(capture);
      if (result) runtime.answer(result, 0);
      capture.demandValid();
      demand(
        capture.isJoined,
        "the stream must first wait, with cudaStreamWaitEvent, for the work captured in other streams",
        "cudaErrorStreamCaptureUnjoined",
      );
      if (result) runtime.answer(result, graphs.all.add(capture.graph));
    },
    cudaStreamIsCapturing: (stream, result) => runtime.answer(result, statusOf(peek(stream))),
    cudaStreamGetCaptureInfo(stream, status, id, graph, list, edgeData, count) {
      const capture = peek(stream);
      runtime.answer(status, statusOf(capture));
      if (!capture) return;
      const nodes = capture.frontierOf(streams.get(stream)).map((node) => graphs.nodes.add(node));
      if (id) memory.setU64(runtime.output(id, 8), capture.id);
      if (graph) runtime.answer(graph, graphs.all.add(capture.graph));
      if (count) runtime.answer(count, nodes.length);
      if (edgeData) runtime.answer(edgeData, 0);
      if (!list) return;
      const copy = graphs.lend(capture, 4 * nodes.length);
      writeWords(memory, copy, nodes);
      runtime.answer(list, copy);
    },
    cudaStreamUpdateCaptureDependencies(handle, list, _edgeData, count, flags) {
      const { stream, capture } = capturing(handle);
      const nodes = graphs.readNodes(capture.graph, list, count);
      if (flags === SET_DEPENDENCIES) capture.frontiers.set(stream, []);
      capture.follow(stream, nodes);
    },
    cudaThreadExchangeStreamCaptureMode(pointer) {
      const mode = memory.u32(runtime.output(pointer));
      demandMode(mode);
      runtime.answer(pointer, threadMode);
      threadMode = mode;
      streams.isRelaxed = mode === RELAXED;
    },
  };
}
