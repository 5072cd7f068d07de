import { type Api, demand } from "../api-error.ts";
import type { Runtime } from "../runtime.ts";
import {
  COPY_KINDS,
  copy,
  fill,
  flat,
  type OnStream,
  row,
  type Slices,
  submitCopy,
  type Volume,
} from "../transfers.ts";
import { demandPitches, insideSymbol, readCopy3D } from "./copy-parameters.ts";
import { demandDevice } from "./devices.ts";
import { readExtent, readPitched } from "./structs.ts";

export function copyApi(runtime: Runtime): Api {
  const { memory, arrays } = runtime;

  const insideArray = (array: number, x: number, y: number, volume: Volume) =>
    arrays.get(array).region({ x, y, z: 0 }, volume);

  /** Some bytes of an array, which may run on from row to row. */
  function alongArray(handle: number, x: number, y: number, bytes: number): Slices {
    const { slices } = arrays.get(handle);
    demand(x + y * slices.pitch + bytes <= slices.slicePitch, "the copy would go past the end of the array");
    return flat(slices.address + x + y * slices.pitch);
  }

  function pitched(address: number, pitch: number, width: number): Slices {
    demandPitches(width, flat(address, pitch));
    return flat(address, pitch);
  }

  // Each has an asynchronous twin, whose last argument is a stream.
  const transfers = {
    cudaMemcpy: (to: number, from: number, bytes: number, kind: number, stream?: OnStream) =>
      copy(runtime, flat(to), flat(from), row(bytes), kind, stream),
    cudaMemcpy2D(
      to: number,
      toPitch: number,
      from: number,
      fromPitch: number,
      width: number,
      height: number,
      kind: number,
      stream?: OnStream,
    ) {
      copy(runtime, pitched(to, toPitch, width), pitched(from, fromPitch, width), row(width, height), kind, stream);
    },
    cudaMemcpy3D: (parameters: number, stream?: OnStream) =>
      submitCopy(runtime, readCopy3D(runtime, parameters), stream),
    cudaMemcpyToArray: (
      array: number,
      x: number,
      y: number,
      from: number,
      bytes: number,
      kind: number,
      stream?: OnStream,
    ) => copy(runtime, alongArray(array, x, y, bytes), flat(from), row(bytes), kind, stream),
    cudaMemcpyFromArray: (
      to: number,
      array: number,
      x: number,
      y: number,
      bytes: number,
      kind: number,
      stream?: OnStream,
    ) => copy(runtime, flat(to), alongArray(array, x, y, bytes), row(bytes), kind, stream),
    cudaMemcpy2DToArray(
      ...[array = 0, x = 0, y = 0, from = 0, pitch = 0, width = 0, height = 0, kind = 0, stream]: number[]
    ) {
      const volume = row(width, height);
      copy(runtime, insideArray(array, x, y, volume), pitched(from, pitch, width), volume, kind, stream);
    },
    cudaMemcpy2DFromArray(
      ...[to = 0, pitch = 0, array = 0, x = 0, y = 0, width = 0, height = 0, kind = 0, stream]: number[]
    ) {
      const volume = row(width, height);
      copy(runtime, pitched(to, pitch, width), insideArray(array, x, y, volume), volume, kind, stream);
    },
    cudaMemcpyPeer(to: number, toDevice: number, from: number, fromDevice: number, bytes: number, stream?: OnStream) {
      demandDevice(toDevice);
      demandDevice(fromDevice);
      copy(runtime, flat(to), flat(from), row(bytes), COPY_KINDS.indexOf("DeviceToDevice"), stream);
    },
    cudaMemcpyToSymbol: (
      symbol: number,
      from: number,
      bytes: number,
      offset: number,
      kind: number,
      stream?: OnStream,
    ) =>
      copy(
        runtime,
        insideSymbol(runtime, symbol, offset, bytes, kind, "HostToDevice"),
        flat(from),
        row(bytes),
        kind,
        stream,
      ),
    cudaMemcpyFromSymbol: (
      to: number,
      symbol: number,
      bytes: number,
      offset: number,
      kind: number,
      stream?: OnStream,
    ) =>
      copy(
        runtime,
        flat(to),
        insideSymbol(runtime, symbol, offset, bytes, kind, "DeviceToHost"),
        row(bytes),
        kind,
        stream,
      ),
    cudaMemset: (to: number, byte: number, bytes: number, stream?: OnStream) =>
      fill(runtime, flat(to), byte, row(bytes), stream),
    cudaMemset2D: (to: number, pitch: number, byte: number, width: number, height: number, stream?: OnStream) =>
      fill(runtime, flat(to, pitch), byte, row(width, height), stream),
    cudaMemset3D: (to: number, byte: number, extent: number, stream?: OnStream) =>
      fill(runtime, readPitched(memory, to), byte, readExtent(memory, extent), stream),
  };
  return {
    ...transfers,
    cudaMemcpyArrayToArray: (to, toX, toY, from, fromX, fromY, bytes, kind) =>
      copy(
        runtime,
        alongArray(to, toX, toY, bytes),
        alongArray(from, fromX, fromY, bytes),
        row(bytes),
        kind,
        undefined,
      ),
    cudaMemcpy2DArrayToArray(to, toX, toY, from, fromX, fromY, width, height, kind) {
      const volume = row(width, height);
      copy(
        runtime,
        insideArray(to, toX, toY, volume),
        insideArray(from, fromX, fromY, volume),
        volume,
        kind,
        undefined,
      );
    },
    ...Object.fromEntries(Object.entries(transfers).map(([name, call]) => [`${name}Async`, call])),
  };
}
