import type { Builder } from "../../ir/builder.ts";
import type { Value } from "../../ir/ir.ts";
import { Unsupported } from "../lexer.ts";
import { readSpecialRegister } from "../primitives.ts";
import type { Typed } from "../scope.ts";
import type { LlvmType } from "../types.ts";

export interface InlinePtx {
  readonly text: string;
  readonly constraints: string;
  readonly result: LlvmType;
  readonly inputs: readonly Typed[];
}

/** Translates an `asm` statement. Only reading a special register is understood. */
export function lowerInlinePtx(build: Builder, { text }: InlinePtx): Value[] {
  const [opcode, target, source = "", ...rest] = text.match(/[\w.%$]+/g) ?? [];
  if (opcode === undefined) return [];
  const isMove = opcode.startsWith("mov.") && target === "$0" && source.startsWith("%") && rest.length === 0;
  const value = isMove ? readSpecialRegister(build, source.slice(1)) : undefined;
  if (!value) throw new Unsupported(`the inline PTX instruction \`${opcode}\``);
  return [value];
}
