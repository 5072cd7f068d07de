import { type Dim3, volumeOf } from "../cuda/dim3.ts";
import { instructionsOf, WARP_SIZE } from "../ir/ir.ts";
import type { PreparedKernel } from "../ir/prepare-kernel.ts";

export const usesWarpFunctions = ({ entry }: PreparedKernel): boolean =>
  instructionsOf(entry).some(({ op }) => op.startsWith("warp."));

/** How many threads run in lockstep. */
export function chooseLanes(kernel: PreparedKernel, block: Dim3, wanted?: number): number {
  if (usesWarpFunctions(kernel)) return WARP_SIZE;
  if (wanted) return wanted;
  const threads = volumeOf(block);
  return threads === 1 ? 1 : Math.max(4, Math.min(WARP_SIZE, 2 ** Math.ceil(Math.log2(threads))));
}
