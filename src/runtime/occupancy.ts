// How many blocks of a kernel a multiprocessor holds at once.
import { roundUp } from "../base/numbers.ts";
import { WARP_SIZE } from "../ir/ir.ts";
import type { PreparedKernel } from "../ir/prepare-kernel.ts";
import type { Runtime } from "./runtime.ts";

const SHARED_GRANULE = 128;

export function activeBlocks(runtime: Runtime, kernel: PreparedKernel, threads: number, dynamicBytes: number): number {
  const { launcher } = runtime;
  if (threads > launcher.mostThreads(kernel) || dynamicBytes > launcher.mostDynamicShared(kernel)) return 0;
  const sharedBytes = kernel.shared.staticBytes + dynamicBytes + runtime.attribute("ReservedSharedMemoryPerBlock");
  return Math.min(
    runtime.attribute("MaxBlocksPerMultiprocessor"),
    Math.floor(runtime.attribute("MaxThreadsPerMultiProcessor") / roundUp(threads, WARP_SIZE)),
    Math.floor(runtime.attribute("MaxSharedMemoryPerMultiprocessor") / roundUp(sharedBytes, SHARED_GRANULE)),
  );
}

/** The most dynamic shared memory with which this many blocks still fit. */
export function availableShared(runtime: Runtime, kernel: PreparedKernel, blocks: number): number {
  const share = runtime.attribute("MaxSharedMemoryPerMultiprocessor") / blocks;
  const taken = kernel.shared.staticBytes + runtime.attribute("ReservedSharedMemoryPerBlock");
  const left = Math.floor(share / SHARED_GRANULE) * SHARED_GRANULE - taken;
  return Math.max(0, Math.min(left, runtime.launcher.mostDynamicShared(kernel)));
}
