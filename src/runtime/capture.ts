import { closure } from "../base/collections.ts";
import type { ErrorName } from "../cuda/error-codes.ts";
import { ApiError, demand } from "./api-error.ts";
import { Graph, type GraphNode } from "./graph.ts";
import type { Stream } from "./streams.ts";
import type { Work } from "./work.ts";

/** Work that streams are recording into a graph instead of running. */
export class Capture {
  /** The streams that take part, each with the nodes that its next work will depend on. */
  readonly frontiers = new Map<Stream, readonly GraphNode[]>();
  isInvalid = false;

  constructor(
    readonly id: number,
    readonly origin: Stream,
    /** Whether calls such as `cudaMalloc` are allowed meanwhile. */
    readonly isRelaxed: boolean,
    readonly graph = new Graph(),
  ) {
    this.frontiers.set(origin, []);
  }

  /** Whether all the work of the other streams comes before the end of the first one's. */
  get isJoined(): boolean {
    const joined = closure(this.frontierOf(this.origin), ({ dependencies }) => dependencies);
    return [...this.frontiers.values()].flat().every((node) => joined.has(node));
  }

  frontierOf(stream: Stream): readonly GraphNode[] {
    return this.frontiers.get(stream) ?? [];
  }

  add(stream: Stream, work: Work): void {
    this.demandValid();
    this.frontiers.set(stream, [this.graph.add(work, this.frontierOf(stream))]);
  }

  /** Makes a stream's next work depend on some more nodes. */
  follow(stream: Stream, nodes: readonly GraphNode[]): void {
    this.demandValid();
    this.frontiers.set(stream, [...new Set([...this.frontierOf(stream), ...nodes])]);
  }

  demandValid(): void {
    demand(!this.isInvalid, "an earlier call failed during the capture", "cudaErrorStreamCaptureInvalidated");
  }

  /** Fails a call, and with it the capture. */
  refuse(reason: string, name: ErrorName = "cudaErrorStreamCaptureUnsupported"): never {
    this.isInvalid = true;
    throw new ApiError(name, reason);
  }
}
