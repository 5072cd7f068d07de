import { at } from "../../base/errors.ts";
import { Cfg } from "../cfg.ts";
import { keepIncoming, type Replacements, renamePredecessor, replaceUses } from "../edit.ts";
import { type Block, type Func, jump, operand } from "../ir.ts";

export function removeUnreachableBlocks(func: Func): Cfg {
  const cfg = new Cfg(func);
  func.blocks = [...cfg.order];
  for (const block of func.blocks) keepIncoming(block, (from) => cfg.has(from) && from.end.targets.includes(block));
  return cfg;
}

/** Takes constant branches, drops unreachable blocks and joins straight runs. Returns whether a branch went. */
export function tidyBlocks(func: Func): boolean {
  let tookBranch = false;
  for (const block of func.blocks) {
    const condition = block.end.op === "branch" ? operand(block.end, 0) : undefined;
    if (condition?.op !== "constant" && condition?.op !== "undefined") continue;
    block.end = jump(at(block.end.targets, condition.op === "constant" && condition.bits ? 0 : 1));
    tookBranch = true;
  }
  const cfg = removeUnreachableBlocks(func);
  const absorbed = new Set<Block>();
  const replacements: Replacements = new Map();
  for (const block of func.blocks) {
    if (absorbed.has(block)) continue;
    while (block.end.op === "jump" && cfg.predecessors(at(block.end.targets, 0)).length === 1) {
      const next = at(block.end.targets, 0);
      for (const phi of next.phis) replacements.set(phi, operand(phi, 0));
      for (const instruction of next.body) block.body.push(instruction);
      block.end = next.end;
      for (const target of next.end.targets) renamePredecessor(target, next, block);
      absorbed.add(next);
    }
  }
  func.blocks = func.blocks.filter((block) => !absorbed.has(block));
  replaceUses(func, replacements);
  return tookBranch;
}
