// Turns descriptions of textures into the layout of include/curun/texture_layout.h.
import { at } from "../base/errors.ts";
import { readWords } from "./api/structs.ts";
import { demand } from "./api-error.ts";
import { CHANNEL_KINDS, type CudaArray, type Format, readFormat } from "./arrays.ts";
import type { Runtime } from "./runtime.ts";
import { flat, row } from "./transfers.ts";

export const RESOURCE_WORDS = 11;
/** A `cudaTextureDesc`, with which a texture starts. */
export const SAMPLING_WORDS = 18;
const SAMPLING = { filterMode: 3, readMode: 4, sRGB: 5, mipmapFilterMode: 12, seamless: 17 } as const;

const RESOURCE_TYPES = ["array", "mipmap", "linear", "pitched"] as const;

export interface Image {
  readonly type: (typeof RESOURCE_TYPES)[number];
  readonly format: Format;
  readonly levels: readonly Pick<CudaArray, "size" | "slices">[];
}

/** Reads a `cudaResourceDesc`. Linear memory ends where its allocation does, whatever size is claimed. */
export function readImage(runtime: Runtime, resource: number): Image {
  const words = readWords(runtime, resource, RESOURCE_WORDS);
  const [type, pointer] = [RESOURCE_TYPES[at(words, 0)], at(words, 1)];
  demand(type, "resType is not a cudaResourceType");
  if (type === "array" || type === "mipmap") {
    const levels = type === "array" ? [runtime.arrays.get(pointer)] : runtime.mipmaps.get(pointer);
    return { type, format: at(levels, 0).format, levels };
  }
  const format = readFormat(runtime, resource + 8);
  const allocation = runtime.allocations.containing(pointer);
  demand(allocation, "devPtr is not device memory");
  const [width = 0, height = 0, pitch = 0] = words.slice(7);
  if (type === "linear") {
    const bytes = Math.min(width, allocation.start + allocation.bytes - pointer);
    return { type, format, levels: [{ size: row(Math.floor(bytes / format.elementBytes)), slices: flat(pointer) }] };
  }
  const alignment = runtime.attribute("TexturePitchAlignment");
  demand(width > 0 && height > 0, "the width or the height is 0");
  demand(
    pitch % alignment === 0 && pitch >= width * format.elementBytes,
    `the pitch must hold a row and be a multiple of ${alignment} bytes; cudaMallocPitch gives one that is`,
  );
  return { type, format, levels: [{ size: row(width, height), slices: flat(pointer, pitch) }] };
}

export const imageWords = ({ format, levels }: Image): number[] => [
  ...[CHANNEL_KINDS.indexOf(format.kind), format.channels, format.channelBytes, levels.length],
  ...levels.flatMap(({ size, slices }) => [
    ...[slices.address, size.width, size.height, size.depth],
    ...[slices.pitch, slices.slicePitch],
  ]),
];

export function checkSampling(runtime: Runtime, sampling: readonly number[], { type, format }: Image): void {
  const isSet = (field: keyof typeof SAMPLING) => at(sampling, SAMPLING[field]) !== 0;
  if (isSet("sRGB") && format.channelBytes === 1) throw runtime.unsupported("sRGB textures");
  if (isSet("seamless")) throw runtime.unsupported("seamless cubemaps");
  demand(
    !isSet("readMode") || format.channelBytes < 4,
    "only integers of 8 or 16 bits can be read as normalised floats",
    "cudaErrorInvalidNormSetting",
  );
  const filters = (type !== "linear" && isSet("filterMode")) || (type === "mipmap" && isSet("mipmapFilterMode"));
  demand(
    !filters || format.kind === "float" || isSet("readMode"),
    "a linear filter needs floats, or cudaReadModeNormalizedFloat",
    "cudaErrorInvalidFilterSetting",
  );
}
