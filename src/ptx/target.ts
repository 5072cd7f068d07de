import type { Observer } from "../ir/pipeline.ts";

/**
 * Pointers have 32 bits on the GPU too, so that structs have one layout on both sides. Each access widens its pointer:
 * from the top down there are windows on local and shared memory, the device's memory, and the host's.
 */
export const LOCAL_WINDOW = 0xff00_0000;
export const SHARED_WINDOW = 0xfe00_0000;

export interface PtxTarget {
  /** Such as 90. */
  readonly capability: number;
  /** The address of every variable and function outside shared memory. */
  readonly addresses: ReadonlyMap<string, number>;
  /** Where pointer zero would be in the device's memory. It is a multiple of 4 GiB. */
  readonly deviceBase: bigint;
  /** The same for the host's memory, which is what pointers below `split` point to. */
  readonly hostBase: bigint;
  readonly split: number;
  /** Whether the kernel's arguments and variables may point to the host's memory. */
  readonly reachesHost: boolean;
  readonly observe?: Observer;
}
