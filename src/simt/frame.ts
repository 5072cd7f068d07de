import { roundUp } from "../base/numbers.ts";
import { bytesOf, type Func, instructionsOf, type Type, WARP_SIZE } from "../ir/ir.ts";
import { FRAME, SHARED_RESERVE } from "./abi.ts";
import type { Geometry } from "./geometry.ts";
import { type Shape, UNIFORM } from "./shape.ts";
import type { CellShapes } from "./uniformity.ts";

/** A warp's record of lanes that wait for each other. The last four have a word for each lane. */
export const EXCHANGE = { arrived: 0, masks: 128, values: 256, offered: 384, met: 512, size: 640 } as const;

export interface Cell {
  readonly offset: number;
  readonly shape: Shape;
}

/**
 * Where things are in a block's frame. It has two tables of lanes, those ready to run and those waiting at a barrier,
 * each with a row for every region but the first: a flag, then a mask for every group.
 */
export interface FrameLayout {
  readonly rowBytes: number;
  readonly tableBytes: number;
  readonly exchange: number;
  /** Everything before the save area starts as zeros. */
  readonly saved: number;
  readonly savedBytesPerGroup: number;
  readonly cells: ReadonlyMap<number, Cell>;
  readonly local: number;
  readonly localBytes: number;
  /** Zero where groups run to their end one after another, and so can share their local memory. */
  readonly localStride: number;
  readonly shared: number;
}

function cellBytes(type: Type, shape: Shape, { lanes, segments }: Geometry): number {
  if (shape !== "varying") return 8 * (shape.perSegment ? segments : 1);
  return type === "i1" ? WARP_SIZE / 8 : lanes * bytesOf(type);
}

export function layOutFrame(
  regions: readonly Func[],
  shapes: CellShapes,
  geometry: Geometry,
  localBytes: number,
): FrameLayout {
  const instructions = regions.flatMap(instructionsOf);
  const cells = new Map<number, Cell>();
  let savedBytesPerGroup = 0;
  for (const restore of instructions) {
    if (restore.op !== "simt.restore" || cells.has(restore.cell)) continue;
    const shape = shapes.get(restore.cell) ?? UNIFORM;
    cells.set(restore.cell, { offset: savedBytesPerGroup, shape });
    savedBytesPerGroup += roundUp(cellBytes(restore.type, shape, geometry), 16);
  }
  const { groups } = geometry;
  const rowBytes = 4 * (1 + groups);
  const tableBytes = rowBytes * (regions.length - 1);
  const exchange = roundUp(FRAME.size + 2 * tableBytes, 64);
  const saved = exchange + (instructions.some(({ op }) => op === "simt.offer") ? groups * EXCHANGE.size : 0);
  const local = roundUp(saved + groups * savedBytesPerGroup, 128);
  const localStride = regions.length > 1 ? localBytes : 0;
  const shared = local + localBytes + (groups - 1) * localStride + SHARED_RESERVE;
  return { rowBytes, tableBytes, exchange, saved, savedBytesPerGroup, cells, local, localBytes, localStride, shared };
}
