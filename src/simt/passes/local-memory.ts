import { closure, getOrAdd } from "../../base/collections.ts";
import { roundUp } from "../../base/numbers.ts";
import { rewrite } from "../../ir/edit.ts";
import {
  type Definition,
  type Func,
  instructionsOf,
  isDefinition,
  operand,
  type Terminator,
  usersIn,
  type Value,
} from "../../ir/ir.ts";

type Users = Map<Value, (Definition | Terminator)[]>;

/** A GPU lets a thread overrun a local array by a little. */
const OVERRUN_BYTES = 512;

const isDerivation = (user: Definition | Terminator): user is Definition =>
  user.op === "ptradd" || user.op === "phi" || user.op === "select";

/** If a slot is only ever read and written as elements of one size, that size and the pointers into it. */
function asPlainArray(slot: Value, users: Users): { size: number; pointers: Set<Value> } | undefined {
  const usersOf = (value: Value) => users.get(value) ?? [];
  const pointers = closure<Value>([slot], (pointer) => usersOf(pointer).filter(isDerivation));
  const sizes = new Set<number>();
  for (const user of [...pointers].flatMap(usersOf)) {
    if (user.op === "load" || user.op === "store") {
      if (user.args.slice(1).some((value) => pointers.has(value)) || user.align !== user.size) return undefined;
      sizes.add(user.size);
    } else {
      const staysInside = user.args.every((value) => value.type !== "ptr" || pointers.has(value));
      if (!staysInside || !(["eq", "ne", "ult", "ule"].includes(user.op) || isDerivation(user))) return undefined;
    }
  }
  const [size, ...others] = sizes;
  return size && others.length === 0 ? { size, pointers } : undefined;
}

/**
 * Gives the slots addresses in the group's local memory, and returns its size. A plain array is interleaved across the
 * lanes, as on a GPU, so that the same element of every lane is one vector.
 */
export function placeSlots(func: Func, lanes: number): number {
  const users: Users = new Map();
  for (const user of func.blocks.flatMap(usersIn)) {
    for (const value of user.args)
      if (isDefinition(value) && value.type === "ptr") getOrAdd(users, value, () => []).push(user);
  }
  const slots = instructionsOf(func).filter(({ op }) => op === "slot");
  const arrays = new Map(slots.map((slot) => [slot, asPlainArray(slot, users)]));
  const interleaved = new Set([...arrays.values()].flatMap((array) => [...(array?.pointers ?? [])]));
  let end = 0;
  rewrite(func, (instruction, build) => {
    if (instruction.op === "ptradd" && interleaved.has(instruction)) {
      return build.offset(operand(instruction, 0), build.binary("mul", operand(instruction, 1), lanes));
    }
    if (instruction.op !== "slot") return undefined;
    const size = roundUp(instruction.size, instruction.align);
    const start = roundUp(end, Math.max(16, instruction.align));
    end = start + size * lanes;
    const lane = build.binary("and", build.special("thread"), lanes - 1);
    const base = build.offset(build.emit({ op: "simt.base", space: "local" }, "ptr"), start);
    return build.offset(base, build.binary("mul", lane, arrays.get(instruction)?.size ?? size));
  });
  return end === 0 ? 0 : roundUp(end + OVERRUN_BYTES * lanes, 128) + 128;
}
