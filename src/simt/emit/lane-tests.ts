// `i < n` and `i == n`, where `i` counts up across the lanes: the mask follows from the bases, with no vector compare.
import { times } from "../../base/numbers.ts";
import { type Arithmetic, operand } from "../../ir/ir.ts";
import { type Code, choose, rarely } from "../../wasm/code.ts";
import { i32, i64 } from "../../wasm/scalar.ts";
import { isFlat } from "../shape.ts";
import type { Emitter } from "./emitter.ts";

/** The lowest `count` bits, up to `most` of them. */
const lowBits = (count: Code, most: number): Code =>
  i32.wrap(
    i64.sub(
      i64.shl(i64.const(1), i64.extend_u(choose(i32.lt_u(count, i32.const(most)), count, i32.const(most)))),
      i64.const(1),
    ),
  );

/** The lanes in which `base + lane` is below `bound`, unsigned. */
function lanesBelow(e: Emitter, base: Code, bound: Code, mayWrap: boolean): Code {
  const { segmentLanes } = e.geometry;
  const distance = e.temporary("i32", i32.sub(bound, base)).get;
  const bits = e.temporary("i32", choose(i32.gt_u(bound, base), lowBits(distance, segmentLanes), i32.const(0)));
  if (mayWrap) {
    // The lanes past the wrap count from zero again.
    const beforeWrap = lowBits(i32.sub(i32.const(0), base), segmentLanes);
    const reach = choose(i32.lt_u(bound, i32.const(segmentLanes)), distance, i32.const(segmentLanes));
    const wrapped = i32.and(lowBits(reach, segmentLanes), i32.xor(beforeWrap, i32.const(-1)));
    e.push(rarely(i32.gt_u(base, i32.const(-segmentLanes)), bits.set(i32.or(bits.get, wrapped))));
  }
  return bits.get;
}

/** The bits of a comparison between a counting value and a flat one, if that is what the instruction is. */
export function testCountingLanes(e: Emitter, instruction: Arithmetic): Code | undefined {
  const { op, args } = instruction;
  if (!["eq", "ne", "slt", "sle", "ult", "ule"].includes(op) || operand(instruction, 0).type === "i64")
    return undefined;
  const side = args.findIndex((value) => !isFlat(e.shapeOf(value)));
  if (side < 0) return undefined;
  const [counting, flat] = [operand(instruction, side), operand(instruction, 1 - side)];
  const shape = e.shapeOf(counting);
  if (shape === "varying" || shape.stride !== 1 || !isFlat(e.shapeOf(flat))) return undefined;
  const { segmentLanes, segments } = e.geometry;
  const unsigned = (value: Code) =>
    e.temporary("i32", op.startsWith("s") ? i32.xor(value, i32.const(2 ** 31)) : value).get;
  const isOrder = op !== "eq" && op !== "ne";
  // With the counting value on the right, the test is the negation of its mirror image.
  const includesEqual = !isOrder || op.endsWith("le") === (side === 0);
  const bits = times(segments, (segment) => {
    const [base, bound] = [unsigned(e.scalar(counting, segment)), unsigned(e.scalar(flat, segment))];
    const distance = i32.sub(bound, base);
    const equal = choose(i32.lt_u(distance, i32.const(segmentLanes)), i32.shl(i32.const(1), distance), i32.const(0));
    const parts = [
      ...(isOrder ? [lanesBelow(e, base, bound, 2 ** shape.zeros < segmentLanes)] : []),
      ...(includesEqual ? [equal] : []),
    ];
    return i32.shl(
      parts.reduce((a, b) => i32.or(a, b)),
      i32.const(segment * segmentLanes),
    );
  }).reduce((a, b) => i32.or(a, b));
  return op === "ne" || (isOrder && side === 1) ? i32.xor(bits, i32.const(-1)) : bits;
}
