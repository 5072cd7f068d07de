// The ways in which calls say where a copy starts and ends.
import { formatBytes } from "../../base/numbers.ts";
import { demand } from "../api-error.ts";
import type { Runtime } from "../runtime.ts";
import { COPY_KINDS, type Copy, checkedCopy, flat, type Slices } from "../transfers.ts";
import { readDim3, readExtent, readPitched, writeWords } from "./structs.ts";

const COPY_3D = { source: 0, target: 32, extent: 64, kind: 76, bytes: 80 } as const;
/** Within the source and the target, each of which starts with an array. */
const SIDE = { position: 4, pointer: 16 } as const;

export function demandPitches(width: number, ...sides: Slices[]): void {
  demand(
    sides.every(({ pitch }) => width <= pitch),
    "the width is more than a pitch; both count bytes",
    "cudaErrorInvalidPitchValue",
  );
}

export function insideSymbol(
  { program }: Runtime,
  symbol: number,
  offset: number,
  count: number,
  kind: number,
  usual: (typeof COPY_KINDS)[number],
): Slices {
  const { address, bytes } = program.variableAt(symbol);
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

/** Reads a `cudaMemcpy3DParms`. Where an array takes part, widths count its elements instead of bytes. */
export function readCopy3D(runtime: Runtime, parameters: number): Copy {
  const { memory, arrays } = runtime;
  runtime.output(parameters, COPY_3D.bytes);
  const arrayOf = (side: number) => (memory.u32(parameters + side) ? arrays.get(memory.u32(parameters + side)) : null);
  const elementBytes = (arrayOf(COPY_3D.target) ?? arrayOf(COPY_3D.source))?.format.elementBytes ?? 1;
  const extent = readExtent(memory, parameters + COPY_3D.extent);
  const volume = { ...extent, width: extent.width * elementBytes };
  function read(side: number): Slices {
    const position = readDim3(memory, parameters + side + SIDE.position);
    const slices =
      arrayOf(side)?.region({ ...position, x: position.x * elementBytes }, volume) ??
      readPitched(memory, parameters + side + SIDE.pointer, position);
    if (volume.height * volume.depth > 1) demandPitches(volume.width, slices);
    return slices;
  }
  const kind = memory.u32(parameters + COPY_3D.kind);
  return checkedCopy(runtime, read(COPY_3D.target), read(COPY_3D.source), volume, kind);
}

export function writeCopy3D(runtime: Runtime, result: number, { from, to, volume, kind }: Copy): void {
  const { width, height, depth } = volume;
  const side = ({ address, pitch, slicePitch }: Slices) => [
    ...[0, 0, 0, 0],
    ...[address, pitch, width, slicePitch ? slicePitch / pitch : height],
  ];
  const words = [...side(from), ...side(to), width, height, depth, kind];
  writeWords(runtime.memory, runtime.output(result, COPY_3D.bytes), words);
}
