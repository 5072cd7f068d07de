import type { Cfg } from "../ir/cfg.ts";
import type { Block } from "../ir/ir.ts";
import { exitsOf, type Loop, type Loops } from "../ir/loops.ts";

/** Where lanes that parted at a branch come together again. The function must be in loop-closed form. */
export class Divergence {
  /** Branches at which lanes may part. */
  readonly branches = new Set<Block>();
  /** Blocks that lanes may reach by different edges, or at different times. */
  readonly joins = new Set<Block>();
  /** Loop exits that some lanes may take while others go round again. */
  readonly staggeredExits = new Set<Block>();
  /** Whether lanes may end up suspended at different places. */
  fragments = false;

  constructor(
    private readonly cfg: Cfg,
    private readonly loops: Loops,
  ) {}

  /** Follows each way out of a branch with a label of its own. A block that gets two labels is a join. */
  addBranch(branch: Block): void {
    this.branches.add(branch);
    const labels = new Map<Block, Block>();
    const parked = new Set<Block>();
    const arrive = (block: Block, label: Block) => {
      const isJoin = (labels.get(block) ?? label) !== label;
      if (isJoin) this.joins.add(block);
      labels.set(block, isJoin ? block : label);
    };
    for (const target of branch.end.targets) arrive(target, target);
    const done = new Set<Block>();
    for (let loop = this.loops.of(branch); ; loop = loop.parent) {
      let goesRound: Block | undefined;
      for (const block of this.cfg.order) {
        const label = labels.get(block);
        if (!label || done.has(block) || (loop && !loop.blocks.has(block))) continue;
        done.add(block);
        if (block.body.some(({ op }) => op === "simt.park")) parked.add(label);
        for (const target of block.end.targets) {
          if (this.cfg.rank(target) > this.cfg.rank(block)) arrive(target, label);
          else if (target === loop?.header) goesRound = label;
        }
      }
      if (!loop || !this.leave(loop, labels, goesRound)) break;
    }
    this.fragments ||= parked.size > 1;
  }

  /** Labels a loop's exits. Returns whether any lanes leave apart from the others. */
  private leave(loop: Loop, labels: Map<Block, Block>, goesRound: Block | undefined): boolean {
    const exits = exitsOf(loop).map(({ to }) => to);
    const early = exits.filter((exit) => (labels.get(exit) ?? goesRound) !== goesRound);
    for (const exit of early) {
      this.joins.add(exit);
      this.staggeredExits.add(exit);
    }
    // Lanes that go round may leave by any exit later.
    for (const exit of exits) labels.set(exit, early.includes(exit) || !goesRound ? exit : goesRound);
    return early.length > 0;
  }
}
