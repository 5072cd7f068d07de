import { trailingZeros } from "../base/numbers.ts";
import { type Dim3, volumeOf } from "../cuda/dim3.ts";

/** How a block's threads are cut up. */
export interface Geometry {
  readonly threads: number;
  /** A group of this many consecutive threads runs in lockstep: a warp, or a part of one. */
  readonly lanes: number;
  readonly groups: number;
  /** A group is cut into segments of this many lanes, each within one row of the block if the shape allows. */
  readonly segmentLanes: number;
  readonly segments: number;
}

const LANES_PER_VECTOR = 4;

export function geometryOf(block: Dim3, lanes: number): Geometry {
  const threads = volumeOf(block);
  const rowDivisor = 2 ** trailingZeros(block.x);
  const segmentLanes = threads === block.x || rowDivisor < LANES_PER_VECTOR ? lanes : Math.min(lanes, rowDivisor);
  return { threads, lanes, groups: Math.ceil(threads / lanes), segmentLanes, segments: lanes / segmentLanes };
}

/** A mask of the lowest lanes. */
export const lowLanes = (count: number): number => (count >= 32 ? -1 : 2 ** count - 1);
