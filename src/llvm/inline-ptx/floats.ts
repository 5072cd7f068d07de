// Floating-point arithmetic. Narrow floats are computed as floats, one half of a pair at a time.
import { at } from "../../base/errors.ts";
import { constant, float, type Value } from "../../ir/ir.ts";
import type { FloatOp } from "../../ir/operations.ts";
import { keepLow } from "../integers.ts";
import type { Lowerings, Step } from "./step.ts";
import { isNarrowFloat, type PtxType } from "./types.ts";

/** As the device library's names end. */
const ROUNDINGS = { rn: "rn", rz: "rz", rp: "ru", rm: "rd" } as const;
export type Rounding = (typeof ROUNDINGS)[keyof typeof ROUNDINGS];

const CANONICAL_NAN = 0x7fffffff;
const SMALLEST_NORMAL = 2 ** -126;
const SMALLEST_NORMAL_HALF = 2 ** -14;

/** `suffix` is "i" for rounding to a whole number. */
export function takeRounding(step: Step, suffix = ""): Rounding | undefined {
  return Object.entries(ROUNDINGS).find(([modifier]) => step.take(modifier + suffix))?.[1];
}

/** The one or two floats in a value. */
export function unpackFloats(step: Step, type: PtxType, value: Value): Value[] {
  if (!isNarrowFloat(type)) return [value];
  const halves = type.bits === 16 ? [value] : [keepLow(step.build, value, 16), step.build.binary("lshr", value, 16)];
  return halves.map((bits) => step.call(`widen_${type.kind}`, "f32", bits));
}

export function packFloats(step: Step, type: PtxType, floats: readonly Value[], rounding: Rounding = "rn"): Value {
  if (!isNarrowFloat(type)) return at(floats, 0);
  return floats
    .map((value) => step.call(`narrow_${type.kind}_${rounding}`, "i32", value))
    .reduce((low, high) => step.build.binary("or", low, step.build.binary("shl", high, 16)));
}

/** What `.ftz` does to operands and results. */
export function takeFlush(step: Step, type: PtxType): (value: Value) => Value {
  const { build } = step;
  if (!step.take("ftz") || type.held === "f64") return (value) => value;
  const smallest = float("f32", type.kind === "half" ? SMALLEST_NORMAL_HALF : SMALLEST_NORMAL);
  return (value) =>
    build.select(
      build.compare("flt", build.unary("fabs", value), smallest),
      build.binary("copysign", float("f32", 0), value),
      value,
    );
}

/** What `.sat` and `.relu` do to results. */
export function takeClamp(step: Step): (value: Value) => Value {
  const { build } = step;
  const mode = step.take("sat", "relu");
  return (value) => {
    const [zero, one] = [float(value.type, 0), float(value.type, 1)];
    if (mode === "relu") return build.select(build.compare("fle", value, zero), zero, value);
    return mode ? build.select(build.compare("flt", zero, value), build.binary("fmin", value, one), zero) : value;
  };
}

interface Mode {
  readonly type: PtxType;
  readonly rounding: Rounding | undefined;
  readonly keepsNan: boolean;
}

const elementwise = (arity: number, compute: (step: Step, args: Value[], mode: Mode) => Value) => (step: Step) => {
  const type = step.takeType();
  const mode = { type, rounding: takeRounding(step), keepsNan: step.take("NaN") !== undefined };
  const [flush, clamp] = [takeFlush(step, type), takeClamp(step)];
  step.ignore("approx", "full");
  const sources = step.sources(type).map((value) => unpackFloats(step, type, value).map(flush));
  if (sources.length !== arity) throw step.refusal(`with ${sources.length + 1} operands`);
  const results = at(sources, 0).map((_, i) =>
    clamp(
      flush(
        compute(
          step,
          sources.map((floats) => at(floats, i)),
          mode,
        ),
      ),
    ),
  );
  step.write(0, type, packFloats(step, type, results));
};

/** An operation that is one instruction when it rounds to nearest, and otherwise the intrinsic `__fadd_rz` or its like. */
const rounded = (name: string, arity: number, nearest: (step: Step, args: Value[]) => Value) =>
  elementwise(arity, (step, args, { type, rounding = "rn" }) =>
    rounding === "rn"
      ? nearest(step, args)
      : step.call(`${type.held === "f64" ? "d" : "f"}${name}_${rounding}`, at(args, 0).type, ...args),
  );

const arithmetic = (name: string, op: FloatOp) =>
  rounded(name, 2, ({ build }, args) => build.binary(op, at(args, 0), at(args, 1)));

const fusedMultiplyAdd = elementwise(3, (step, args, { type, rounding = "rn" }) => {
  if (isNarrowFloat(type)) return step.call("fma_to_odd", "f32", ...args);
  if (rounding === "rn") return step.build.emit({ op: "fma" }, type.held, ...args);
  return step.call(`${type.held === "f64" ? "fma" : "fmaf"}_${rounding}`, type.held, ...args);
});

const extreme = (op: "fmin" | "fmax") =>
  elementwise(2, ({ build }, args, { keepsNan }) => {
    const [a, b] = [at(args, 0), at(args, 1)];
    const result = build.binary(op, a, b);
    if (!keepsNan) return result;
    const areNumbers = build.binary("and", build.compare("feq", a, a), build.compare("feq", b, b));
    return build.select(areNumbers, result, constant("f32", CANONICAL_NAN));
  });

/** The hardware's approximations, by the library's functions for floats and for doubles. */
const approximate = (forFloats: string, forDoubles?: string) =>
  elementwise(1, (step, args) => {
    const { type } = at(args, 0);
    return step.call(step.need(type === "f64" ? forDoubles : forFloats), type, ...args);
  });

export const FLOAT_INSTRUCTIONS: Lowerings = {
  add: arithmetic("add", "fadd"),
  sub: arithmetic("sub", "fsub"),
  mul: arithmetic("mul", "fmul"),
  div: arithmetic("div", "fdiv"),
  fma: fusedMultiplyAdd,
  mad: fusedMultiplyAdd,
  sqrt: rounded("sqrt", 1, ({ build }, args) => build.unary("sqrt", at(args, 0))),
  rcp: rounded("rcp", 1, ({ build }, args) => build.binary("fdiv", float(at(args, 0).type, 1), at(args, 0))),
  abs: elementwise(1, ({ build }, args) => build.unary("fabs", at(args, 0))),
  neg: elementwise(1, ({ build }, args) => build.unary("fneg", at(args, 0))),
  copysign: elementwise(2, ({ build }, args) => build.binary("copysign", at(args, 1), at(args, 0))),
  min: extreme("fmin"),
  max: extreme("fmax"),
  rsqrt: approximate("rsqrtf", "rsqrt"),
  sin: approximate("fast_sinf"),
  cos: approximate("fast_cosf"),
  lg2: approximate("fast_log2f"),
  ex2: approximate("exp2f"),
  tanh: approximate("tanhf"),
};
