import type { Builder } from "../builder.ts";
import { definingBlocks, rewrite } from "../edit.ts";
import { type Arithmetic, type Func, operand, type Value } from "../ir.ts";
import { removeDeadCode } from "./dead-code.ts";

/** Contracts a product and a sum in one block into an `fma`, as nvcc does, even if the product has other uses. */
export function fuseMultiplyAdd(func: Func): void {
  const homes = definingBlocks(func);
  rewrite(func, (sum, build: Builder) => {
    if ((sum.op !== "fadd" && sum.op !== "fsub") || !sum.fusable) return undefined;
    const isProduct = (value: Value): value is Arithmetic =>
      value.op === "fmul" && value.fusable === true && homes.get(value) === homes.get(sum);
    const signed = (value: Value) => (sum.op === "fsub" ? build.unary("fneg", value) : value);
    const fma = (...args: Value[]) => build.emit({ op: "fma" }, sum.type, ...args);
    const [left, right] = [operand(sum, 0), operand(sum, 1)];
    if (isProduct(left)) return fma(operand(left, 0), operand(left, 1), signed(right));
    return isProduct(right) ? fma(signed(operand(right, 0)), operand(right, 1), left) : undefined;
  });
  removeDeadCode(func);
}
