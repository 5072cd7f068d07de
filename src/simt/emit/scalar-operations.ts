import { isOneOf } from "../../base/collections.ts";
import { at } from "../../base/errors.ts";
import { type Arithmetic, bitsOf, numberOf, operand, type Type, type Value } from "../../ir/ir.ts";
import { CONVERSIONS, type Conversion } from "../../ir/operations.ts";
import { type Code, choose } from "../../wasm/code.ts";
import { f32, f64, i32, i64 } from "../../wasm/scalar.ts";
import { f32x4, f64x2 } from "../../wasm/simd.ts";
import { SCALAR, scalarType } from "./representation.ts";

/** The IR's operations that are one WebAssembly instruction, for scalars and vectors alike. */
export const INTEGER_NAMES = {
  add: "add",
  ptradd: "add",
  sub: "sub",
  mul: "mul",
  eq: "eq",
  ne: "ne",
  slt: "lt_s",
  sle: "le_s",
  ult: "lt_u",
  ule: "le_u",
} as const;
export const FLOAT_NAMES = {
  fadd: "add",
  fsub: "sub",
  fmul: "mul",
  fdiv: "div",
  fneg: "neg",
  fabs: "abs",
  sqrt: "sqrt",
  floor: "floor",
  ceil: "ceil",
  ftrunc: "trunc",
  nearest: "nearest",
  feq: "eq",
  fne: "ne",
  flt: "lt",
  fle: "le",
} as const;
export const SHIFT_NAMES = { shl: "shl", lshr: "shr_u", ashr: "shr_s" } as const;
export const EXTREME_TESTS = { smin: "lt_s", smax: "gt_s", umin: "lt_u", umax: "gt_u" } as const;

/** WebAssembly takes a shift's count modulo the width, while the GPU shifts everything out. */
export function isSmallCount(count: Value): boolean {
  const limit = numberOf(count.op === "and" ? operand(count, 1) : count);
  return limit !== undefined && limit >= 0 && limit < bitsOf(count.type);
}

function shift(op: keyof typeof SHIFT_NAMES, count: Value, a: Code, b: Code): Code {
  const int = count.type === "i64" ? i64 : i32;
  if (isSmallCount(count)) return int[SHIFT_NAMES[op]](a, b);
  const isSmall = int.lt_u(b, int.const(bitsOf(count.type)));
  return op === "ashr"
    ? int.shr_s(a, choose(isSmall, b, int.const(-1)))
    : choose(isSmall, int[SHIFT_NAMES[op]](a, b), int.const(0));
}

/** On the GPU a zero divisor gives all ones, and the lowest number divided by -1 wraps. Here both would trap. */
function divide(op: "sdiv" | "udiv" | "srem" | "urem", divisor: Value, a: Code, b: Code): Code {
  const int = divisor.type === "i64" ? i64 : i32;
  const instruction = { sdiv: int.div_s, udiv: int.div_u, srem: int.rem_s, urem: int.rem_u }[op];
  if (![undefined, 0, -1].includes(numberOf(divisor))) return instruction(a, b);
  const [isZero, isMinusOne] = [int.eqz(b), int.eq(b, int.const(-1))];
  const result = instruction(a, choose(op === "sdiv" ? i32.or(isZero, isMinusOne) : isZero, int.const(1), b));
  return choose(isZero, int.const(-1), op === "sdiv" ? choose(isMinusOne, int.sub(int.const(0), a), result) : result);
}

function convert(op: Conversion, from: Type, to: Type, value: Code): Code {
  const [float, int] = [to === "f64" ? f64 : f32, to === "i64" ? i64 : i32];
  const [source, floatSource] = [from === "i64" ? "i64" : "i32", from === "f64" ? "f64" : "f32"] as const;
  switch (op) {
    case "zext":
      return to === "i64" ? i64.extend_u(value) : value;
    case "sext": {
      const word = from === "i1" ? i32.sub(i32.const(0), value) : value;
      return to === "i64" ? i64.extend_s(word) : word;
    }
    case "trunc":
      return i32.wrap(value);
    case "bitcast":
      return scalarType(from) === scalarType(to) ? value : SCALAR[scalarType(to)].reinterpret(value);
    case "fconvert":
      return float.convert_float(value);
    case "sitofp":
      return float[`convert_${source}_s`](value);
    case "uitofp":
      return float[`convert_${source}_u`](value);
    case "fptosi":
      return int[`trunc_sat_${floatSource}_s`](value);
    case "fptoui":
      return int[`trunc_sat_${floatSource}_u`](value);
  }
}

/** An operation on one lane. The operands' code may be repeated. */
export function scalarOperation(instruction: Arithmetic, operands: readonly Code[]): Code {
  const { op, type } = instruction;
  const from = operand(instruction, 0).type;
  const [int, float] = [from === "i64" ? i64 : i32, from === "f64" ? f64 : f32];
  const [a, b = [], c = []] = [at(operands, 0), operands[1], operands[2]];
  if (isOneOf(CONVERSIONS, op)) return convert(op, from, type, a);
  switch (op) {
    case "add":
    case "ptradd":
    case "sub":
    case "mul":
    case "eq":
    case "ne":
    case "slt":
    case "sle":
    case "ult":
    case "ule":
      return int[INTEGER_NAMES[op]](a, b);
    case "and":
    case "or":
    case "xor":
      return int[op](a, b);
    case "clz":
    case "ctz":
      return int[op](a);
    case "popcount":
      return int.popcnt(a);
    case "shl":
    case "lshr":
    case "ashr":
      return shift(op, operand(instruction, 1), a, b);
    case "sdiv":
    case "udiv":
    case "srem":
    case "urem":
      return divide(op, operand(instruction, 1), a, b);
    case "smin":
    case "smax":
    case "umin":
    case "umax":
      return choose(int[EXTREME_TESTS[op]](a, b), a, b);
    case "select":
      return choose(a, b, c);
    case "copysign":
      return float.copysign(a, b);
    case "fmin":
    case "fmax":
      return choose(float.ne(a, a), b, choose(float.ne(b, b), a, float[op === "fmin" ? "min" : "max"](a, b)));
    case "fma": {
      const vector = type === "f64" ? f64x2 : f32x4;
      return vector.extract(vector.relaxed_madd(...operands.map((value) => vector.splat(value))), 0);
    }
    default:
      return float[FLOAT_NAMES[op]](...operands);
  }
}
