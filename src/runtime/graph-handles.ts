import type { Allocation } from "./allocations.ts";
import { readWords } from "./api/structs.ts";
import { demand } from "./api-error.ts";
import type { Graph, GraphNode } from "./graph.ts";
import { GraphMemory } from "./graph-memory.ts";
import { Handles } from "./handles.ts";
import type { Runtime } from "./runtime.ts";

/** The graphs and nodes that the program holds. */
export class GraphHandles {
  readonly all = new Handles<Graph>("graph", "cudaErrorInvalidValue");
  readonly executables = new Handles<Graph>("executable graph", "cudaErrorInvalidValue");
  readonly nodes = new Handles<GraphNode>("node", "cudaErrorInvalidValue");
  readonly memory: GraphMemory;
  private readonly loans = new Map<object, Allocation>();

  constructor(private readonly runtime: Runtime) {
    this.memory = new GraphMemory(runtime);
  }

  /** An array of a graph's nodes in the program's memory. */
  readNodes(graph: Graph, list: number, count: number): GraphNode[] {
    const nodes = count === 0 ? [] : readWords(this.runtime, list, count).map((handle) => this.nodes.get(handle));
    demand(
      nodes.every((node) => node.graph === graph),
      "a node belongs to another graph",
    );
    return nodes;
  }

  /** The counterpart, in an executable graph, of a node of the graph that it was made from. */
  executableNode(executable: number, node: number): GraphNode {
    const copy = this.executables.get(executable).copies.get(this.nodes.get(node));
    demand(copy, "the node was not in the graph when that was instantiated");
    return copy;
  }

  /** Host memory for an answer that points into CUDA's own data. Asking about the same owner again reuses it. */
  lend(owner: object, bytes: number): number {
    const old = this.loans.get(owner);
    if (old && old.bytes >= bytes) return old.start;
    const loan = this.runtime.allocations.require({ bytes: Math.max(bytes, 1), kind: "pinned" }, "the answer");
    this.takeBack(owner);
    this.loans.set(owner, loan);
    return loan.start;
  }

  forgetNode(node: GraphNode): void {
    this.nodes.forget(node);
    this.takeBack(node);
  }

  reset(): void {
    this.memory.reset();
    for (const handles of [this.all, this.executables, this.nodes]) handles.clear();
    for (const owner of this.loans.keys()) this.takeBack(owner);
  }

  private takeBack(owner: object): void {
    const loan = this.loans.get(owner);
    if (loan) this.runtime.allocations.free(loan);
    this.loans.delete(owner);
  }
}
