import { getOrAdd } from "../../base/collections.ts";
import { Builder } from "../builder.ts";
import { Cfg } from "../cfg.ts";
import { type Replacements, replaceUses, resolve } from "../edit.ts";
import {
  type Block,
  entryOf,
  type Func,
  type Instruction,
  isArithmetic,
  isDefinition,
  isPure,
  newBlock,
  type Phi,
  undefinedOf,
  type Value,
} from "../ir.ts";
import { removeDeadCode } from "./dead-code.ts";
import { fold } from "./fold.ts";
import { tidyBlocks } from "./tidy-blocks.ts";

/** Folds, and reuses each pure computation wherever it dominates. Returns whether a phi went. */
function numberValues(func: Func): boolean {
  const cfg = new Cfg(func);
  const replacements: Replacements = new Map();
  const available = new Map<string, Instruction>();
  const homes = new Map<Value, Block>();
  const ids = new Map<Value, number>();
  let removedPhi = false;

  function nameOf(value: Value): string {
    if (value.op === "constant") return `${value.type} ${value.bits}`;
    return value.op === "address" ? `@${value.symbol}` : `%${getOrAdd(ids, value, () => ids.size)}`;
  }

  function keyOf(instruction: Instruction): string {
    const { args, location: _, ...attributes } = instruction;
    const head = isArithmetic(instruction)
      ? `${instruction.op} ${instruction.type} ${instruction.fusable === true}`
      : Object.values(attributes).join(" ");
    return `${head}(${args.map(nameOf).join()})`;
  }

  function onlyValueOf(phi: Phi, block: Block): Value | undefined {
    const others = phi.args.map((value) => resolve(replacements, value)).filter((value) => value !== phi);
    const [first, ...rest] = others.filter((value) => value.op !== "undefined");
    if (!first) return undefinedOf(phi.type);
    if (rest.some((value) => nameOf(value) !== nameOf(first))) return undefined;
    const home = homes.get(first);
    return !isDefinition(first) || (home && home !== block && cfg.dominates(home, block)) ? first : undefined;
  }

  function place(instruction: Instruction, block: Block, added: string[]): void {
    instruction.args = instruction.args.map((value) => resolve(replacements, value));
    if (isArithmetic(instruction)) {
      const build = new Builder(newBlock());
      build.location = instruction.location;
      const simpler = fold(instruction, build);
      if (simpler) {
        for (const emitted of build.block.body) place(emitted, block, added);
        replacements.set(instruction, simpler);
        return;
      }
    }
    if (isPure(instruction)) {
      const key = keyOf(instruction);
      const earlier = available.get(key);
      if (earlier) {
        replacements.set(instruction, earlier);
        return;
      }
      available.set(key, instruction);
      added.push(key);
    }
    block.body.push(instruction);
    homes.set(instruction, block);
  }

  function visit(block: Block): void {
    block.phis = block.phis.filter((phi) => {
      const only = onlyValueOf(phi, block);
      if (only) replacements.set(phi, only);
      else homes.set(phi, block);
      removedPhi ||= only !== undefined;
      return !only;
    });
    const added: string[] = [];
    for (const instruction of block.body.splice(0)) place(instruction, block, added);
    for (const child of cfg.children(block)) visit(child);
    for (const key of added) available.delete(key);
  }

  visit(entryOf(func));
  replaceUses(func, replacements);
  return removedPhi;
}

/** Cleans up after other passes. It never moves code between branches, so lanes still meet where they did. */
export function simplify(func: Func): void {
  tidyBlocks(func);
  for (let changed = true; changed; ) {
    const removedPhi = numberValues(func);
    changed = tidyBlocks(func) || removedPhi;
  }
  removeDeadCode(func);
}
