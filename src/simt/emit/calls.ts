import { must } from "../../base/errors.ts";
import { bytesOf, type InstructionOf, type Type, WARP_SIZE } from "../../ir/ir.ts";
import { type Code, call } from "../../wasm/code.ts";
import { i32 } from "../../wasm/scalar.ts";
import { SCRATCH } from "../abi.ts";
import type { Emitter } from "./emitter.ts";
import { spill } from "./memory.ts";
import { element, forEachLane, loadScalar, loadVectors, storeScalar } from "./representation.ts";

const widthOf = (type: Type) => Math.max(4, bytesOf(type));
const vectorAt = (index: number) => SCRATCH.calls + index * 8 * WARP_SIZE;

/** Calls a function once for each active lane. Arguments and results pass through the scratch area. */
export function emitCall(e: Emitter, instruction: InstructionOf<"call">): void {
  const { args, type } = instruction;
  const { thread, callees } = e.context;
  const callee = must(callees.get(instruction.callee), instruction.callee);
  if (e.geometry.lanes === 1) {
    const invocation = call(callee, ...args.map((value) => e.scalar(value)));
    if (type === "void") e.push(invocation);
    else e.define(instruction, [invocation]);
    return;
  }
  for (const [i, value] of args.entries()) spill(e, value, widthOf(value.type), vectorAt(i + 1));
  const [first, bits, lane] = [e.temporary("i32", thread.get), e.temporary("i32", e.mask), e.temporary("i32")];
  const own = (of: Type) => element(e.scratch, lane.get, widthOf(of));
  // In a vector an i1 is all ones, and alone it is one.
  const flipped = (of: Type, value: Code) => (of === "i1" ? i32.sub(i32.const(0), value) : value);
  const invocation = call(
    callee,
    ...args.map((value, i) =>
      flipped(value.type, loadScalar(value.type, widthOf(value.type), own(value.type), vectorAt(i + 1))),
    ),
  );
  const body =
    type === "void" ? invocation : storeScalar(type, widthOf(type), own(type), flipped(type, invocation), vectorAt(0));
  e.push(forEachLane(bits, lane, [thread.set(i32.add(first.get, lane.get)), body]), thread.set(first.get));
  if (type !== "void")
    e.define(instruction, loadVectors(widthOf(type), e.geometry.lanes, e.scratch, vectorAt(0)), "vectors");
}
