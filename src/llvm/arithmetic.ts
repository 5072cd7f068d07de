// Binary operations, comparisons and casts. On vectors they go element by element.
import { isKeyOf, isOneOf } from "../base/collections.ts";
import { at } from "../base/errors.ts";
import { times } from "../base/numbers.ts";
import type { Tokens } from "../base/tokens.ts";
import type { Builder } from "../ir/builder.ts";
import { constant, POINTER_BYTES, type Value } from "../ir/ir.ts";
import { INTEGER_COMPARISONS, type IntegerOp } from "../ir/operations.ts";
import { integerBinary, integerCompare, keepLow, resize } from "./integers.ts";
import { Unsupported } from "./lexer.ts";
import { loadValue, storeValue } from "./memory.ts";
import { type Scope, scalar, type Typed } from "./scope.ts";
import { elementOf, type LlvmType, leavesOf, sizeOf } from "./types.ts";
import { type Wide, wideBinary, wideCompare, wideResize } from "./wide-integers.ts";

const FLAGS: ReadonlySet<string> = new Set([
  "nsw",
  "nuw",
  "exact",
  "disjoint",
  "nneg",
  "samesign",
  "fast",
  "nnan",
  "ninf",
  "nsz",
  "arcp",
  "contract",
  "afn",
  "reassoc",
]);

export function readFlags(tokens: Tokens): Set<string> {
  const flags = new Set<string>();
  while (FLAGS.has(tokens.peek())) flags.add(tokens.next());
  return flags;
}

export const widthOf = (type: LlvmType): number => (type.kind === "int" ? type.bits : 8 * sizeOf(type));
const wide = ({ parts }: Typed): Wide => [at(parts, 0), at(parts, 1)];

/** Applies a scalar operation to each element of the operands that are vectors. */
export function elementwise(operands: readonly Typed[], apply: (...elements: Typed[]) => readonly Value[]): Value[] {
  const vector = operands.map(({ type }) => type).find((type) => type.kind === "vector");
  if (vector?.kind !== "vector") return [...apply(...operands)];
  const element = ({ type, parts }: Typed, i: number): Typed => {
    const length = parts.length / vector.count;
    return type.kind === "vector"
      ? { type: type.element, parts: parts.slice(i * length, (i + 1) * length) }
      : { type, parts };
  };
  return times(vector.count, (i) => apply(...operands.map((value) => element(value, i)))).flat();
}

export function integerOperation(build: Builder, op: IntegerOp, left: Typed, right: Typed): readonly Value[] {
  const bits = widthOf(left.type);
  return bits > 64
    ? wideBinary(build, op, bits, wide(left), wide(right))
    : [integerBinary(build, op, bits, scalar(left), scalar(right))];
}

const SWAPPED = { sgt: "slt", sge: "sle", ugt: "ult", uge: "ule" } as const;

export function compareIntegers(build: Builder, predicate: string, left: Typed, right: Typed): Value {
  if (isKeyOf(SWAPPED, predicate)) return compareIntegers(build, SWAPPED[predicate], right, left);
  if (!isOneOf(INTEGER_COMPARISONS, predicate)) throw new Unsupported(`the comparison ${predicate}`);
  const bits = widthOf(left.type);
  return bits > 64
    ? wideCompare(build, predicate, bits, wide(left), wide(right))
    : integerCompare(build, predicate, bits, scalar(left), scalar(right));
}

const NEGATED = { ueq: "one", uge: "olt", ugt: "ole", ule: "ogt", ult: "oge", uno: "ord", true: "false" } as const;

function compareFloats(build: Builder, predicate: string, a: Value, b: Value): Value {
  if (isKeyOf(NEGATED, predicate)) return build.not(compareFloats(build, NEGATED[predicate], a, b));
  switch (predicate) {
    case "oeq":
      return build.compare("feq", a, b);
    case "une":
      return build.compare("fne", a, b);
    case "olt":
      return build.compare("flt", a, b);
    case "ole":
      return build.compare("fle", a, b);
    case "ogt":
      return build.compare("flt", b, a);
    case "oge":
      return build.compare("fle", b, a);
    case "one":
      return build.binary("or", build.compare("flt", a, b), build.compare("flt", b, a));
    case "ord":
      return build.binary("and", build.compare("feq", a, a), build.compare("feq", b, b));
    default:
      return constant("i1", 0);
  }
}

function readPair(scope: Scope, tokens: Tokens): Typed[] {
  const left = scope.typed(tokens);
  tokens.expect(",");
  return [left, scope.value(tokens, left.type)];
}

export function lowerIntegerBinary(scope: Scope, tokens: Tokens, op: IntegerOp): Value[] {
  // An addition keeps more of what is known about consecutive lanes than an `or` does.
  const chosen = readFlags(tokens).has("disjoint") ? "add" : op;
  return elementwise(readPair(scope, tokens), (left, right) => integerOperation(scope.build, chosen, left, right));
}

export function lowerFloatBinary(
  scope: Scope,
  tokens: Tokens,
  op: "fadd" | "fsub" | "fmul" | "fdiv" | "frem",
): Value[] {
  const flags = readFlags(tokens);
  const fusable = flags.has("contract") || flags.has("fast");
  return elementwise(readPair(scope, tokens), (left, right) => {
    const { type } = scalar(left);
    const operation =
      op === "frem" ? ({ op: "call", callee: type === "f32" ? "fmodf" : "fmod" } as const) : { op, fusable };
    return [scope.build.emit(operation, type, scalar(left), scalar(right))];
  });
}

export function lowerComparison(scope: Scope, tokens: Tokens, op: "icmp" | "fcmp"): Value[] {
  readFlags(tokens);
  const predicate = tokens.next();
  return elementwise(readPair(scope, tokens), (left, right) => [
    op === "icmp"
      ? compareIntegers(scope.build, predicate, left, right)
      : compareFloats(scope.build, predicate, scalar(left), scalar(right)),
  ]);
}

export const CASTS = [
  "zext",
  "sext",
  "trunc",
  "fpext",
  "fptrunc",
  "sitofp",
  "uitofp",
  "fptosi",
  "fptoui",
  "ptrtoint",
  "ptrtoaddr",
  "inttoptr",
  "addrspacecast",
  "bitcast",
] as const;
type Cast = (typeof CASTS)[number];

export function castScalar(build: Builder, op: Cast, source: Typed, target: LlvmType): Value[] {
  const [value, from, to] = [scalar(source), widthOf(source.type), widthOf(target)];
  const { type } = at(leavesOf(target), 0);
  if (op === "zext" || op === "sext" || op === "trunc")
    return wideResize(build, [value, source.parts[1]], from, to, op === "sext");
  if (from > 64 || to > 64) throw new Unsupported("this conversion of a 128-bit integer");
  switch (op) {
    case "fpext":
    case "fptrunc":
      return [build.convert("fconvert", type, value)];
    case "sitofp":
    case "uitofp":
      return [build.convert(op, type, resize(build, value, from, from <= 32 ? 32 : 64, op === "sitofp"))];
    case "fptosi":
    case "fptoui":
      return [
        to === 1
          ? resize(build, build.convert(op, "i32", value), 32, 1, false)
          : keepLow(build, build.convert(op, type, value), to),
      ];
    case "ptrtoint":
    case "ptrtoaddr":
      return [resize(build, build.convert("bitcast", "i32", value), from, to, false)];
    case "inttoptr":
      return [build.convert("bitcast", type, resize(build, value, from, 8 * POINTER_BYTES, false))];
    default:
      return [build.convert("bitcast", type, value)];
  }
}

export function lowerCast(scope: Scope, tokens: Tokens, op: Cast): Value[] {
  const flags = readFlags(tokens);
  const source = scope.typed(tokens);
  tokens.expect("to");
  const target = scope.types.parse(tokens);
  if (op === "bitcast" && (source.type.kind === "vector" || target.kind === "vector")) {
    if ([source.type, target].some((type) => widthOf(elementOf(type)) % 8 !== 0))
      throw new Unsupported("a vector of single bits");
    const slot = scope.slot(sizeOf(target), 16);
    storeValue(scope.build, slot, source, 16);
    return loadValue(scope.build, slot, target, 16);
  }
  // The CPU converts signed integers much faster.
  const chosen = op === "uitofp" && flags.has("nneg") ? "sitofp" : op;
  return elementwise([source], (element) => castScalar(scope.build, chosen, element, elementOf(target)));
}
