import { closure } from "../base/collections.ts";
import type { Cfg } from "./cfg.ts";
import type { Block } from "./ir.ts";

export interface Loop {
  readonly header: Block;
  /** The blocks that jump back to the header. */
  readonly latches: readonly Block[];
  readonly blocks: ReadonlySet<Block>;
  readonly parent: Loop | undefined;
}

/** The natural loops of a function. */
export class Loops {
  /** Each loop comes before those inside it. */
  readonly all: Loop[] = [];
  private readonly innermost = new Map<Block, Loop>();

  constructor(cfg: Cfg) {
    for (const header of cfg.order) {
      const latches = cfg.predecessors(header).filter((from) => cfg.dominates(header, from));
      if (latches.length === 0) continue;
      const blocks = closure([header, ...latches], (block) => (block === header ? [] : cfg.predecessors(block)));
      const loop = { header, latches, blocks, parent: this.innermost.get(header) };
      this.all.push(loop);
      for (const block of blocks) this.innermost.set(block, loop);
    }
  }

  /** The innermost loop around a block. */
  of(block: Block): Loop | undefined {
    return this.innermost.get(block);
  }

  headedBy(block: Block): Loop | undefined {
    const loop = this.of(block);
    return loop?.header === block ? loop : undefined;
  }
}

export function exitsOf(loop: Loop): { from: Block; to: Block }[] {
  return [...loop.blocks].flatMap((from) =>
    from.end.targets.filter((to) => !loop.blocks.has(to)).map((to) => ({ from, to })),
  );
}
