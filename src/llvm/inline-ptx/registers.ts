// What the names in an `asm` statement stand for.
import { type Block, bytesOf, type Value } from "../../ir/ir.ts";
import type { Scope } from "../scope.ts";
import type { PtxType } from "./types.ts";

export interface Register {
  readonly type: PtxType;
  read(): Value;
  /** An input has none. */
  readonly write?: (value: Value) => void;
}

/** A register in a slot. Promoting slots later makes the phis that labels and predicates need. */
export function variableRegister(scope: Scope, type: PtxType): Required<Register> {
  const { build } = scope;
  const stored = type.held === "i1" ? "i32" : type.held;
  const slot = scope.slot(bytesOf(stored), bytesOf(stored));
  return {
    type,
    read: () => (type.held === "i1" ? build.compare("ne", build.load(stored, slot), 0) : build.load(stored, slot)),
    write: (value) => build.store(slot, build.convert("zext", stored, value)),
  };
}

/** The registers and labels of one pair of braces. */
export class Names {
  readonly registers = new Map<string, Register>();
  readonly labels = new Map<string, Block>();

  constructor(private readonly outer?: Names) {}

  register(name: string): Register | undefined {
    return this.registers.get(name) ?? this.outer?.register(name);
  }

  label(name: string): Block | undefined {
    return this.labels.get(name) ?? this.outer?.label(name);
  }
}

/** What lasts from one of a function's `asm` statements to the next. */
export interface FunctionState {
  /** Registers that were declared outside any braces. */
  readonly names: Names;
  carry?: Required<Register>;
}
