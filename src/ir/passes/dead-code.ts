import { closure } from "../../base/collections.ts";
import { type Func, hasEffect, isDefinition, type Value } from "../ir.ts";

/** Removes whatever no effect and no branch depends on. */
export function removeDeadCode(func: Func): void {
  const roots = func.blocks.flatMap((block) => [...block.body.filter(hasEffect), ...block.end.args]);
  const live = closure<Value>(roots, (value) => (isDefinition(value) ? value.args : []));
  for (const block of func.blocks) {
    block.phis = block.phis.filter((phi) => live.has(phi));
    block.body = block.body.filter((instruction) => live.has(instruction));
  }
}
