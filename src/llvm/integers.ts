// Integers of any width up to 64 bits, held zero-extended in an i1, an i32 or an i64.
import type { Builder } from "../ir/builder.ts";
import { bitsOf, type Value } from "../ir/ir.ts";
import type { Comparison, IntegerOp } from "../ir/operations.ts";
import { containerOf } from "./types.ts";

const SIGNED: ReadonlySet<string> = new Set(["sdiv", "srem", "ashr", "smin", "smax", "slt", "sle"]);
const NEVER_CARRIES: ReadonlySet<string> = new Set(["and", "or", "xor", "lshr", "udiv", "urem", "umin", "umax"]);

export const keepLow = (build: Builder, value: Value, bits: number): Value =>
  bits === bitsOf(value.type) ? value : build.binary("and", value, (1n << BigInt(bits)) - 1n);

/** Spreads the sign over the rest of the container, which for a single bit becomes an i32. */
export function signExtended(build: Builder, value: Value, bits: number): Value {
  if (value.type === "i1") return build.convert("sext", "i32", value);
  const spare = bitsOf(value.type) - bits;
  return spare === 0 ? value : build.binary("ashr", build.binary("shl", value, spare), spare);
}

export function resize(build: Builder, value: Value, from: number, to: number, signed: boolean): Value {
  if (from === to) return value;
  const type = containerOf(Math.max(to, 2));
  const source = signed && to > from ? signExtended(build, value, from) : value;
  const moved = build.convert(bitsOf(type) < bitsOf(source.type) ? "trunc" : signed ? "sext" : "zext", type, source);
  const fitted = signed || to < from ? keepLow(build, moved, to) : moved;
  return to === 1 ? build.compare("ne", fitted, 0) : fitted;
}

function widened(build: Builder, op: string, value: Value, bits: number): Value {
  if (SIGNED.has(op)) return signExtended(build, value, bits);
  return value.type === "i1" ? build.convert("zext", "i32", value) : value;
}

export function integerBinary(build: Builder, op: IntegerOp, bits: number, left: Value, right: Value): Value {
  if (bits === 1 && (op === "and" || op === "or" || op === "xor")) return build.binary(op, left, right);
  const result = build.binary(op, widened(build, op, left, bits), widened(build, op === "ashr" ? "" : op, right, bits));
  if (bits === 1) return resize(build, result, 32, 1, false);
  return NEVER_CARRIES.has(op) ? result : keepLow(build, result, bits);
}

export const integerCompare = (build: Builder, op: Comparison, bits: number, left: Value, right: Value): Value =>
  build.compare(op, widened(build, op, left, bits), widened(build, op, right, bits));
