import { times } from "../../base/numbers.ts";
import type { Allocation } from "../allocations.ts";
import { type Api, demand } from "../api-error.ts";
import type { Runtime } from "../runtime.ts";
import { checkSampling, type Image, imageWords, RESOURCE_WORDS, readImage, SAMPLING_WORDS } from "../textures.ts";
import { readWords, writeWords } from "./structs.ts";

interface TextureObject {
  readonly allocation: Allocation;
  /** The descriptions that it was made from. */
  readonly resource: readonly number[];
  readonly sampling: readonly number[];
}

/** An image of one level. */
const IMAGE_WORDS = 10;
const zeros = (count: number) => times(count, () => 0);

/** A surface is a texture that is never sampled. The program holds either by its address. */
export function textureApi(runtime: Runtime): Api {
  const { memory, allocations, device } = runtime;
  const objects = new Map<number, TextureObject>();
  runtime.onReset.push(() => {
    for (const { allocation } of objects.values()) allocations.free(allocation);
    objects.clear();
  });

  function create(result: number, resource: number, image: Image, sampling: readonly number[]): void {
    runtime.output(result, 8);
    const bytes = new Uint8Array(Uint32Array.from([...sampling, ...imageWords(image)]).buffer);
    const allocation = allocations.require({ bytes: bytes.length, kind: "device" }, "the object");
    device.write(allocation.start, bytes);
    objects.set(allocation.start, { allocation, resource: readWords(runtime, resource, RESOURCE_WORDS), sampling });
    memory.setU64(result, allocation.start);
  }

  function objectAt(address: number): TextureObject {
    const object = objects.get(address);
    demand(object, "the object was never created, or has been destroyed");
    return object;
  }

  function destroy(address: number): void {
    if (address === 0) return;
    const { allocation } = objectAt(address);
    device.wait(device.ticket);
    objects.delete(address);
    allocations.free(allocation);
  }

  const answering = (part: "resource" | "sampling") => (result: number, address: number) => {
    const words = objectAt(address)[part];
    writeWords(memory, runtime.output(result, 4 * words.length), words);
  };

  return {
    cudaCreateTextureObject(result, resource, description, view) {
      if (view) throw runtime.unsupported("a texture with a resource view");
      const [image, sampling] = [readImage(runtime, resource), readWords(runtime, description, SAMPLING_WORDS)];
      checkSampling(runtime, sampling, image);
      create(result, resource, image, sampling);
    },
    cudaCreateSurfaceObject(result, resource) {
      const image = readImage(runtime, resource);
      demand(image.type === "array", "a surface's resource must be a CUDA array");
      create(result, resource, image, zeros(SAMPLING_WORDS));
    },
    cudaDestroyTextureObject: destroy,
    cudaDestroySurfaceObject: destroy,
    cudaGetTextureObjectResourceDesc: answering("resource"),
    cudaGetTextureObjectTextureDesc: answering("sampling"),
    cudaGetSurfaceObjectResourceDesc: answering("resource"),

    // A texture reference is a managed variable, which kernels that are still running may be reading.
    __curunBindTexture(reference, resource) {
      const image = resource ? readImage(runtime, resource) : undefined;
      if (image) checkSampling(runtime, readWords(runtime, reference, SAMPLING_WORDS), image);
      device.wait(device.ticket);
      const place = runtime.output(reference + 4 * SAMPLING_WORDS, 4 * IMAGE_WORDS);
      writeWords(memory, place, image ? imageWords(image) : zeros(IMAGE_WORDS));
    },
  };
}
