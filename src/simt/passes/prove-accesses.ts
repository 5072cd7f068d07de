import { getOrAdd } from "../../base/collections.ts";
import { trailingZeros } from "../../base/numbers.ts";
import { type Func, instructionsOf, isAccess, isArithmetic, numberOf, operand, type Value } from "../../ir/ir.ts";

/** What is known of an unsigned number, or of a pointer's offset from its base. */
interface Range {
  readonly most: number;
  readonly zeros: number;
}

const ANYTHING: Range = { most: Number.POSITIVE_INFINITY, zeros: 0 };

/** Marks the accesses to shared and local memory that can't be out of bounds or misaligned, which need no check. */
export function proveAccesses(func: Func, threads: number, bytes: { shared: number; local: number }): void {
  const known = new Map<Value, Range>();
  const rangeOf = (value: Value): Range => getOrAdd(known, value, () => derive(value));

  function derive(value: Value): Range {
    if (value.op === "constant") return { most: Number(value.bits), zeros: trailingZeros(Number(value.bits)) };
    if (value.op === "special" && value.name === "thread") return { most: threads - 1, zeros: 0 };
    if (value.op === "simt.base") return { most: 0, zeros: 4 };
    if (value.op === "load" && value.size < 4) return { most: 256 ** value.size - 1, zeros: 0 };
    if (!isArithmetic(value) || value.args.length !== 2 || value.type === "i64") return ANYTHING;
    const [a, b] = [rangeOf(operand(value, 0)), rangeOf(operand(value, 1))];
    const step = numberOf(operand(value, 1)) ?? -1;
    switch (value.op) {
      case "add":
      case "ptradd":
      case "or":
      case "xor":
        return { most: a.most + b.most, zeros: Math.min(a.zeros, b.zeros) };
      case "mul":
        return step > 0 ? { most: a.most * step, zeros: a.zeros + b.zeros } : ANYTHING;
      case "shl":
        return step >= 0 ? { most: a.most * 2 ** step, zeros: a.zeros + step } : ANYTHING;
      case "lshr":
        return step >= 0 ? { most: Math.floor(a.most / 2 ** step), zeros: 0 } : ANYTHING;
      case "udiv":
        return step > 0 ? { most: Math.floor(a.most / step), zeros: 0 } : ANYTHING;
      case "urem":
        return step > 0 ? { most: step - 1, zeros: 0 } : ANYTHING;
      case "and":
        return { most: Math.min(a.most, b.most), zeros: Math.max(a.zeros, b.zeros) };
      default:
        return ANYTHING;
    }
  }

  for (const access of instructionsOf(func).filter(isAccess)) {
    if (access.space !== "shared" && access.space !== "local") continue;
    const { most, zeros } = rangeOf(operand(access, 0));
    access.proven = most + access.size <= bytes[access.space] && 2 ** zeros >= access.align;
  }
}
