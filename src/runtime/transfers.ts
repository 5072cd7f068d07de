// Checking and starting copies and fills of up to three dimensions.
import { RESERVED_BYTES } from "../base/memory-map.ts";
import { formatBytes } from "../base/numbers.ts";
import type { Extent, Rows } from "../device/device.ts";
import type { Allocation } from "./allocations.ts";
import { ApiError, demand } from "./api-error.ts";
import { describeAllocation } from "./explain.ts";
import type { Runtime } from "./runtime.ts";

export interface Volume extends Extent {
  readonly depth: number;
}

/** Rows in slices that are `slicePitch` apart. */
export interface Slices extends Rows {
  readonly slicePitch: number;
}

export const COPY_KINDS = ["HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice", "Default"] as const;

export const flat = (address: number, pitch = 0): Slices => ({ address, pitch, slicePitch: 0 });
export const row = (width: number, height = 1): Volume => ({ width, height, depth: 1 });

const isEmpty = ({ width, height, depth }: Volume) => width * height * depth === 0;
const slice = ({ address, pitch, slicePitch }: Slices, z: number): Rows => ({
  address: address + z * slicePitch,
  pitch,
});

/** A stream's handle, or nothing for a call that waits. */
export type OnStream = number | undefined;

/** Checks one side of a transfer. Returns its allocation, if CUDA knows the memory. */
function checkSide(
  { allocations, space }: Runtime,
  role: string,
  side: Slices,
  { width, height, depth }: Volume,
): Allocation | undefined {
  const { address, pitch, slicePitch } = side;
  const bytes = (depth - 1) * slicePitch + (height - 1) * pitch + width;
  const allocation = allocations.containing(address);
  if (allocation) {
    const excess = address + bytes - allocation.start - allocation.bytes;
    demand(excess <= 0, () => `the ${role} would end ${formatBytes(excess)} past ${describeAllocation(allocation)}`);
  } else if (space.firstForbidden(address, bytes) !== undefined) {
    const freed = allocations.freedContaining(address);
    const problem =
      address < RESERVED_BYTES
        ? "is null"
        : freed
          ? `is in ${describeAllocation(freed)}, freed since`
          : "is not allocated memory";
    throw new ApiError("cudaErrorInvalidValue", `the ${role} ${problem}`);
  }
  return allocation;
}

function demandDirection(kind: number, target: Allocation | undefined, source: Allocation | undefined): void {
  const name = COPY_KINDS[kind] ?? "";
  const lacking =
    name.endsWith("Device") && !target ? "destination" : name.startsWith("Device") && !source ? "source" : undefined;
  if (!lacking) return;
  const advice =
    target || source
      ? `; the destination comes first, and this copy is cudaMemcpy${target ? "HostToDevice" : "DeviceToHost"}`
      : "";
  throw new ApiError(
    "cudaErrorInvalidValue",
    `cudaMemcpy${name} needs a device pointer as its ${lacking}, but that is host memory${advice}`,
  );
}

export function copy(runtime: Runtime, to: Slices, from: Slices, volume: Volume, kind: number, stream: OnStream): void {
  demand(kind < COPY_KINDS.length, `${kind} is not a cudaMemcpyKind`, "cudaErrorInvalidMemcpyDirection");
  if (isEmpty(volume)) return;
  const [target, source] = [checkSide(runtime, "destination", to, volume), checkSide(runtime, "source", from, volume)];
  demandDirection(kind, target, source);
  runtime.streams.submit(stream ?? 0, () => {
    for (let z = 0; z < volume.depth; z++) runtime.device.copy(slice(to, z), slice(from, z), volume);
  });
  const staysOnDevice = target?.kind === "device" && source?.kind === "device";
  // The host may reuse ordinary memory as soon as even an asynchronous call returns.
  if (stream === undefined ? !staysOnDevice : !target || !source) runtime.synchronize();
}

export function fill(runtime: Runtime, to: Slices, byte: number, volume: Volume, stream: OnStream): void {
  if (isEmpty(volume)) return;
  demand(volume.height === 1 || volume.width <= to.pitch, "the width is more than the pitch");
  const target = checkSide(runtime, "range", to, volume);
  demand(target, "that is host memory; use memset for it");
  runtime.streams.submit(stream ?? 0, () => {
    for (let z = 0; z < volume.depth; z++) runtime.device.fill(slice(to, z), byte & 255, volume);
  });
  if (stream === undefined && target.kind !== "device") runtime.synchronize();
}
