// Loads and stores, by the shape of their address.
import { times } from "../../base/numbers.ts";
import { type Access, operand, type Value } from "../../ir/ir.ts";
import { type Code, call, choose, drop, rarely, when } from "../../wasm/code.ts";
import { i32 } from "../../wasm/scalar.ts";
import { v128 } from "../../wasm/simd.ts";
import { SCRATCH } from "../abi.ts";
import { isFlat } from "../shape.ts";
import { checkSegment, isOutside, siteOf, windowOf } from "./access-checks.ts";
import type { Emitter } from "./emitter.ts";
import { gather, gatherVector, scatter, storeSegment } from "./lane-transfers.ts";
import { lanesPerVector, loadScalar, loadVectors, plus, storeScalar, storeVectors } from "./representation.ts";

/** Lanes farther apart than this are treated as scattered. */
const LARGEST_STRIDE = 256;

/** One segment of an access whose address is affine. With a uniform address the segment is the whole group. */
class Segment {
  readonly base: Code;
  readonly active: Code;
  /** Whether the quick check fails; nothing if the access needs no check. */
  readonly isSuspect: Code | undefined;
  /** What the helpers for segments take. */
  readonly description: Code[];

  constructor(e: Emitter, access: Access, stride: number, index: number, isWhole: boolean) {
    const { segmentLanes } = e.geometry;
    this.base = e.scalar(operand(access, 0), index);
    this.active = isWhole ? e.mask : i32.and(e.mask, i32.const(e.lanesOf(index)));
    const extent = stride * (segmentLanes - 1) + access.size;
    this.isSuspect = access.proven ? undefined : isOutside(windowOf(e, access.space), this.base, extent, access.align);
    this.description = [
      this.base,
      i32.const(stride),
      i32.const(index * segmentLanes),
      this.active,
      i32.const(access.align),
      siteOf(e.context, access),
    ];
  }
}

function segmentsOf(e: Emitter, access: Access, stride: number, perSegment: boolean): Segment[] {
  const count = perSegment ? e.geometry.segments : 1;
  return times(count, (index) => new Segment(e, access, stride, index, count === 1));
}

/** The stride of an address whose lanes can be reached at constant offsets from one base. */
function usableStride(e: Emitter, access: Access): number | undefined {
  const shape = e.shapeOf(operand(access, 0));
  return shape !== "varying" && shape.stride > 0 && shape.stride <= LARGEST_STRIDE && shape.stride % access.align === 0
    ? shape.stride
    : undefined;
}

/** Inactive lanes read too: whatever is near a valid address is inside the memory. */
function readableBase(e: Emitter, { base, isSuspect, description }: Segment): Code {
  if (!isSuspect) return base;
  const address = e.temporary("i32", base);
  e.push(rarely(isSuspect, address.set(call(checkSegment(e.context), ...description))));
  return address.get;
}

/** Leaves a value's lanes in a scratch vector. */
export function spill(e: Emitter, value: Value, size: number, offset: number): void {
  if (e.geometry.lanes === 1) e.push(storeScalar(value.type, size, e.scratch, e.scalar(value), offset));
  else e.push(storeVectors(size, e.vectors(value), e.scratch, offset));
}

/** Calls one of the helpers for scattered addresses. */
export function callScattered(e: Emitter, helper: number, access: Access): Code {
  spill(e, operand(access, 0), 4, SCRATCH.addresses);
  const { start, bytes } = windowOf(e, access.space);
  return call(helper, e.mask, start, bytes, siteOf(e.context, access));
}

export function emitLoad(e: Emitter, load: Access): void {
  const { size, type } = load;
  const { lanes, segmentLanes } = e.geometry;
  const [result, stride, perVector] = [e.shapeOf(load), usableStride(e, load), lanesPerVector(type)];
  if (isFlat(result)) {
    e.define(
      load,
      segmentsOf(e, load, 0, result.perSegment).map((segment) => loadScalar(type, size, readableBase(e, segment))),
    );
  } else if (stride) {
    const bases = segmentsOf(e, load, stride, true).map((segment) => readableBase(e, segment));
    const strided = (address: Code) =>
      times(segmentLanes / perVector, (i) =>
        gatherVector(
          size,
          times(perVector, (lane) => ({ address, offset: (i * perVector + lane) * stride })),
          16 / perVector / size,
        ),
      );
    e.define(
      load,
      bases.flatMap((base) => (stride === size ? loadVectors(size, segmentLanes, base) : strided(base))),
    );
  } else {
    const results = e.temporary("i32", callScattered(e, gather(e.context, size, load.align), load));
    e.define(load, loadVectors(size, lanes, results.get));
  }
}

/** A segment that is only partly active goes to the scratch area first, and a helper copies the active lanes. */
function storeStrided(e: Emitter, store: Access, stride: number): void {
  const [value, { size }] = [operand(store, 1), store];
  const [parts, perVector] = [e.vectors(value), lanesPerVector(value.type)];
  const perSegment = e.geometry.segmentLanes / perVector;
  for (const [index, { base, active, isSuspect = i32.const(0), description }] of segmentsOf(
    e,
    store,
    stride,
    true,
  ).entries()) {
    const own = parts.slice(index * perSegment, (index + 1) * perSegment);
    const strided = (address: Code) =>
      own.map((part, i) =>
        times(perVector, (lane) =>
          v128.storeLane(size, address, part, (lane * 16) / perVector / size, (i * perVector + lane) * stride),
        ),
      );
    const isIndirect = e.temporary("i32", i32.or(i32.ne(active, i32.const(e.lanesOf(index))), isSuspect)).get;
    const target = e.temporary("i32", choose(isIndirect, plus(e.scratch, SCRATCH.strided), base)).get;
    e.push(stride === size ? storeVectors(size, own, target) : strided(target));
    e.push(rarely(isIndirect, call(storeSegment(e.context, size), ...description, isSuspect)));
  }
}

export function emitStore(e: Emitter, store: Access): void {
  const value = operand(store, 1);
  const [place, content, stride] = [e.shapeOf(operand(store, 0)), e.shapeOf(value), usableStride(e, store)];
  if (isFlat(place) && isFlat(content)) {
    const segments = segmentsOf(e, store, 0, place.perSegment || content.perSegment);
    for (const [index, { base, active, isSuspect, description }] of [...segments.entries()].reverse()) {
      const check = isSuspect ? rarely(isSuspect, drop(call(checkSegment(e.context), ...description))) : [];
      const write = [check, storeScalar(value.type, store.size, base, e.scalar(value, index))];
      e.push(segments.length === 1 ? write : when(active, write));
    }
  } else if (stride) {
    storeStrided(e, store, stride);
  } else {
    spill(e, value, store.size, SCRATCH.values);
    e.push(callScattered(e, scatter(e.context, store.size, store.align), store));
  }
}
