// Moving values between the lanes of a warp.
import { at } from "../../base/errors.ts";
import { times } from "../../base/numbers.ts";
import {
  type Constant,
  type Instruction,
  int,
  isArithmetic,
  numberOf,
  operand,
  type Value,
  WARP_SIZE,
} from "../../ir/ir.ts";
import { evaluate } from "../../ir/passes/fold.ts";
import { type Code, call, rarely } from "../../wasm/code.ts";
import { i32 } from "../../wasm/scalar.ts";
import { v128 } from "../../wasm/simd.ts";
import { SCRATCH } from "../abi.ts";
import { isUniform } from "../shape.ts";
import { takesWords } from "./access-checks.ts";
import type { Context } from "./context.ts";
import type { Emitter } from "./emitter.ts";
import { gatherVector } from "./lane-transfers.ts";
import { spill } from "./memory.ts";
import { element, loadVectors } from "./representation.ts";

const DEEPEST_EXPRESSION = 8;

/** What a value is in one lane, if only the lane's number decides it. */
function valueInLane(value: Value, lane: number, depth = 0): Constant | undefined {
  if (value.op === "constant") return value;
  if (!isArithmetic(value) || depth > DEEPEST_EXPRESSION) return undefined;
  const first = operand(value, 0);
  const kept = value.op === "and" ? (numberOf(operand(value, 1)) ?? -1) : -1;
  if (first.op === "special" && first.name === "thread" && kept >= 0 && kept < WARP_SIZE) return int(lane & kept);
  const known = value.args.map((part) => valueInLane(part, lane, depth + 1));
  if (!known.every((part) => part !== undefined)) return undefined;
  return value.op === "select" ? known[at(known, 0).bits ? 1 : 2] : evaluate(value, at(known, 0), known[1]);
}

function fixedShuffle(parts: readonly Code[], sources: readonly number[]): Code {
  const [first = 0, ...others] = new Set(sources.map((source) => source >> 2));
  const place = (vector: number, current: (lane: number) => number) =>
    sources.map((source, lane) => (source >> 2 === vector ? 4 + (source & 3) : current(lane)));
  const [second = first, ...rest] = others;
  const start = v128.shuffle(
    at(parts, first),
    at(parts, second),
    place(second, (lane) => at(sources, lane) & 3),
  );
  return rest.reduce(
    (built, vector) =>
      v128.shuffle(
        built,
        at(parts, vector),
        place(vector, (lane) => lane),
      ),
    start,
  );
}

/** Picks scratch values by the lane numbers in the scratch addresses, into the scratch others. */
function permuteHelper(context: Context): number {
  return context.module.define("permute", takesWords(1), (locals) => {
    const scratch = locals.parameter(0).get;
    const source = (lane: number) => i32.and(i32.load(scratch, SCRATCH.addresses + 4 * lane), i32.const(WARP_SIZE - 1));
    const place = (lane: number) => ({ address: element(scratch, source(lane), 4), offset: SCRATCH.values });
    return times(WARP_SIZE / 4, (i) =>
      v128.store(
        scratch,
        gatherVector(
          4,
          times(4, (lane) => place(4 * i + lane)),
        ),
        SCRATCH.others + 16 * i,
      ),
    );
  });
}

export function emitPermute(e: Emitter, permute: Instruction): void {
  const [value, source] = [operand(permute, 0), operand(permute, 1)];
  if (isUniform(e.shapeOf(permute))) {
    spill(e, value, 4, SCRATCH.values);
    e.define(permute, [
      i32.load(element(e.scratch, i32.and(e.scalar(source), i32.const(WARP_SIZE - 1)), 4), SCRATCH.values),
    ]);
    return;
  }
  const sources = times(WARP_SIZE, (lane) => valueInLane(source, lane));
  if (sources.every((known) => known !== undefined)) {
    const [parts, lanes] = [e.vectors(value), sources.map(({ bits }) => Number(bits) % WARP_SIZE)];
    e.define(
      permute,
      parts.map((_, i) => fixedShuffle(parts, lanes.slice(4 * i, 4 * i + 4))),
    );
    return;
  }
  spill(e, value, 4, SCRATCH.values);
  spill(e, source, 4, SCRATCH.addresses);
  e.push(call(permuteHelper(e.context), e.scratch));
  e.define(permute, loadVectors(4, WARP_SIZE, e.scratch, SCRATCH.others));
}

/** A lane that reads an inactive one gets zero, as on the hardware. */
export function emitLive(e: Emitter, live: Instruction): void {
  const locals = e.define(live, e.vectors(operand(live, 0)));
  const clear = e.capture(() => {
    const masks = e.masks(e.mask, "i32");
    e.push(locals.map((local, i) => local.set(v128.and(local.get, at(masks, i)))));
  });
  e.push(rarely(i32.ne(e.mask, e.allLanes), clear));
}
