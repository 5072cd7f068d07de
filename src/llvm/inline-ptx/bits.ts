// Logic, shifts and bit fields. The IR's shifts, like PTX's, empty a value when the count is too large.
import { constant, int, type Value } from "../../ir/ir.ts";
import { integerBinary, keepLow, resize } from "../integers.ts";
import { reverseGroups } from "../intrinsics.ts";
import { binary, uniformly } from "./integers.ts";
import type { Lowerings, Step } from "./step.ts";
import { isSigned, type PtxType, U32 } from "./types.ts";

/** A count is 32 bits wide whatever it shifts. Of a field's position or length only a byte counts. */
function count(step: Step, position: number, type: PtxType, bits = 32): Value {
  return step.build.convert("zext", type.held, keepLow(step.build, step.read(position, U32), bits));
}

const lowBits = ({ build }: Step, length: Value) => build.not(build.binary("shl", constant(length.type, -1), length));

/** An instruction that counts something in its operand. */
const counting = (compute: (step: Step, type: PtxType, value: Value) => Value) => (step: Step) => {
  const type = step.takeType();
  step.write(0, U32, resize(step.build, compute(step, type, step.read(1, type)), type.bits, 32, false));
};

function extractField(step: Step, type: PtxType, value: Value): Value {
  const { build } = step;
  const [start, length] = [count(step, 2, type, 8), count(step, 3, type, 8)];
  if (!isSigned(type)) return build.binary("and", build.binary("lshr", value, start), lowBits(step, length));
  const spare = build.binary("smax", build.binary("sub", constant(type.held, type.bits), length), 0);
  return build.binary("ashr", build.binary("shl", build.binary("ashr", value, start), spare), spare);
}

/** The result has a one wherever the three operands' bits select a one in the table. */
function lookUp(step: Step, type: PtxType): Value {
  const { build } = step;
  const choose = (table: number, position: number): Value => {
    if (position > 3) return constant(type.held, -(table & 1));
    const half = 2 ** (3 - position);
    const [clear, set] = [choose(table, position + 1), choose(table >> half, position + 1)];
    return build.binary("xor", clear, build.binary("and", step.read(position, type), build.binary("xor", clear, set)));
  };
  return choose(step.immediate(4), 1);
}

/** Each nibble of the selector picks one of eight bytes, or with its top bit that byte's sign. */
function permuteBytes({ build }: Step, low: Value, high: Value, selector: Value): Value {
  let result: Value = int(0);
  for (let i = 0; i < 4; i++) {
    const nibble = build.binary("lshr", selector, 4 * i);
    const has = (bit: number) => build.compare("ne", build.binary("and", nibble, bit), 0);
    const shifted = build.binary(
      "lshr",
      build.select(has(4), high, low),
      build.binary("shl", build.binary("and", nibble, 3), 3),
    );
    const byte = build.select(has(8), build.binary("ashr", build.binary("shl", shifted, 24), 31), shifted);
    result = build.binary("or", result, build.binary("shl", keepLow(build, byte, 8), 8 * i));
  }
  return result;
}

export const BIT_INSTRUCTIONS: Lowerings = {
  and: binary("and"),
  or: binary("or"),
  xor: binary("xor"),
  not: uniformly(({ build }, type, operand) => keepLow(build, build.not(operand(1)), type.bits)),
  cnot: uniformly(({ build }, type, operand) => build.convert("zext", type.held, build.compare("eq", operand(1), 0))),
  lop3: uniformly(lookUp),
  shl: uniformly((step, type, operand) =>
    integerBinary(step.build, "shl", type.bits, operand(1), count(step, 2, type)),
  ),
  shr: uniformly((step, type, operand) =>
    integerBinary(step.build, isSigned(type) ? "ashr" : "lshr", type.bits, operand(1), count(step, 2, type)),
  ),
  shf: uniformly((step, type, operand) => {
    const [direction, mode] = [step.need(step.take("l", "r")), step.need(step.take("wrap", "clamp"))];
    return step.call(
      `funnelshift_${direction}${mode === "clamp" ? "c" : ""}`,
      type.held,
      operand(1),
      operand(2),
      operand(3),
    );
  }),
  prmt: uniformly((step, _, operand) => permuteBytes(step, operand(1), operand(2), operand(3))),
  brev: uniformly(({ build }, type, operand) => reverseGroups(build, operand(1), type.bits, 1)),
  bfe: uniformly((step, type, operand) => extractField(step, type, operand(1))),
  bfi: uniformly((step, type, operand) => {
    const { build } = step;
    const start = count(step, 3, type, 8);
    const mask = build.binary("shl", lowBits(step, count(step, 4, type, 8)), start);
    const changes = build.binary("xor", operand(2), build.binary("shl", operand(1), start));
    return build.binary("xor", operand(2), build.binary("and", changes, mask));
  }),
  fns: uniformly((step, type, operand) => step.call("fns", type.held, operand(1), operand(2), operand(3))),
  popc: counting(({ build }, _, value) => build.unary("popcount", value)),
  clz: counting(({ build }, _, value) => build.unary("clz", value)),
  bfind: counting((step, type, value) => {
    const { build } = step;
    const magnitude = isSigned(type) ? build.binary("xor", value, build.binary("ashr", value, type.bits - 1)) : value;
    const zeros = build.unary("clz", magnitude);
    if (step.take("shiftamt")) return build.select(build.compare("ne", magnitude, 0), zeros, -1);
    return build.binary("sub", constant(type.held, type.bits - 1), zeros);
  }),
};
