// Helpers that move data for lanes whose addresses are unrelated, or of which only some are active.
import { at } from "../../base/errors.ts";
import { times } from "../../base/numbers.ts";
import { type Code, call, drop, rarely, ret, when } from "../../wasm/code.ts";
import type { Locals } from "../../wasm/module-builder.ts";
import { i32 } from "../../wasm/scalar.ts";
import { i32x4, v128 } from "../../wasm/simd.ts";
import { SCRATCH } from "../abi.ts";
import { lowLanes } from "../geometry.ts";
import { checkExactly, checkSegment, isOutside, takesWords } from "./access-checks.ts";
import type { Context } from "./context.ts";
import {
  element,
  forEachLane,
  forEachLaneBackwards,
  loadScalar,
  loadVectors,
  plus,
  storeScalar,
} from "./representation.ts";

function copyElement(size: number, to: Code, from: Code): Code {
  const type = size === 8 ? "i64" : "i32";
  return storeScalar(type, size, to, loadScalar(type, size, from));
}

/**
 * `(address, stride, firstLane, bits, align, site, isUnchecked)`: stores a segment's active lanes from the scratch area,
 * where they lie as they will in memory.
 */
export function storeSegment(context: Context, size: number): number {
  return context.module.define(`storeSegment${size}`, takesWords(7), (locals) => {
    const given = locals.parameters.map(({ get }) => get);
    const [address = [], stride = [], firstLane = [], , , , isUnchecked = []] = given;
    const [bits, lane, offset, source] = [
      locals.parameter(3),
      locals.take("i32"),
      locals.take("i32"),
      locals.take("i32"),
    ];
    return [
      when(i32.eqz(bits.get), ret()),
      rarely(isUnchecked, drop(call(checkSegment(context), ...given.slice(0, 6)))),
      source.set(plus(context.scratch.get, SCRATCH.strided)),
      forEachLane(bits, lane, [
        offset.set(i32.mul(i32.sub(lane.get, firstLane), stride)),
        copyElement(size, i32.add(address, offset.get), i32.add(source.get, offset.get)),
      ]),
    ];
  });
}

/** What the helpers for scattered addresses share. They take `(bits, windowStart, windowBytes, site)`. */
export class ScatteredLanes {
  static readonly parameters = 4;
  readonly scratch: Code;
  readonly lane: Code;
  /** The current lane's. */
  readonly address: Code;
  readonly start: Code;
  readonly forEach: (body: Code) => Code;

  constructor(context: Context, locals: Locals, size: number, align: number, iterate = forEachLane) {
    const [bits, lane, address, scratch] = [
      locals.parameter(0),
      locals.take("i32"),
      locals.take("i32"),
      locals.take("i32"),
    ];
    const window = { start: locals.parameter(1).get, bytes: locals.parameter(2).get };
    [this.scratch, this.lane, this.address] = [scratch.get, lane.get, address.get];
    this.start = scratch.set(context.scratch.get);
    this.forEach = (body) =>
      iterate(bits, lane, [
        address.set(i32.load(element(scratch.get, lane.get, 4), SCRATCH.addresses)),
        rarely(
          isOutside(window, address.get, size, align),
          checkExactly(context, address.get, i32.const(align), lane.get, locals.parameter(3).get),
        ),
        body,
      ]);
  }

  /** The address of the current lane's element in one of the scratch vectors. */
  slot(vector: number, size: number): Code {
    return plus(element(this.scratch, this.lane, size), vector);
  }
}

/** Runs `consecutive` or `scattered` if every lane is active and inside the window. Both must return. */
function whenAllValid(
  locals: Locals,
  scratch: Code,
  lanes: number,
  size: number,
  align: number,
  consecutive: (first: Code) => Code,
  scattered: Code,
): Code {
  const [bits = [], start = [], bytes = []] = locals.parameters.map(({ get }) => get);
  const first = locals.take("i32");
  const addresses = times(lanes / 4, () => locals.take("v128"));
  const all = (combine: (a: Code, b: Code) => Code, each: (vector: Code, i: number) => Code) =>
    addresses.map(({ get }, i) => each(get, i)).reduce((a, b) => combine(a, b));
  const expected = (i: number) =>
    i32x4.add(i32x4.splat(first.get), v128.const(times(4, (lane) => (4 * i + lane) * size)));
  const farthest = all(i32x4.max_u, (vector) => i32x4.sub(vector, i32x4.splat(start)));
  const strayBits = v128.and(
    all(v128.or, (vector) => vector),
    i32x4.splat(i32.const(align - 1)),
  );
  const isAnyBad = v128.any_true(v128.or(i32x4.ge_u(farthest, i32x4.splat(bytes)), strayBits));
  return when(i32.eq(bits, i32.const(lowLanes(lanes))), [
    loadVectors(4, lanes, scratch, SCRATCH.addresses).map((vector, i) => at(addresses, i).set(vector)),
    first.set(i32.load(scratch, SCRATCH.addresses)),
    when(
      i32.eqz(isAnyBad),
      when(
        v128.any_true(all(v128.or, (vector, i) => v128.xor(vector, expected(i)))),
        scattered,
        consecutive(first.get),
      ),
    ),
  ]);
}

/** Loads from the scratch addresses. Returns where the results lie, one after another. */
export function gather(context: Context, size: number, align: number): number {
  const { lanes } = context.plan.geometry;
  return context.module.define(`gather${size}/${align}`, takesWords(ScatteredLanes.parameters, "i32"), (locals) => {
    const each = new ScatteredLanes(context, locals, size, align);
    const results = plus(each.scratch, SCRATCH.values);
    const perVector = Math.min(lanes, 16 / size);
    const addressOf = (lane: number) => i32.load(each.scratch, SCRATCH.addresses + 4 * lane);
    // Whole vectors are stored, so that the caller's loads are forwarded from the stores.
    const unrolled = times(lanes / perVector, (i) =>
      v128.store(
        each.scratch,
        gatherVector(
          size,
          times(perVector, (lane) => ({ address: addressOf(i * perVector + lane), offset: 0 })),
        ),
        SCRATCH.values + 16 * i,
      ),
    );
    return [
      each.start,
      whenAllValid(locals, each.scratch, lanes, size, align, ret, [unrolled, ret(results)]),
      each.forEach(copyElement(size, each.slot(SCRATCH.values, size), each.address)),
      results,
    ];
  });
}

/** Builds a vector from single elements, `spacing` lanes of their size apart. */
export function gatherVector(size: number, places: readonly { address: Code; offset: number }[], spacing = 1): Code {
  const { address, offset } = at(places, 0);
  const first =
    size >= 4
      ? (size === 8 ? v128.load64_zero : v128.load32_zero)(address, offset)
      : v128.loadLane(size, address, v128.const([0, 0]), 0, offset);
  return places
    .slice(1)
    .reduce((built, place, i) => v128.loadLane(size, place.address, built, (i + 1) * spacing, place.offset), first);
}

/** Stores the scratch values to the scratch addresses. Of lanes with one address the lowest wins, as on an H100. */
export function scatter(context: Context, size: number, align: number): number {
  const { lanes } = context.plan.geometry;
  return context.module.define(`scatter${size}/${align}`, takesWords(ScatteredLanes.parameters), (locals) => {
    const each = new ScatteredLanes(context, locals, size, align, forEachLaneBackwards);
    const unrolled = times(lanes, (lane) =>
      copyElement(
        size,
        i32.load(each.scratch, SCRATCH.addresses + 4 * lane),
        plus(each.scratch, SCRATCH.values + size * lane),
      ),
    ).reverse();
    const whole = (first: Code) =>
      times((lanes * size) / 16, (i) => v128.store(first, v128.load(each.scratch, SCRATCH.values + 16 * i), 16 * i));
    return [
      each.start,
      whenAllValid(
        locals,
        each.scratch,
        lanes,
        size,
        align,
        (first) => [lanes * size >= 16 ? whole(first) : unrolled, ret()],
        [unrolled, ret()],
      ),
      each.forEach(copyElement(size, each.address, each.slot(SCRATCH.values, size))),
    ];
  });
}
