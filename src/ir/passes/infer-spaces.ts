import { type Func, instructionsOf, isAccess, type Module, operand, type Value } from "../ir.ts";
import type { Space } from "../operations.ts";

/** The memory that each pointer is derived from. Null has none. */
export function spacesOf(func: Func, module: Module): (pointer: Value) => Space | undefined {
  const derived = new Map<Value, Space>();
  function spaceOf(pointer: Value): Space | undefined {
    switch (pointer.op) {
      case "address": {
        const space = module.variables.get(pointer.symbol)?.space;
        return space === "shared" || space === "dynamic" ? "shared" : "global";
      }
      case "slot":
        return "local";
      case "argument":
        return "global";
      case "arguments":
        return "arguments";
      case "constant":
        return pointer.bits === 0n ? undefined : "unknown";
      case "undefined":
        return undefined;
      case "phi":
      case "select":
      case "ptradd":
        return derived.get(pointer);
      default:
        return "unknown";
    }
  }
  const pointers = func.blocks.flatMap((block) => [...block.phis, ...block.body]).filter(({ type }) => type === "ptr");
  for (let changed = true; changed; ) {
    changed = false;
    for (const pointer of pointers) {
      const sources = new Set(pointer.args.filter(({ type }) => type === "ptr").map(spaceOf));
      sources.delete(undefined);
      const [space] = sources.size > 1 ? (["unknown"] as const) : sources;
      if (!space || space === derived.get(pointer)) continue;
      derived.set(pointer, space);
      changed = true;
    }
  }
  return spaceOf;
}

/** Marks each access with the memory that its pointer comes from. */
export function inferSpaces(func: Func, module: Module): void {
  const spaceOf = spacesOf(func, module);
  for (const access of instructionsOf(func).filter(isAccess)) access.space = spaceOf(operand(access, 0)) ?? "global";
}
