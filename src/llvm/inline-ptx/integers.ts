// Integer arithmetic, with carries.
import { constant, int, type Value } from "../../ir/ir.ts";
import type { IntegerOp } from "../../ir/operations.ts";
import { integerBinary, integerCompare, resize } from "../integers.ts";
import { variableRegister } from "./registers.ts";
import type { Lowerings, Step } from "./step.ts";
import { integerType, isSigned, PREDICATE, type PtxType, U32 } from "./types.ts";

/** Narrows a signed 64-bit integer to the nearest value of a type. */
export function saturate({ build }: Step, wide: Value, type: PtxType): Value {
  const limit = 1n << BigInt(isSigned(type) ? type.bits - 1 : type.bits);
  const clamped = build.binary("smin", build.binary("smax", wide, isSigned(type) ? -limit : 0n), limit - 1n);
  return resize(build, clamped, 64, type.bits, false);
}

const widened = ({ build }: Step, value: Value, type: PtxType) => resize(build, value, type.bits, 64, isSigned(type));

/** Adds or subtracts, using the carry flag if the opcode ends in c, and setting it for `.cc`. */
function sum(step: Step, op: "add" | "sub", type: PtxType, left: Value, right: Value): Value {
  const { build, state } = step;
  if (step.take("sat"))
    return saturate(step, build.binary(op, widened(step, left, type), widened(step, right, type)), type);
  const terms = [right];
  if (step.name.endsWith("c")) {
    const carry = step.need(state.carry, "where nothing earlier in the function sets the carry");
    terms.push(build.convert("zext", type.held, carry.read()));
  }
  let [total, carries]: [Value, Value] = [left, constant("i1", 0)];
  for (const term of terms) {
    const next = integerBinary(build, op, type.bits, total, term);
    carries = build.binary(
      "or",
      carries,
      op === "add" ? build.compare("ult", next, total) : build.compare("ult", total, term),
    );
    total = next;
  }
  if (step.take("cc")) {
    state.carry ??= variableRegister(step.scope, PREDICATE);
    state.carry.write(carries);
  }
  return total;
}

/** The part of the product of operands 1 and 2 that the modifier asks for. */
function product(step: Step): { value: Value; type: PtxType } {
  const { build } = step;
  const [type, part] = [step.takeType(), step.need(step.take("lo", "hi", "wide"))];
  const [a, b] = [step.read(1, type), step.read(2, type)];
  const factorType = step.name.endsWith("24") ? integerType(isSigned(type), 24) : type;
  if (part === "lo" && factorType === type) return { type, value: integerBinary(build, "mul", type.bits, a, b) };
  if (type.bits === 64) {
    if (part === "wide") throw step.refusal();
    return { type, value: step.call(isSigned(type) ? "mul64hi" : "umul64hi", "i64", a, b) };
  }
  const factor = (value: Value) => widened(step, resize(build, value, type.bits, factorType.bits, false), factorType);
  const whole = build.binary("mul", factor(a), factor(b));
  const result = part === "wide" ? integerType(isSigned(type), 2 * type.bits) : type;
  const dropped = part === "hi" ? 2 * factorType.bits - type.bits : 0;
  return { type: result, value: resize(build, build.binary("lshr", whole, dropped), 64, result.bits, false) };
}

function multiply(step: Step): void {
  const { type, value } = product(step);
  step.write(0, type, value);
}

function multiplyAdd(step: Step): void {
  const { type, value } = product(step);
  step.write(0, type, sum(step, "add", type, value, step.read(3, type)));
}

/** An instruction whose result and operands have one type. */
export const uniformly =
  (compute: (step: Step, type: PtxType, operand: (position: number) => Value) => Value) =>
  (step: Step): void => {
    const type = step.takeType();
    step.write(
      0,
      type,
      compute(step, type, (position) => step.read(position, type)),
    );
  };

export const binary = (unsigned: IntegerOp, signed = unsigned) =>
  uniformly(({ build }, type, operand) =>
    integerBinary(build, isSigned(type) ? signed : unsigned, type.bits, operand(1), operand(2)),
  );

const summing = (op: "add" | "sub") => uniformly((step, type, operand) => sum(step, op, type, operand(1), operand(2)));

const negated = ({ build }: Step, type: PtxType, value: Value) =>
  integerBinary(build, "sub", type.bits, constant(type.held, 0), value);

/** The dot product of packed bytes with packed bytes or shorts. */
function dotProduct(step: Step): void {
  const { build } = step;
  const [left, right, count] = [step.takeType(), step.takeType(), step.name === "dp4a" ? 4 : 2];
  const first = count === 2 && step.take("lo", "hi") === "hi" ? 2 : 0;
  const field = (position: number, type: PtxType, bits: number, index: number) => {
    const shifted = build.binary("shl", step.read(position, U32), 32 - bits * (index + 1));
    return build.binary(isSigned(type) ? "ashr" : "lshr", shifted, int(32 - bits));
  };
  let total = step.read(3, U32);
  for (let i = 0; i < count; i++)
    total = build.binary(
      "add",
      total,
      build.binary("mul", field(1, left, 32 / count, i), field(2, right, 8, first + i)),
    );
  step.write(0, U32, total);
}

export const INTEGER_INSTRUCTIONS: Lowerings = {
  add: summing("add"),
  addc: summing("add"),
  sub: summing("sub"),
  subc: summing("sub"),
  mul: multiply,
  mul24: multiply,
  mad: multiplyAdd,
  mad24: multiplyAdd,
  madc: multiplyAdd,
  div: binary("udiv", "sdiv"),
  rem: binary("urem", "srem"),
  min: binary("umin", "smin"),
  max: binary("umax", "smax"),
  neg: uniformly((step, type, operand) => negated(step, type, operand(1))),
  abs: uniformly((step, type, operand) =>
    integerBinary(step.build, "smax", type.bits, operand(1), negated(step, type, operand(1))),
  ),
  sad: uniformly((step, type, operand) => {
    const { build } = step;
    const difference = integerBinary(build, "sub", type.bits, operand(1), operand(2));
    const isLess = integerCompare(build, isSigned(type) ? "slt" : "ult", type.bits, operand(1), operand(2));
    return integerBinary(
      build,
      "add",
      type.bits,
      operand(3),
      build.select(isLess, negated(step, type, difference), difference),
    );
  }),
  dp4a: dotProduct,
  dp2a: dotProduct,
};
