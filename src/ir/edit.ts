// Edits that many passes need.
import { at } from "../base/errors.ts";
import { Builder } from "./builder.ts";
import {
  type Block,
  type Definition,
  type Func,
  type Instruction,
  jump,
  newBlock,
  type Phi,
  usersIn,
  type Value,
} from "./ir.ts";

export type Replacements = Map<Value, Value>;

export function resolve(replacements: Replacements, value: Value): Value {
  let current = value;
  for (let next = replacements.get(current); next; next = replacements.get(current)) current = next;
  return current;
}

export function mapOperands(func: Func, change: (value: Value) => Value): void {
  for (const block of func.blocks) for (const user of usersIn(block)) user.args = user.args.map(change);
}

export function replaceUses(func: Func, replacements: Replacements): void {
  if (replacements.size > 0) mapOperands(func, (value) => resolve(replacements, value));
}

export function definingBlocks(func: Func): Map<Value, Block> {
  const homes = new Map<Value, Block>();
  for (const block of func.blocks) for (const value of [...block.phis, ...block.body]) homes.set(value, block);
  return homes;
}

export const incomingValue = (phi: Phi, from: Block): Value => at(phi.args, phi.from.indexOf(from));

/** Tells a block's phis that an edge now comes from somewhere else. */
export function renamePredecessor(block: Block, old: Block, current: Block): void {
  for (const phi of block.phis) phi.from = phi.from.map((from) => (from === old ? current : from));
}

export function keepIncoming(block: Block, keep: (from: Block) => boolean): void {
  for (const phi of block.phis) {
    phi.args = phi.args.filter((_, i) => keep(at(phi.from, i)));
    phi.from = phi.from.filter(keep);
  }
}

/** Routes the edges from `sources` to `target` through one new block, which it returns. */
export function interpose(func: Func, sources: readonly Block[], target: Block): Block {
  const middle = newBlock(jump(target));
  const merged = target.phis.map((phi) => {
    const args = sources.map((source) => incomingValue(phi, source));
    if (args.length === 1) return at(args, 0);
    const inner: Phi = { op: "phi", type: phi.type, args, from: [...sources] };
    middle.phis.push(inner);
    return inner;
  });
  keepIncoming(target, (from) => !sources.includes(from));
  for (const [i, phi] of target.phis.entries()) {
    phi.args.push(at(merged, i));
    phi.from.push(middle);
  }
  for (const source of sources) source.end.targets = source.end.targets.map((to) => (to === target ? middle : to));
  func.blocks.splice(Math.max(1, func.blocks.indexOf(target)), 0, middle);
  return middle;
}

/**
 * Offers every instruction to `expand`, which returns nothing to keep it, or emits other code (new blocks too) and
 * returns the value that takes its place.
 */
export function rewrite(func: Func, expand: (instruction: Instruction, build: Builder) => Value | undefined): void {
  const replacements: Replacements = new Map();
  const blocks: Block[] = [];
  for (const block of func.blocks) {
    const { body, end } = block;
    const build = new Builder(block, blocks);
    blocks.push(block);
    block.body = [];
    for (const instruction of body) {
      build.location = instruction.location;
      instruction.args = instruction.args.map((value) => resolve(replacements, value));
      const replacement = expand(instruction, build);
      if (replacement) replacements.set(instruction, replacement);
      else build.block.body.push(instruction);
    }
    build.block.end = end;
    if (build.block !== block) for (const target of end.targets) renamePredecessor(target, block, build.block);
  }
  func.blocks = blocks;
  replaceUses(func, replacements);
}

/** Copies blocks. `values` holds what outside values become, and gains the copies. Other blocks stay as they are. */
export function cloneBlocks(blocks: readonly Block[], values: Map<Value, Value>): Map<Block, Block> {
  function copy<T extends Definition>(definition: T): T {
    const twin = { ...definition };
    values.set(definition, twin);
    return twin;
  }
  const copies = new Map<Block, Block>(
    blocks.map((block) => [block, { phis: block.phis.map(copy), body: block.body.map(copy), end: { ...block.end } }]),
  );
  const mapped = (block: Block) => copies.get(block) ?? block;
  for (const block of copies.values()) {
    for (const user of usersIn(block)) user.args = user.args.map((value) => values.get(value) ?? value);
    for (const phi of block.phis) phi.from = phi.from.map(mapped);
    block.end.targets = block.end.targets.map(mapped);
  }
  return copies;
}

export const cloneFunction = (func: Func): Func => ({
  ...func,
  blocks: [...cloneBlocks(func.blocks, new Map()).values()],
});
