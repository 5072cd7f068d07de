// Every access is checked: quickly against the window that its pointer came from, and if that fails, exactly.
import { DEVICE_ALLOWED_TABLE, HARMLESS_ADDRESS, PAGE_SHIFT } from "../../base/memory-map.ts";
import { times } from "../../base/numbers.ts";
import { type Access, argumentBytes } from "../../ir/ir.ts";
import type { Space } from "../../ir/operations.ts";
import { type Code, call, choose, ret, when } from "../../wasm/code.ts";
import type { Signature } from "../../wasm/module-builder.ts";
import { i32 } from "../../wasm/scalar.ts";
import { LAUNCH, SCRATCH, SHARED_RESERVE } from "../abi.ts";
import type { Context } from "./context.ts";
import type { Emitter } from "./emitter.ts";
import { forEachLane, plus } from "./representation.ts";

export interface Window {
  readonly start: Code;
  readonly bytes: Code;
}

export const takesWords = (count: number, result?: "i32"): Signature => ({
  parameters: times(count, () => "i32"),
  result,
});

export function windowOf(e: Emitter, space: Space): Window {
  const { frame, kernel } = e.context.plan;
  switch (space) {
    case "shared":
      return {
        start: plus(e.frame, frame.shared - SHARED_RESERVE),
        bytes: plus(e.launchField(LAUNCH.sharedBytes), SHARED_RESERVE),
      };
    case "local":
      return { start: e.group.local, bytes: i32.const(e.group.localBytes) };
    case "arguments":
      return { start: e.launchField(LAUNCH.arguments), bytes: i32.const(argumentBytes(kernel.kernel)) };
    default:
      return { start: e.launchField(LAUNCH.globalStart), bytes: e.launchField(LAUNCH.globalBytes) };
  }
}

/** Whether `extent` bytes at an address leave the window or are misaligned. Rotating moves stray low bits to the top. */
export function isOutside({ start, bytes }: Window, address: Code, extent: number, align: number): Code {
  const [room, turn] = [plus(bytes, align - extent), i32.const(Math.log2(align))];
  const places = choose(i32.ge_u(bytes, i32.const(extent)), i32.shr_u(room, turn), i32.const(0));
  return i32.ge_u(i32.rotr(i32.sub(address, start), turn), places);
}

export const siteOf = (context: Context, { op, size, align, space, location }: Access): Code =>
  context.site({ cause: "access", writes: op !== "load", size, align, space, location });

/** `(address, align)`: whether the running block may touch the address. */
function isValid(context: Context): number {
  const { frame, kernel } = context.plan;
  return context.module.define("isValid", takesWords(2, "i32"), (locals) => {
    const [address, align] = [locals.parameter(0).get, locals.parameter(1).get];
    const within = (start: Code, bytes: Code) => i32.lt_u(i32.sub(address, start), bytes);
    const places = [
      i32.load8(i32.shr_u(address, i32.const(PAGE_SHIFT)), DEVICE_ALLOWED_TABLE),
      // Local memory, the reserve and shared memory follow each other.
      within(
        plus(context.frame.get, frame.local),
        plus(i32.load(context.launch.get, LAUNCH.sharedBytes), frame.shared - frame.local),
      ),
      within(plus(context.scratch.get, SCRATCH.stack), i32.const(SCRATCH.size - SCRATCH.stack)),
      within(i32.load(context.launch.get, LAUNCH.arguments), i32.const(argumentBytes(kernel.kernel))),
    ];
    return choose(
      i32.and(address, plus(align, -1)),
      i32.const(0),
      places.reduce((a, b) => i32.or(a, b)),
    );
  });
}

/** Faults unless the address is valid. */
export const checkExactly = (context: Context, address: Code, align: Code, lane: Code, site: Code): Code =>
  when(i32.eqz(call(isValid(context), address, align)), context.fault(site, lane, address));

/**
 * `(address, stride, firstLane, bits, align, site)`: checks the active lanes of a segment that starts at `address`.
 * Returns where the whole segment can be read without a trap.
 */
export function checkSegment(context: Context): number {
  return context.module.define("checkSegment", takesWords(6, "i32"), (locals) => {
    const [address = [], stride = [], firstLane = [], , align = [], site = []] = locals.parameters.map(
      ({ get }) => get,
    );
    const [bits, lane] = [locals.parameter(3), locals.take("i32")];
    const addressOf = (index: Code) => i32.add(address, i32.mul(i32.sub(index, firstLane), stride));
    const ends = [i32.ctz(bits.get), i32.sub(i32.const(31), i32.clz(bits.get))].map((end) =>
      call(isValid(context), addressOf(end), align),
    );
    return [
      when(i32.eqz(bits.get), ret(i32.const(HARMLESS_ADDRESS))),
      when(
        i32.or(...ends.map((end) => i32.eqz(end))),
        forEachLane(bits, lane, checkExactly(context, addressOf(lane.get), align, lane.get, site)),
      ),
      address,
    ];
  });
}
