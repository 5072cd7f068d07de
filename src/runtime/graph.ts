import { getOrAdd } from "../base/collections.ts";
import { must } from "../base/errors.ts";
import type { Work } from "./work.ts";

export interface GraphNode {
  readonly graph: Graph;
  work: Work;
  isEnabled: boolean;
  readonly dependencies: Set<GraphNode>;
}

/** Work, and what must come before what. An executable graph is a copy of one. */
export class Graph {
  readonly nodes = new Set<GraphNode>();
  /** In a copy: the node that each of the original's has become. */
  readonly copies = new Map<GraphNode, GraphNode>();
  private sorted: readonly GraphNode[] | undefined;

  /** Each node after its dependencies, or nothing if they form a cycle. */
  get order(): readonly GraphNode[] | undefined {
    this.sorted ??= this.sort();
    return this.sorted.length === this.nodes.size ? this.sorted : undefined;
  }

  get edges(): [from: GraphNode, to: GraphNode][] {
    return [...this.nodes].flatMap((to) => [...to.dependencies].map((from): [GraphNode, GraphNode] => [from, to]));
  }

  add(work: Work, dependencies: Iterable<GraphNode>): GraphNode {
    const node = { graph: this, work, isEnabled: true, dependencies: new Set(dependencies) };
    this.nodes.add(node);
    this.sorted = undefined;
    return node;
  }

  remove(node: GraphNode): void {
    this.nodes.delete(node);
    for (const other of this.nodes) other.dependencies.delete(node);
    this.sorted = undefined;
  }

  setEdge(from: GraphNode, to: GraphNode, isPresent: boolean): void {
    if (isPresent) to.dependencies.add(from);
    else to.dependencies.delete(from);
    this.sorted = undefined;
  }

  clone(): Graph {
    const copy = new Graph();
    for (const node of this.nodes) copy.copies.set(node, copy.add(copyOf(node.work), []));
    for (const [from, to] of this.edges) copy.setEdge(must(copy.copies.get(from)), must(copy.copies.get(to)), true);
    return copy;
  }

  private sort(): GraphNode[] {
    const dependents = new Map<GraphNode, GraphNode[]>();
    for (const [from, to] of this.edges) getOrAdd(dependents, from, () => []).push(to);
    const waiting = new Map([...this.nodes].map((node) => [node, node.dependencies.size]));
    const ready = [...this.nodes].filter(({ dependencies }) => dependencies.size === 0);
    for (const node of ready) {
      for (const next of dependents.get(node) ?? []) {
        const left = must(waiting.get(next)) - 1;
        waiting.set(next, left);
        if (left === 0) ready.push(next);
      }
    }
    return ready;
  }
}

/** Only a child graph can change after it is made. */
export const copyOf = (work: Work): Work => (work.type === "graph" ? { ...work, graph: work.graph.clone() } : work);
