// LLVM's target-independent intrinsics on numbers.
import { isKeyOf, isOneOf } from "../base/collections.ts";
import { at } from "../base/errors.ts";
import type { Builder } from "../ir/builder.ts";
import { bitsOf, constant, float, numberOf, type Value } from "../ir/ir.ts";
import { castScalar, compareIntegers, integerOperation, widthOf } from "./arithmetic.ts";
import { integerBinary, integerCompare, keepLow, resize, signExtended } from "./integers.ts";
import { Unsupported } from "./lexer.ts";
import { scalar, type Typed } from "./scope.ts";
import { containerOf, type LlvmType } from "./types.ts";

const FLOAT_UNARY = {
  fabs: "fabs",
  sqrt: "sqrt",
  floor: "floor",
  ceil: "ceil",
  trunc: "ftrunc",
  rint: "nearest",
  nearbyint: "nearest",
  roundeven: "nearest",
} as const;
const FLOAT_BINARY = {
  minnum: "fmin",
  maxnum: "fmax",
  minimumnum: "fmin",
  maximumnum: "fmax",
  copysign: "copysign",
} as const;
const IN_MATH_LIBRARY = [
  "sin",
  "cos",
  "tan",
  "asin",
  "acos",
  "atan",
  "atan2",
  "sinh",
  "cosh",
  "tanh",
  "exp",
  "exp2",
  "exp10",
  "log",
  "log2",
  "log10",
  "pow",
  "round",
  "ldexp",
] as const;

/** Reverses the order of groups of `smallest` bits by swapping ever larger neighbours. */
export function reverseGroups(build: Builder, value: Value, bits: number, smallest: number): Value {
  const width = bitsOf(value.type);
  let result = value;
  for (let group = smallest; group < width; group *= 2) {
    const alternate = ((1n << BigInt(width)) - 1n) / ((1n << BigInt(group)) + 1n);
    const down = build.binary("and", build.binary("lshr", result, group), alternate);
    result = build.binary("or", down, build.binary("shl", build.binary("and", result, alternate), group));
  }
  return build.binary("lshr", result, width - bits);
}

function funnelShift(build: Builder, isLeft: boolean, bits: number, high: Value, low: Value, count: Value): Value {
  const amount = build.binary("urem", count, bits);
  const rest = build.binary("sub", constant(amount.type, bits), amount);
  const [up, down] = isLeft ? [amount, rest] : [rest, amount];
  return keepLow(build, build.binary("or", build.binary("shl", high, up), build.binary("lshr", low, down)), bits);
}

/** The wrapped result of an operation and whether it wrapped. */
function withOverflow(build: Builder, name: string, left: Typed, right: Typed): [Value, Value] {
  const [signed, op, bits] = [name.startsWith("s"), name.slice(1), widthOf(left.type)];
  if (!isOneOf(["add", "sub", "mul"], op)) throw new Unsupported(`llvm.${name}`);
  const [a, b] = [scalar(left), scalar(right)];
  const result = integerBinary(build, op, bits, a, b);
  if (op !== "mul" && !signed)
    return [result, op === "add" ? build.compare("ult", result, a) : build.compare("ult", a, b)];
  if (op !== "mul") {
    const isNegative = integerCompare(build, "slt", bits, b, constant(b.type, 0));
    const [low, high] = op === "add" ? [result, a] : [a, result];
    return [result, build.binary("xor", isNegative, integerCompare(build, "slt", bits, low, high))];
  }
  const double: LlvmType = { kind: "int", bits: 2 * bits };
  const extend = (value: Value): Typed => ({
    type: double,
    parts: castScalar(build, signed ? "sext" : "zext", { type: left.type, parts: [value] }, double),
  });
  const exact = { type: double, parts: integerOperation(build, op, extend(a), extend(b)) };
  return [result, compareIntegers(build, "ne", exact, extend(result))];
}

function saturating(build: Builder, name: string, left: Typed, right: Typed): Value {
  const bits = BigInt(widthOf(left.type));
  const [result, wrapped] = withOverflow(build, name, left, right);
  const limit = (value: bigint) => constant(result.type, value);
  if (name.startsWith("u")) return build.select(wrapped, limit(name === "uadd" ? (1n << bits) - 1n : 0n), result);
  const wentNegative = integerCompare(build, "slt", Number(bits), result, limit(0n));
  return build.select(
    wrapped,
    build.select(wentNegative, limit((1n << (bits - 1n)) - 1n), limit(1n << (bits - 1n))),
    result,
  );
}

/** Tests the classes that the mask names, in LLVM's order: two of NaN, then from minus to plus infinity. */
function isInClass(build: Builder, value: Value, mask: number): Value {
  const width = bitsOf(value.type);
  const fraction = width === 32 ? 23n : 52n;
  const bits = build.convert("bitcast", containerOf(width), value);
  const [sign, normal] = [1n << BigInt(width - 1), 1n << fraction];
  const [infinity, quiet] = [sign - normal, sign - normal / 2n];
  const within = (of: Value, from: bigint, to: bigint) =>
    build.compare("ult", build.binary("sub", of, from), to - from);
  const magnitude = keepLow(build, bits, width - 1);
  const ranges = [
    [0n, 1n],
    [1n, normal],
    [normal, infinity],
    [infinity, infinity + 1n],
  ] as const;
  const tests = [
    () => within(magnitude, infinity + 1n, quiet),
    () => within(magnitude, quiet, sign),
    ...ranges.toReversed().map(
      ([from, to]) =>
        () =>
          within(bits, sign + from, sign + to),
    ),
    ...ranges.map(
      ([from, to]) =>
        () =>
          within(bits, from, to),
    ),
  ];
  return tests.reduce<Value>(
    (any, test, i) => ((mask >> i) & 1 ? build.binary("or", any, test()) : any),
    constant("i1", 0),
  );
}

function floatIntrinsic(build: Builder, name: string, result: LlvmType, values: readonly Value[]): Value | undefined {
  const first = at(values, 0);
  const { type } = first;
  if (isKeyOf(FLOAT_UNARY, name)) return build.unary(FLOAT_UNARY[name], first);
  if (isKeyOf(FLOAT_BINARY, name)) return build.binary(FLOAT_BINARY[name], first, at(values, 1));
  if (isOneOf(IN_MATH_LIBRARY, name))
    return build.emit({ op: "call", callee: type === "f32" ? `${name}f` : name }, type, ...values);
  switch (name) {
    case "fma":
    case "fmuladd":
      return build.emit({ op: "fma" }, type, ...values);
    case "canonicalize":
      return first;
    case "is.fpclass":
      return isInClass(build, first, numberOf(at(values, 1)) ?? 0);
    case "fptosi.sat":
    case "fptoui.sat": {
      const bits = widthOf(result);
      if (bits !== 32 && bits !== 64) return undefined;
      const number = build.select(build.compare("feq", first, first), first, float(type, 0));
      return build.convert(name === "fptosi.sat" ? "fptosi" : "fptoui", containerOf(bits), number);
    }
    default:
      return undefined;
  }
}

function integerIntrinsic(build: Builder, name: string, result: LlvmType, args: readonly Typed[]): Value[] | undefined {
  const [left, right = left] = [at(args, 0), args[1]];
  const [value, bits] = [scalar(left), widthOf(left.type)];
  const [family = "", variant] = name.split(".");
  if (variant === "with") return withOverflow(build, family, left, right);
  if (variant === "sat") return [saturating(build, family, left, right)];
  switch (name) {
    case "smin":
    case "smax":
    case "umin":
    case "umax":
      return [integerBinary(build, name, bits, value, scalar(right))];
    case "abs": {
      const signed = signExtended(build, value, bits);
      return [
        keepLow(build, build.binary("smax", signed, build.binary("sub", constant(signed.type, 0), signed)), bits),
      ];
    }
    case "ctpop":
      return [build.unary("popcount", value)];
    case "ctlz":
      return [build.binary("sub", build.unary("clz", value), bitsOf(value.type) - bits)];
    case "cttz":
      return [build.unary("ctz", build.binary("or", value, 1n << BigInt(bits)))];
    case "bitreverse":
    case "bswap":
      return [reverseGroups(build, value, bits, name === "bswap" ? 8 : 1)];
    case "fshl":
    case "fshr":
      return [funnelShift(build, name === "fshl", bits, value, scalar(right), scalar(at(args, 2)))];
    case "scmp":
    case "ucmp": {
      const is = (order: string) => build.convert("zext", "i32", compareIntegers(build, name[0] + order, left, right));
      return [resize(build, build.binary("sub", is("gt"), is("lt")), 32, widthOf(result), true)];
    }
    default:
      return undefined;
  }
}

/** Lowers `llvm.NAME` on scalars. The name has no type suffixes. */
export function lowerNumericIntrinsic(build: Builder, name: string, result: LlvmType, args: readonly Typed[]): Value[] {
  const type = args[0]?.type;
  const single =
    type?.kind === "f32" || type?.kind === "f64" ? floatIntrinsic(build, name, result, args.map(scalar)) : undefined;
  const parts =
    type?.kind === "int" && type.bits <= 64 ? integerIntrinsic(build, name, result, args) : single && [single];
  if (!parts) throw new Unsupported(`the built-in function behind llvm.${name}`);
  return parts;
}
