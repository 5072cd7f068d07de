// Cuts a kernel at the points where it suspends. Each region runs from one such point to the next ones.
import { closure, getOrAdd } from "../../base/collections.ts";
import { at, must } from "../../base/errors.ts";
import { Builder } from "../../ir/builder.ts";
import { cloneBlocks, definingBlocks, keepIncoming, rewrite } from "../../ir/edit.ts";
import {
  type Block,
  entryOf,
  type Func,
  type Instruction,
  isDefinition,
  isPure,
  jump,
  newBlock,
  operand,
  type Value,
} from "../../ir/ir.ts";
import { addSlots, demoteValues } from "../../ir/passes/demote.ts";
import { promoteSlots } from "../../ir/passes/promote-slots.ts";
import { simplify } from "../../ir/passes/simplify.ts";

/** Values that take no more instructions than this are computed again rather than saved. */
const RECOMPUTE_LIMIT = 12;

const suspensionOf = (block: Block) => block.body.find((instruction) => instruction.op === "simt.suspend");

/** Ends a block at each suspension, and returns the blocks in which lanes resume. */
function splitAtSuspensions(func: Func): Block[] {
  const resumptions: Block[] = [];
  rewrite(func, (instruction, build) => {
    if (instruction.op !== "simt.suspend") return undefined;
    const copy = build.emit(instruction, "void");
    const next = newBlock();
    build.jump(next);
    resumptions.push(build.enter(next));
    return copy;
  });
  return resumptions;
}

function liveAtStart(func: Func): Map<Block, Set<Value>> {
  const homes = definingBlocks(func);
  const predecessors = new Map<Block, Block[]>();
  for (const block of func.blocks)
    for (const target of block.end.targets) getOrAdd(predecessors, target, () => []).push(block);
  const live = new Map(func.blocks.map((block) => [block, new Set<Value>()]));
  function use(value: Value, block: Block): void {
    const values = must(live.get(block));
    if ((homes.get(value) ?? block) === block || values.has(value)) return;
    values.add(value);
    for (const predecessor of predecessors.get(block) ?? []) use(value, predecessor);
  }
  for (const block of func.blocks) {
    for (const phi of block.phis) for (const [i, value] of phi.args.entries()) use(value, at(phi.from, i));
    for (const user of [...block.body, block.end]) for (const value of user.args) use(value, block);
  }
  return live;
}

/** A copy of the instructions that give a value from the thread's own indices and arguments, if they are few. */
function recipeFor(value: Value): Instruction[] | undefined {
  const copies = new Map<Value, Instruction>();
  let visited = 0;
  function copy(part: Value): Value | undefined {
    if (!isDefinition(part) || copies.has(part)) return copies.get(part) ?? part;
    if (part.op === "phi" || !isPure(part) || ++visited > RECOMPUTE_LIMIT || /div|rem|sqrt/.test(part.op))
      return undefined;
    const args = part.args.map(copy);
    if (!args.every((arg) => arg !== undefined)) return undefined;
    copies.set(part, { ...part, args });
    return copies.get(part);
  }
  return copy(value) && [...copies.values()];
}

/** A value that lives across a suspension. */
interface Carried {
  readonly value: Value;
  readonly slot: Instruction;
  readonly cell: number;
  readonly recipe: readonly Instruction[] | undefined;
}

function resumeBlock(start: Block, carried: readonly Carried[]): Block {
  const build = new Builder(newBlock(jump(start)));
  for (const { value, slot, cell, recipe } of carried) {
    const steps = recipe && at([...cloneBlocks([{ ...newBlock(), body: [...recipe] }], new Map()).values()], 0).body;
    build.block.body.push(...(steps ?? []));
    build.store(slot, steps?.at(-1) ?? build.emit({ op: "simt.restore", cell }, value.type));
  }
  return build.block;
}

/** The first region starts the kernel. Lanes that park for region N are resumed there. */
export function splitRegions(func: Func): Func[] {
  const starts = [entryOf(func), ...splitAtSuspensions(func)];
  const live = liveAtStart(func);
  const liveAt = (start: Block) => [...must(live.get(start))];
  const recipes = new Map(starts.flatMap(liveAt).map((value) => [value, recipeFor(value)]));
  const slots = demoteValues(func, recipes.keys());
  const carried = new Map(
    [...slots].map(([value, slot], cell) => [value, { value, slot, cell, recipe: recipes.get(value) }]),
  );
  const carriedTo = (start: Block) => liveAt(start).map((value) => must(carried.get(value)));

  for (const block of func.blocks) {
    const suspension = suspensionOf(block);
    if (suspension?.op !== "simt.suspend") continue;
    const next = at(block.end.targets, 0);
    const build = new Builder(block);
    block.body = block.body.filter((instruction) => instruction !== suspension);
    for (const { value, slot, cell, recipe } of carriedTo(next)) {
      if (!recipe) build.emit({ op: "simt.save", cell }, "void", build.load(value.type, slot));
    }
    build.emit({ op: "simt.park", wait: suspension.wait, region: starts.indexOf(next) }, "void");
    block.end = newBlock().end;
  }

  return starts.map((start, index) => {
    const reached = closure([start], (block) => block.end.targets);
    const copies = cloneBlocks(
      func.blocks.filter((block) => reached.has(block)),
      new Map(),
    );
    const blocks = new Set(copies.values());
    for (const block of blocks) keepIncoming(block, (from) => blocks.has(from));
    const region = {
      ...func,
      name: `${func.name}.${index}`,
      blocks: [resumeBlock(must(copies.get(start)), carriedTo(start)), ...blocks],
    };
    addSlots(region, slots.values());
    promoteSlots(region);
    simplify(region);
    for (const block of region.blocks) block.body = block.body.filter((instruction) => !savesUnchanged(instruction));
    simplify(region);
    return region;
  });
}

function savesUnchanged(instruction: Instruction): boolean {
  if (instruction.op !== "simt.save") return false;
  const value = operand(instruction, 0);
  return value.op === "undefined" || (value.op === "simt.restore" && value.cell === instruction.cell);
}
