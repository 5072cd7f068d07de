import { type Access, numberOf, operand, type Value } from "./ir.ts";

/** An access's address as a pointer and a constant number of bytes after it. */
export function splitOffset(access: Access): { base: Value; offset: number } {
  let [base, offset] = [operand(access, 0), 0];
  while (base.op === "ptradd") {
    const step = numberOf(operand(base, 1));
    if (step === undefined) break;
    [base, offset] = [operand(base, 0), offset + step];
  }
  return { base, offset };
}
