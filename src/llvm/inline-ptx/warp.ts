// Instructions that a warp's lanes run together.
import { at } from "../../base/errors.ts";
import type { Builder } from "../../ir/builder.ts";
import { int, type Value, WARP_SIZE } from "../../ir/ir.ts";
import { keepLow } from "../integers.ts";
import type { Lowerings, Step } from "./step.ts";
import { isSigned, PREDICATE, U32 } from "./types.ts";

const LANE_BITS = Math.log2(WARP_SIZE);

export const readLane = (build: Builder, members: Value, word: Value, lane: Value): Value =>
  build.emit({ op: "warp.shuffle", mode: "index" }, "i32", members, word, lane, int(WARP_SIZE));

const activeLanes = ({ build }: Step) => build.emit({ op: "warp.active" }, "i32");

/** The last operand names the lanes that take part. The forms from before Volta have none. */
const takeMembers = (step: Step) => (step.take("sync") ? step.read(step.operandCount - 1, U32) : activeLanes(step));

function shuffle(step: Step): void {
  const { build } = step;
  const mode = step.need(step.take("up", "down", "bfly", "idx"));
  const [members, word, lane] = [takeMembers(step), step.read(1, step.takeType()), build.special("laneid")];
  const [operand, control] = [keepLow(build, step.read(2, U32), LANE_BITS), step.read(3, U32)];
  // The control word has the mask of the lane's bits that stay, and the limit for those that don't.
  const fixed = keepLow(build, build.binary("lshr", control, 8), LANE_BITS);
  const inSegment = (index: Value) =>
    build.binary("or", build.binary("and", lane, fixed), build.binary("and", index, build.not(fixed)));
  const limit = inSegment(keepLow(build, control, LANE_BITS));
  const source =
    mode === "idx"
      ? inSegment(operand)
      : build.binary(({ up: "sub", down: "add", bfly: "xor" } as const)[mode], lane, operand);
  const isInRange = mode === "up" ? build.compare("sle", limit, source) : build.compare("sle", source, limit);
  const results = step.items(0);
  step.write(at(results, 0), U32, readLane(build, members, word, build.select(isInRange, source, lane)));
  if (results[1]) step.write(results[1], PREDICATE, isInRange);
}

function vote(step: Step): void {
  const { build } = step;
  const [mode, type] = [step.need(step.take("all", "any", "uni", "ballot")), step.takeType()];
  const [members, mine] = [takeMembers(step), step.read(1, PREDICATE)];
  const ballot = (predicate: Value) => build.emit({ op: "warp.ballot" }, "i32", members, predicate);
  const none = (predicate: Value) => build.compare("eq", ballot(predicate), 0);
  const outcomes = {
    ballot: () => ballot(mine),
    any: () => build.not(none(mine)),
    all: () => none(build.not(mine)),
    uni: () => build.binary("or", none(mine), none(build.not(mine))),
  };
  step.write(0, type, outcomes[mode]());
}

export const WARP_INSTRUCTIONS: Lowerings = {
  shfl: shuffle,
  vote,
  activemask: (step) => step.write(0, step.takeType(), activeLanes(step)),
  match(step) {
    step.need(step.take("any") && step.take("b32"));
    step.write(0, U32, step.build.emit({ op: "warp.match" }, "i32", takeMembers(step), step.read(1, U32)));
  },
  redux(step) {
    if (step.isOnFloats) throw step.refusal();
    const [name, type] = [step.need(step.take("add", "and", "or", "xor", "min", "max")), step.takeType()];
    const operation = name === "min" || name === "max" ? (`${isSigned(type) ? "s" : "u"}${name}` as const) : name;
    step.write(
      0,
      type,
      step.build.emit({ op: "warp.reduce", operation }, "i32", takeMembers(step), step.read(1, type)),
    );
  },
};
