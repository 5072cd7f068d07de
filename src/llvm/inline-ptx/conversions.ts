// Moving, packing and converting.
import { at } from "../../base/errors.ts";
import { constant, type Value } from "../../ir/ir.ts";
import { keepLow, resize } from "../integers.ts";
import { packFloats, type Rounding, takeClamp, takeFlush, takeRounding, unpackFloats } from "./floats.ts";
import { saturate } from "./integers.ts";
import type { Lowerings, Step } from "./step.ts";
import { F32, integerType, isAnyFloat, isNarrowFloat, isSigned, POINTER, type PtxType } from "./types.ts";

const TO_WHOLE = { rn: "nearest", rz: "ftrunc", ru: "ceil", rd: "floor" } as const;
const TF32_DROPPED_BITS = 13;

function move(step: Step): void {
  const { build } = step;
  const type = step.takeType();
  const [results, sources] = [step.items(0), step.items(1)];
  const count = Math.max(results.length, sources.length);
  if (count === 1) return step.write(at(results, 0), type, step.read(at(sources, 0), type));
  if (isAnyFloat(type) || Math.min(results.length, sources.length) !== 1 || type.bits % (8 * count) !== 0)
    throw step.refusal("with these operands");
  const part = integerType(false, type.bits / count);
  if (results.length > 1) {
    const whole = step.read(1, type);
    for (const [i, result] of results.entries())
      step.write(result, part, resize(build, build.binary("lshr", whole, i * part.bits), type.bits, part.bits, false));
    return;
  }
  const parts = sources.map((source, i) =>
    build.binary("shl", resize(build, step.read(source, part), part.bits, type.bits, false), i * part.bits),
  );
  step.write(
    0,
    type,
    parts.reduce((a, b) => build.binary("or", a, b)),
  );
}

function betweenIntegers(step: Step, from: PtxType, to: PtxType): Value {
  const { build } = step;
  const value = step.read(1, from);
  if (!step.take("sat")) return resize(build, value, from.bits, to.bits, isSigned(from));
  const wide = resize(build, value, from.bits, 64, isSigned(from));
  if (isSigned(from) && to.bits === 64) return isSigned(to) ? wide : build.binary("smax", wide, 0);
  if (to.bits === 64 && !isSigned(to)) return wide;
  const signed = isSigned(from) ? wide : build.binary("umin", wide, 2n ** 63n - 1n);
  return to.bits === 64 ? signed : saturate(step, signed, to);
}

/** The word for a type in the library's names, as in `float2uint_rz`. */
function wordFor(type: PtxType): string {
  if (isAnyFloat(type)) return type.held === "f64" ? "double" : "float";
  return `${isSigned(type) ? "" : "u"}${type.bits === 64 ? "ll" : "int"}`;
}

function floatToInteger(step: Step, from: PtxType, to: PtxType): Value {
  step.ignore("sat");
  const value = takeFlush(step, from)(at(unpackFloats(step, from, step.read(1, from)), 0));
  const whole = step.call(`${wordFor(from)}2${wordFor(to)}_${step.need(takeRounding(step, "i"))}`, to.held, value);
  return to.bits < 32 ? saturate(step, resize(step.build, whole, 32, 64, isSigned(to)), to) : whole;
}

/** Rounds to the format that the result is computed in. For a narrow result that must not spoil its own rounding. */
function toFloat(step: Step, value: Value, from: PtxType, to: PtxType, rounding: Rounding): Value {
  const { build } = step;
  const isInteger = !isAnyFloat(from);
  const source = isInteger ? resize(build, value, from.bits, Math.max(from.bits, 32), isSigned(from)) : value;
  const exactDouble = () =>
    build.convert(isInteger ? (isSigned(from) ? "sitofp" : "uitofp") : "fconvert", "f64", source);
  if (source.type === "f32" && to.held !== "f64") return source;
  if (to.held === "f64" && source.type !== "i64") return exactDouble();
  if (!isNarrowFloat(to)) return step.call(`${wordFor(from)}2${wordFor(to)}_${rounding}`, to.held, source);
  if (source.type === "i64") throw step.refusal();
  return step.call("double_to_odd", "f32", exactDouble());
}

function toTf32(step: Step): Value {
  const { build } = step;
  const mode = step.need(step.take("rna", "rn", "rz"));
  const value = step.read(1, F32);
  const [bits, half] = [build.convert("bitcast", "i32", value), 2 ** (TF32_DROPPED_BITS - 1)];
  const toEven = build.binary("add", keepLow(build, build.binary("lshr", bits, TF32_DROPPED_BITS), 1), half - 1);
  const nudged = build.binary("add", bits, { rna: half, rn: toEven, rz: 0 }[mode]);
  const kept = build.binary(
    "and",
    build.select(build.compare("feq", value, value), nudged, constant("i32", 2 ** 31 - 1)),
    -2 * half,
  );
  return build.convert("bitcast", "f32", kept);
}

function toFloats(step: Step, from: PtxType, to: PtxType): Value {
  const [rounding = "rn", whole] = [takeRounding(step), takeRounding(step, "i")];
  const [flush, clamp] = [takeFlush(step, F32), takeClamp(step)];
  const flushed = (value: Value) => (value.type === "f32" ? flush(value) : value);
  // Of the two sources of a pair, the first is the upper half.
  const sources = step
    .sources(from)
    .toReversed()
    .flatMap((value) => unpackFloats(step, from, value));
  if (sources.length !== (to.name.endsWith("x2") ? 2 : 1)) throw step.refusal("with these operands");
  const floats = sources.map((source) => {
    const value = whole && isAnyFloat(from) ? step.build.unary(TO_WHOLE[whole], flushed(source)) : flushed(source);
    return clamp(flushed(toFloat(step, value, from, to, rounding)));
  });
  return packFloats(step, to, floats, rounding);
}

function convert(step: Step, from: PtxType, to: PtxType): Value {
  if (to.name === "tf32") return toTf32(step);
  if (isAnyFloat(to)) return toFloats(step, from, to);
  return isAnyFloat(from) ? floatToInteger(step, from, to) : betweenIntegers(step, from, to);
}

export const CONVERSIONS: Lowerings = {
  mov: move,
  cvt(step) {
    const to = step.takeType();
    step.write(0, to, convert(step, step.takeType(), to));
  },
  // Every kind of memory has its place in one address space.
  cvta(step) {
    step.ignore("to", "global", "shared", "local", "const", "u32", "u64");
    step.write(0, POINTER, step.read(1, POINTER));
  },
};
