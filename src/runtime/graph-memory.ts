import { closure } from "../base/collections.ts";
import { must } from "../base/errors.ts";
import type { Allocation } from "./allocations.ts";
import { allocate } from "./api/memory.ts";
import type { Graph } from "./graph.ts";
import type { Runtime } from "./runtime.ts";

const workIn = ({ nodes }: Graph) => [...nodes].map(({ work }) => work);

/** A graph's allocation has the same address in every launch, so it stays until it is freed and no graph can run again. */
export class GraphMemory {
  private readonly owned = new Set<Allocation>();
  private readonly released = new Set<Allocation>();

  constructor(private readonly runtime: Runtime) {}

  /** Also returns the address through a pointer. */
  allocate(result: number, bytes: number): number {
    this.trim();
    const address = allocate(this.runtime, result, bytes, "device", {});
    if (address) this.owned.add(must(this.runtime.allocations.containing(address)));
    return address;
  }

  /** Returns false, and does nothing, if no graph allocated this. */
  release(allocation: Allocation): boolean {
    if (this.owned.has(allocation)) this.released.add(allocation);
    return this.owned.has(allocation);
  }

  trim(): void {
    if (this.released.size === 0) return;
    const { graphs, streams, device, allocations } = this.runtime;
    const roots = [
      ...graphs.all.values,
      ...graphs.executables.values,
      ...[...streams.captures].map(({ graph }) => graph),
    ];
    const alive = closure(roots, (graph) =>
      workIn(graph).flatMap((work) => (work.type === "graph" ? [work.graph] : [])),
    );
    const held = new Set([...alive].flatMap(workIn).map((work) => work.type === "memAlloc" && work.address));
    for (const allocation of this.released) {
      if (held.has(allocation.start)) continue;
      device.wait(device.ticket);
      allocations.free(allocation);
      this.owned.delete(allocation);
      this.released.delete(allocation);
    }
  }

  /** The runtime frees the memory itself, with the program's other allocations. */
  reset(): void {
    this.owned.clear();
    this.released.clear();
  }
}
