import { must } from "../base/errors.ts";
import { type Block, entryOf, type Func } from "./ir.ts";

interface Node {
  readonly predecessors: Block[];
  readonly children: Block[];
  rank: number;
  dominator?: Block;
  /** The span of a walk over the dominator tree in which this block is open. */
  entered: number;
  left: number;
}

/** A snapshot of a function's reachable blocks: their order, predecessors and dominators. */
export class Cfg {
  /** Reverse post-order. Where it leaves a choice, the function's own order decides. */
  readonly order: Block[] = [];
  private readonly nodes = new Map<Block, Node>();

  constructor(func: Func) {
    const position = new Map(func.blocks.map((block, index) => [block, index]));
    const visit = (block: Block) => {
      if (this.nodes.has(block)) return;
      this.nodes.set(block, { predecessors: [], children: [], rank: 0, entered: 0, left: 0 });
      const lastFirst = block.end.targets.toSorted((a, b) => must(position.get(b)) - must(position.get(a)));
      for (const target of lastFirst) visit(target);
      this.order.push(block);
    };
    visit(entryOf(func));
    this.order.reverse();
    for (const [rank, block] of this.order.entries()) {
      this.node(block).rank = rank;
      for (const target of block.end.targets) this.node(target).predecessors.push(block);
    }
    this.findDominators(entryOf(func));
  }

  has(block: Block): boolean {
    return this.nodes.has(block);
  }

  rank(block: Block): number {
    return this.node(block).rank;
  }

  predecessors(block: Block): readonly Block[] {
    return this.node(block).predecessors;
  }

  /** The nearest other block that every path to this one passes. */
  dominator(block: Block): Block | undefined {
    return this.node(block).dominator;
  }

  /** The blocks whose dominator this is, in order. */
  children(block: Block): readonly Block[] {
    return this.node(block).children;
  }

  dominates(above: Block, below: Block): boolean {
    const [outer, inner] = [this.node(above), this.node(below)];
    return outer.entered <= inner.entered && inner.left <= outer.left;
  }

  private node(block: Block): Node {
    return must(this.nodes.get(block), "a reachable block");
  }

  private commonDominator(first: Block, second: Block): Block {
    let [a, b] = [first, second];
    while (a !== b) {
      if (this.rank(a) > this.rank(b)) a = must(this.dominator(a));
      else b = must(this.dominator(b));
    }
    return a;
  }

  // Cooper, Harvey and Kennedy's iteration.
  private findDominators(entry: Block): void {
    const others = this.order.slice(1);
    for (let changed = true; changed; ) {
      changed = false;
      for (const block of others) {
        const known = this.predecessors(block).filter((from) => from === entry || this.dominator(from));
        const dominator = known.reduce((a, b) => this.commonDominator(a, b));
        changed ||= dominator !== this.dominator(block);
        this.node(block).dominator = dominator;
      }
    }
    for (const block of others) this.node(must(this.dominator(block))).children.push(block);
    let clock = 0;
    const number = (block: Block) => {
      this.node(block).entered = clock++;
      for (const child of this.children(block)) number(child);
      this.node(block).left = clock++;
    };
    number(entry);
  }
}
