import { times } from "../../base/numbers.ts";
import type { DeviceAttribute } from "../../cuda/device-attributes.ts";
import { type Api, demand } from "../api-error.ts";
import { ARRAY_FLAGS, CudaArray, elementsOf, type Format, readFormat } from "../arrays.ts";
import type { Runtime } from "../runtime.ts";
import type { Volume } from "../transfers.ts";
import { readExtent, writeWords } from "./structs.ts";

const FACES = 6;
const hasLayers = (flags: number) => (flags & (ARRAY_FLAGS.layered | ARRAY_FLAGS.cubemap)) !== 0;

function limitsFor({ height, depth }: Volume, flags: number): DeviceAttribute[] {
  if (hasLayers(flags)) return ["MaxTexture2DLayeredWidth", "MaxTexture2DLayeredHeight", "MaxTexture2DLayeredLayers"];
  if (depth > 0) return ["MaxTexture3DWidth", "MaxTexture3DHeight", "MaxTexture3DDepth"];
  return height > 0 ? ["MaxTexture2DWidth", "MaxTexture2DHeight"] : ["MaxTexture1DWidth"];
}

export function arrayApi(runtime: Runtime): Api {
  const { memory, arrays, mipmaps, allocations } = runtime;

  function demandShape(extent: Volume, flags: number): void {
    const { width, height, depth } = extent;
    const limits = limitsFor(extent, flags).map((name) => runtime.attribute(name));
    demand(width > 0, "the width is 0");
    demand(
      [width, height, depth].every((size, i) => size <= (limits[i] ?? 0)),
      `this kind of array has at most ${limits.join(" by ")} elements`,
    );
    demand(
      hasLayers(flags) ? depth > 0 : height > 0 || depth === 0,
      "a layered array needs a depth, and a 3D one a height",
    );
    demand(
      !(flags & ARRAY_FLAGS.cubemap) || (width === height && depth % FACES === 0),
      "a cubemap has square faces, and six of them for each layer",
    );
  }

  function create(format: Format, extent: Volume, flags: number, isLevel = false): CudaArray {
    runtime.streams.demandRelaxed();
    const { width, height, depth } = elementsOf(extent);
    const bytes = width * height * depth * format.elementBytes;
    const allocation = allocations.require({ bytes, kind: "device", site: runtime.host.callSite() }, "the array");
    return new CudaArray(format, extent, flags, allocation, isLevel);
  }

  function allocate(result: number, format: number, extent: Volume, flags: number): void {
    runtime.answer(result, 0);
    demandShape(extent, flags);
    runtime.answer(result, arrays.add(create(readFormat(runtime, format), extent, flags)));
  }

  function free(levels: readonly CudaArray[]): void {
    runtime.synchronize();
    for (const level of levels) {
      arrays.forget(level);
      allocations.free(level.allocation);
    }
  }

  function describe(formatResult: number, extentResult: number, flagsResult: number, handle: number): void {
    const { format, extent, flags } = arrays.get(handle);
    if (formatResult) writeWords(memory, runtime.output(formatResult, 4 * format.words.length), format.words);
    if (extentResult) writeWords(memory, runtime.output(extentResult, 12), [extent.width, extent.height, extent.depth]);
    if (flagsResult) runtime.answer(flagsResult, flags);
  }

  return {
    cudaMallocArray: (result, format, width, height, flags) =>
      allocate(result, format, { width, height, depth: 0 }, flags),
    cudaMalloc3DArray: (result, format, extent, flags) => allocate(result, format, readExtent(memory, extent), flags),
    cudaFreeArray(handle) {
      if (handle === 0) return;
      demand(!arrays.get(handle).isLevel, "a level is freed with its mipmap, by cudaFreeMipmappedArray");
      free([arrays.get(handle)]);
    },
    cudaArrayGetInfo: describe,
    cudaGetChannelDesc: (result, array) => describe(result, 0, 0, array),

    cudaMallocMipmappedArray(result, formatPointer, extentPointer, wanted, flags) {
      const [format, extent] = [readFormat(runtime, formatPointer), readExtent(memory, extentPointer)];
      const { width, height, depth } = extent;
      demandShape(extent, flags);
      const most = 32 - Math.clz32(Math.max(width, height, hasLayers(flags) ? 0 : depth));
      const levels = times(Math.max(1, Math.min(wanted, most)), (level) => {
        const shrunk = (size: number) => size && Math.max(1, size >> level);
        const shape = { width: shrunk(width), height: shrunk(height), depth: hasLayers(flags) ? depth : shrunk(depth) };
        return create(format, shape, flags, true);
      });
      runtime.answer(result, mipmaps.add(levels));
    },
    cudaGetMipmappedArrayLevel(result, mipmap, index) {
      const level = mipmaps.get(mipmap)[index];
      demand(level, `the mipmap has no level ${index}`);
      runtime.answer(result, arrays.add(level));
    },
    cudaFreeMipmappedArray: (mipmap) => (mipmap === 0 ? undefined : free(mipmaps.remove(mipmap))),
  };
}
