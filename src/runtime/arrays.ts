// CUDA arrays. A GPU's have a private layout; ours are rows of elements in device memory.
import type { Dim3 } from "../cuda/dim3.ts";
import type { Allocation } from "./allocations.ts";
import { readWords } from "./api/structs.ts";
import { demand } from "./api-error.ts";
import type { Runtime } from "./runtime.ts";
import type { Slices, Volume } from "./transfers.ts";

export const CHANNEL_KINDS = ["signed", "unsigned", "float"] as const;
export const ARRAY_FLAGS = { layered: 1, surface: 2, cubemap: 4, gather: 8 } as const;

export interface Format {
  /** The `cudaChannelFormatDesc` that it came from. */
  readonly words: readonly number[];
  readonly kind: (typeof CHANNEL_KINDS)[number];
  readonly channels: number;
  readonly channelBytes: number;
  readonly elementBytes: number;
}

export function readFormat(runtime: Runtime, address: number): Format {
  const words = readWords(runtime, address, 5);
  const [bits = 0] = words;
  const kind = CHANNEL_KINDS[words[4] ?? 0];
  const channels = words.slice(0, 4).filter((width) => width > 0).length;
  demand(
    kind &&
      [1, 2, 4].includes(channels) &&
      (kind === "float" ? [16, 32] : [8, 16, 32]).includes(bits) &&
      words.slice(0, channels).every((width) => width === bits),
    "an element must be 1, 2 or 4 equal channels, each an integer of 8, 16 or 32 bits, a half or a float",
    "cudaErrorInvalidChannelDescriptor",
  );
  return { words, kind, channels, channelBytes: bits / 8, elementBytes: (channels * bits) / 8 };
}

/** An extent's unused dimensions are 0, but hold one element. */
export const elementsOf = ({ width, height, depth }: Volume): Volume => ({
  width,
  height: Math.max(height, 1),
  depth: Math.max(depth, 1),
});

export class CudaArray {
  readonly size: Volume;
  readonly slices: Slices;

  constructor(
    readonly format: Format,
    readonly extent: Volume,
    readonly flags: number,
    readonly allocation: Allocation,
    /** A level is freed with its mipmap. */
    readonly isLevel: boolean,
  ) {
    this.size = elementsOf(extent);
    const pitch = extent.width * format.elementBytes;
    this.slices = { address: allocation.start, pitch, slicePitch: pitch * this.size.height };
  }

  /** Checks a part of the array. Its left edge and its width count bytes. */
  region({ x, y, z }: Dim3, { width, height, depth }: Volume): Slices {
    const { address, pitch, slicePitch } = this.slices;
    demand(x + width <= pitch, `the copy would end at byte ${x + width} of the array's rows of ${pitch} bytes`);
    demand(y + height <= this.size.height && z + depth <= this.size.depth, "the copy would go past the array's rows");
    return { address: address + x + y * pitch + z * slicePitch, pitch, slicePitch };
  }
}
