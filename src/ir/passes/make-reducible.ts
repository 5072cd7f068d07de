import { closure } from "../../base/collections.ts";
import { at } from "../../base/errors.ts";
import { Builder } from "../builder.ts";
import { Cfg } from "../cfg.ts";
import { definingBlocks, interpose } from "../edit.ts";
import { type Block, type Func, int, newBlock, usersIn } from "../ir.ts";
import { addSlots, demotePhis, demoteValues, newSlot } from "./demote.ts";
import { promoteSlots } from "./promote-slots.ts";
import { removeUnreachableBlocks } from "./tidy-blocks.ts";

const isReducible = (cfg: Cfg) =>
  cfg.order.every((from) => from.end.targets.every((to) => cfg.rank(to) > cfg.rank(from) || cfg.dominates(to, from)));

/** The entries of the outermost cycle among `blocks` that has several. */
function findTangle(cfg: Cfg, blocks: ReadonlySet<Block>): Block[] | undefined {
  const unvisited = new Set(blocks);
  // Kosaraju's method needs the order of a search confined to these blocks.
  const finished: Block[] = [];
  const search = (block: Block) => {
    if (!unvisited.delete(block)) return;
    for (const target of block.end.targets) search(target);
    finished.push(block);
  };
  for (const block of blocks) search(block);
  const unassigned = new Set(blocks);
  for (const root of finished.reverse()) {
    if (!unassigned.has(root)) continue;
    const cycle = closure([root], (block) => cfg.predecessors(block).filter((from) => unassigned.has(from)));
    for (const block of cycle) unassigned.delete(block);
    if (cycle.size === 1) continue;
    const entries = [...cycle].filter((block) => cfg.predecessors(block).some((from) => !cycle.has(from)));
    if (entries.length > 1) return entries;
    cycle.delete(at(entries, 0));
    const inner = findTangle(cfg, cycle);
    if (inner) return inner;
  }
  return undefined;
}

/** Sends every jump to one of the entries through a single header, which picks the entry by number. */
function addDispatch(func: Func, cfg: Cfg, entries: readonly Block[]): void {
  const [wanted, header] = [newSlot("i32"), newBlock()];
  addSlots(func, [wanted]);
  for (const [number, entry] of entries.entries()) {
    for (const from of cfg.predecessors(entry)) {
      const edge = new Builder(interpose(func, [from], entry));
      edge.store(wanted, int(number));
      edge.jump(header);
    }
  }
  const build = new Builder(header, func.blocks);
  build.enter(header);
  const choice = build.load("i32", wanted);
  for (const [number, entry] of entries.slice(0, -1).entries()) {
    const next = newBlock();
    build.branch(build.compare("eq", choice, number), entry, next);
    build.enter(next);
  }
  build.jump(at(entries, entries.length - 1));
}

/** Gives every cycle one entry. Others come from `goto`, and from resuming in the middle of a loop. */
export function makeReducible(func: Func): void {
  if (isReducible(removeUnreachableBlocks(func))) return;
  demotePhis(func);
  const homes = definingBlocks(func);
  const crossing = func.blocks.flatMap((block) =>
    usersIn(block).flatMap((user) =>
      user.args.filter((value) => value.op !== "slot" && (homes.get(value) ?? block) !== block),
    ),
  );
  addSlots(func, demoteValues(func, new Set(crossing)).values());
  for (;;) {
    const cfg = new Cfg(func);
    const entries = findTangle(cfg, new Set(cfg.order));
    if (!entries) break;
    addDispatch(func, cfg, entries);
  }
  promoteSlots(func);
}
