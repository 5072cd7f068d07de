// Atomics go lane by lane, in order. Shared and local memory belong to one worker, so plain accesses do there.
import { type InstructionOf, operand, type Type } from "../../ir/ir.ts";
import type { AtomicOp } from "../../ir/operations.ts";
import { brIf, type Code, choose, loop } from "../../wasm/code.ts";
import type { Locals } from "../../wasm/module-builder.ts";
import { f32, f64, i32, i64 } from "../../wasm/scalar.ts";
import { SCRATCH } from "../abi.ts";
import { isUniform } from "../shape.ts";
import { takesWords } from "./access-checks.ts";
import type { Context } from "./context.ts";
import type { Emitter } from "./emitter.ts";
import { ScatteredLanes } from "./lane-transfers.ts";
import { callScattered, spill } from "./memory.ts";
import { element, forEachLane, loadScalar, loadVectors, storeScalar } from "./representation.ts";
import { EXTREME_TESTS } from "./scalar-operations.ts";

/** `private` memory needs no atomics. If all lanes have one address, their updates are `combined` into one. */
type Method = "private" | "combined" | "separate";

/** The new contents of a cell, as bits. */
function updated(operation: AtomicOp, size: number, old: Code, value: Code, other: Code): Code {
  const [int, float] = size === 8 ? [i64, f64] : [i32, f32];
  switch (operation) {
    case "add":
    case "and":
    case "or":
    case "xor":
      return int[operation](old, value);
    case "smin":
    case "smax":
    case "umin":
    case "umax":
      return choose(int[EXTREME_TESTS[operation]](old, value), old, value);
    case "fadd":
      return int.reinterpret(float.add(float.reinterpret(old), float.reinterpret(value)));
    case "exchange":
      return value;
    case "cas":
      return choose(int.eq(old, value), other, old);
    case "increment":
      return choose(int.ge_u(old, value), int.const(0), int.add(old, int.const(1)));
    case "decrement":
      return choose(i32.or(int.eqz(old), int.gt_u(old, value)), value, int.sub(old, int.const(1)));
  }
}

/** Reads operands from the scratch values and others, and leaves the old contents in the strided area. */
function atomicBody(context: Context, locals: Locals, operation: AtomicOp, size: number, method: Method): Code {
  const type: Type = size === 8 ? "i64" : "i32";
  const [int, width] = [size === 8 ? i64 : i32, Math.max(size, 4)];
  const each = new ScatteredLanes(context, locals, size, size);
  const [old, fresh] = [locals.take(type), locals.take(type)];
  const cas = size === 2 ? i32.cas16 : int.atomic.cas;
  const forLane = (lane: Code) => ({
    value: int.load(element(each.scratch, lane, width), SCRATCH.values),
    other: int.load(element(each.scratch, lane, width), SCRATCH.others),
    keep: (result: Code) => int.store(element(each.scratch, lane, width), result, SCRATCH.strided),
  });
  const { value, other, keep } = forLane(each.lane);
  const read = old.set(loadScalar(type, size, each.address));
  const retrying = (compute: Code) =>
    loop((again) => [read, compute, brIf(int.ne(cas(each.address, old.get, fresh.get), old.get), again)]);

  if (method === "private") {
    return [
      each.start,
      each.forEach([
        read,
        storeScalar(type, size, each.address, updated(operation, size, old.get, value, other)),
        keep(old.get),
      ]),
    ];
  }
  if (method === "combined") {
    const [bits, all, rest, lane] = [locals.parameter(0), locals.take("i32"), locals.take("i32"), locals.take("i32")];
    const turn = forLane(lane.get);
    const inTurn = forEachLane(rest, lane, [
      turn.keep(fresh.get),
      fresh.set(updated(operation, size, fresh.get, turn.value, turn.other)),
    ]);
    const firstLaneOnly = bits.set(i32.and(bits.get, i32.sub(i32.const(0), bits.get)));
    return [
      each.start,
      all.set(bits.get),
      firstLaneOnly,
      each.forEach(retrying([fresh.set(old.get), rest.set(all.get), inTurn])),
    ];
  }
  if (operation === "cas") return [each.start, each.forEach(keep(cas(each.address, value, other)))];
  const isNative =
    operation === "add" || operation === "and" || operation === "or" || operation === "xor" || operation === "exchange";
  const update = isNative
    ? keep(int.atomic[operation](each.address, value))
    : [retrying(fresh.set(updated(operation, size, old.get, value, other))), keep(old.get)];
  return [each.start, each.forEach(update)];
}

export function emitAtomic(e: Emitter, atomic: InstructionOf<"atomic">): void {
  const { operation, size, space, type } = atomic;
  const { lanes } = e.geometry;
  const width = Math.max(size, 4);
  const hasOneAddress = lanes > 1 && isUniform(e.shapeOf(operand(atomic, 0)));
  const method = space === "shared" || space === "local" ? "private" : hasOneAddress ? "combined" : "separate";
  const helper = e.context.module.define(
    `atomic ${operation} ${size} ${method}`,
    takesWords(ScatteredLanes.parameters),
    (locals) => atomicBody(e.context, locals, operation, size, method),
  );
  spill(e, operand(atomic, 1), width, SCRATCH.values);
  if (operation === "cas") spill(e, operand(atomic, 2), width, SCRATCH.others);
  e.push(callScattered(e, helper, atomic));
  e.define(
    atomic,
    lanes === 1
      ? [loadScalar(type, width, e.scratch, SCRATCH.strided)]
      : loadVectors(width, lanes, e.scratch, SCRATCH.strided),
  );
}
