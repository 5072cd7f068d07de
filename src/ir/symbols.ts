import { closure } from "../base/collections.ts";
import type { Location } from "../base/location.ts";
import { type Func, type Module, usersIn } from "./ir.ts";

export interface Reference {
  readonly symbol: string;
  readonly isCall: boolean;
  readonly location?: Location;
}

/** Every mention of a function or a variable in a function. */
export function referencesIn(func: Func): Reference[] {
  const references: Reference[] = [];
  for (const user of func.blocks.flatMap(usersIn)) {
    const location = "location" in user ? user.location : undefined;
    if (user.op === "call") references.push({ symbol: user.callee, isCall: true, location });
    for (const value of user.args) {
      if (value.op === "address") references.push({ symbol: value.symbol, isCall: false, location });
    }
  }
  return references;
}

/** The references of the function or variable with this name. */
export function referencesOf(module: Module, name: string): Reference[] {
  const func = module.functions.get(name);
  if (func) return referencesIn(func);
  return module.variables.get(name)?.relocations.map(({ symbol }) => ({ symbol, isCall: false })) ?? [];
}

export const symbolsReachedFrom = (module: Module, roots: Iterable<string>): Set<string> =>
  closure(roots, (name) => referencesOf(module, name).map(({ symbol }) => symbol));
