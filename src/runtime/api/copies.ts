import { formatBytes } from "../../base/numbers.ts";
import { type Api, demand } from "../api-error.ts";
import type { Runtime } from "../runtime.ts";
import { COPY_KINDS, copy, fill, flat, type OnStream, row, type Slices } from "../transfers.ts";
import { demandDevice } from "./devices.ts";
import { readDim3, readExtent, readPitched } from "./structs.ts";

const COPY_3D = { sourcePosition: 4, source: 16, targetPosition: 36, target: 48, extent: 64, kind: 76 } as const;

export function copyApi(runtime: Runtime): Api {
  const { memory } = runtime;

  function demandPitches(width: number, ...sides: Slices[]): void {
    demand(
      sides.every(({ pitch }) => width <= pitch),
      "the width is more than a pitch; both count bytes",
      "cudaErrorInvalidPitchValue",
    );
  }

  function insideSymbol(
    symbol: number,
    offset: number,
    count: number,
    kind: number,
    usual: (typeof COPY_KINDS)[number],
  ): Slices {
    const { address, bytes } = runtime.program.variableAt(symbol);
    demand(
      offset + count <= bytes,
      () => `the copy would end at byte ${offset + count} of a variable of ${formatBytes(bytes)}`,
    );
    demand(
      [usual, "DeviceToDevice", "Default"].includes(COPY_KINDS[kind] ?? ""),
      `this copy is cudaMemcpy${usual}`,
      "cudaErrorInvalidMemcpyDirection",
    );
    return flat(address + offset);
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
      const [target, source] = [flat(to, toPitch), flat(from, fromPitch)];
      demandPitches(width, target, source);
      copy(runtime, target, source, row(width, height), kind, stream);
    },
    cudaMemcpy3D(parameters: number, stream?: OnStream) {
      runtime.output(parameters, COPY_3D.kind + 4);
      const side = (pointer: number, position: number) =>
        readPitched(memory, parameters + pointer, readDim3(memory, parameters + position));
      const [target, source] = [
        side(COPY_3D.target, COPY_3D.targetPosition),
        side(COPY_3D.source, COPY_3D.sourcePosition),
      ];
      const extent = readExtent(memory, parameters + COPY_3D.extent);
      demandPitches(extent.width, target, source);
      copy(runtime, target, source, extent, memory.u32(parameters + COPY_3D.kind), stream);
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
    ) => copy(runtime, insideSymbol(symbol, offset, bytes, kind, "HostToDevice"), flat(from), row(bytes), kind, stream),
    cudaMemcpyFromSymbol: (
      to: number,
      symbol: number,
      bytes: number,
      offset: number,
      kind: number,
      stream?: OnStream,
    ) => copy(runtime, flat(to), insideSymbol(symbol, offset, bytes, kind, "DeviceToHost"), row(bytes), kind, stream),
    cudaMemset: (to: number, byte: number, bytes: number, stream?: OnStream) =>
      fill(runtime, flat(to), byte, row(bytes), stream),
    cudaMemset2D: (to: number, pitch: number, byte: number, width: number, height: number, stream?: OnStream) =>
      fill(runtime, flat(to, pitch), byte, row(width, height), stream),
    cudaMemset3D: (to: number, byte: number, extent: number, stream?: OnStream) =>
      fill(runtime, readPitched(memory, to), byte, readExtent(memory, extent), stream),
  };
  return {
    ...transfers,
    ...Object.fromEntries(Object.entries(transfers).map(([name, call]) => [`${name}Async`, call])),
  };
}
