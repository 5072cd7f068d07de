// Where WebAssembly's floating point falls short of the GPU's.
import type { Builder } from "../../ir/builder.ts";
import { rewrite } from "../../ir/edit.ts";
import { bitsOf, constant, type Func, float, operand, type Value } from "../../ir/ir.ts";

/** NaN converts to the integer with only its top bit set, except from `float` to 32 bits, where it gives zero. */
export function convertNanLikeGpu(func: Func): void {
  rewrite(func, (conversion, build) => {
    if (conversion.op !== "fptosi" && conversion.op !== "fptoui") return undefined;
    const [source, { type }] = [operand(conversion, 0), conversion];
    if (source.type === "f32" && type === "i32") return undefined;
    const topBit = constant(type, 1n << BigInt(bitsOf(type) - 1));
    return build.select(build.compare("feq", source, source), build.convert(conversion.op, type, source), topBit);
  });
}

/** The rounded sum of two doubles, and exactly what rounding lost. */
function exactSum(build: Builder, a: Value, b: Value): [Value, Value] {
  const sum = build.binary("fadd", a, b);
  const fromB = build.binary("fsub", sum, a);
  const lostOfA = build.binary("fsub", a, build.binary("fsub", sum, fromB));
  return [sum, build.binary("fadd", lostOfA, build.binary("fsub", b, fromB))];
}

function exactProduct(build: Builder, a: Value, b: Value): [Value, Value] {
  function halves(value: Value): Value[] {
    const scaled = build.binary("fmul", value, float("f64", 2 ** 27 + 1));
    const high = build.binary("fsub", scaled, build.binary("fsub", scaled, value));
    return [high, build.binary("fsub", value, high)];
  }
  const product = build.binary("fmul", a, b);
  const terms = halves(a).flatMap((left) => halves(b).map((right) => build.binary("fmul", left, right)));
  return [product, terms.reduce((total, term) => build.binary("fadd", total, term), build.unary("fneg", product))];
}

/** Rounds an inexact sum to the neighbour whose last bit is set, so that rounding it again does no harm. */
function sumRoundedToOdd(build: Builder, a: Value, b: Value): Value {
  const [sum, lost] = exactSum(build, a, b);
  const bits = build.convert("bitcast", "i64", sum);
  const wasRoundedAway = build.binary("lshr", build.binary("xor", bits, build.convert("bitcast", "i64", lost)), 63);
  const odd = build.binary("or", build.binary("sub", bits, wasRoundedAway), 1);
  return build.select(
    build.compare("flt", float("f64", 0), build.unary("fabs", lost)),
    build.convert("bitcast", "f64", odd),
    sum,
  );
}

/** For engines with no fused multiply-add. Doubles follow Boldo and Melquiond: exact unless a term leaves the range. */
export function emulateFma(func: Func): void {
  rewrite(func, (fma, build) => {
    if (fma.op !== "fma") return undefined;
    const wide = (i: number) => build.convert("fconvert", "f64", operand(fma, i));
    const [a, b, c] = [wide(0), wide(1), wide(2)];
    if (fma.type === "f32")
      return build.convert("fconvert", "f32", sumRoundedToOdd(build, build.binary("fmul", a, b), c));
    const [product, productLost] = exactProduct(build, a, b);
    const [sum, sumLost] = exactSum(build, c, product);
    const rest = sumRoundedToOdd(build, sumLost, productLost);
    return build.select(
      build.compare("flt", float("f64", 0), build.unary("fabs", rest)),
      build.binary("fadd", sum, rest),
      sum,
    );
  });
}
