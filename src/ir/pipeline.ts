import type { Func } from "./ir.ts";

/** Sees each function after each pass: to verify it, or to print it. */
export type Observer = (pass: string, func: Func) => void;

export function runPasses(
  func: Func,
  observe: Observer | undefined,
  passes: Record<string, (func: Func) => unknown>,
): Func {
  for (const [name, pass] of Object.entries(passes)) {
    pass(func);
    observe?.(name, func);
  }
  return func;
}
