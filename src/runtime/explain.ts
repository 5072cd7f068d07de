// What a bad address most likely is, in a learner's terms.
import { formatLocation } from "../base/location.ts";
import { RESERVED_BYTES } from "../base/memory-map.ts";
import { formatBytes, hex } from "../base/numbers.ts";
import { formatIndex } from "../cuda/dim3.ts";
import type { AddressSpace } from "../device/address-space.ts";
import type { Fault } from "../device/device.ts";
import type { Allocation, Allocations } from "./allocations.ts";
import type { Notice } from "./notice.ts";

type Explanation = Pick<Notice, "help"> & { readonly note: string };

export function describeAllocation({ bytes, name, site }: Allocation): string {
  const location = site?.location();
  if (name) return `\`${name}\`, which has ${formatBytes(bytes)}`;
  return `the ${formatBytes(bytes)} allocated${location ? ` at ${formatLocation(location)}` : ""}`;
}

const CHECK_INDEX = "check the index, and guard it with `if (i < n)`";

function explainStray(address: number, allocations: Allocations): Explanation {
  const freed = allocations.freedContaining(address);
  if (freed)
    return {
      note: `the address is in ${describeAllocation(freed)}, freed since`,
      help: "free memory only after its last use",
    };
  const [below, above] = [allocations.below(address), allocations.above(address)].map((near) =>
    near?.site || near?.name ? near : undefined,
  );
  const past = below ? address - below.start - below.bytes : Number.POSITIVE_INFINITY;
  if (above && above.start - address < past) {
    return {
      note: `the address is ${formatBytes(above.start - address)} before ${describeAllocation(above)}`,
      help: CHECK_INDEX,
    };
  }
  if (below)
    return {
      note: `the address is ${formatBytes(past)} past the end of ${describeAllocation(below)}`,
      help: CHECK_INDEX,
    };
  return { note: "no memory was allocated there", help: "check that the pointer was set" };
}

function explainAccess(
  { site, address, shared }: NonNullable<Fault["detail"]>,
  space: AddressSpace,
  allocations: Allocations,
): Explanation {
  if (site.cause === "access" && address % site.align !== 0) {
    return {
      note: `the address is not a multiple of ${site.align}`,
      help: "a pointer that is cast to a wider type must be aligned for that type",
    };
  }
  if (site.cause === "access" && site.space === "shared") {
    return {
      note: `that is byte ${shared.offset} of the block's shared memory, which has ${formatBytes(shared.bytes)}`,
      help: "index shared memory by threadIdx; an `extern __shared__` array needs its size in bytes as the launch's third argument",
    };
  }
  if (site.cause === "access" && site.space === "local")
    return { note: "that is outside the thread's local array", help: "check the index" };
  if (address < RESERVED_BYTES)
    return { note: "the pointer is null", help: "check that cudaMalloc was called for it, and succeeded" };
  if (space.firstForbidden(address, 1) === undefined) {
    return {
      note: "that is host memory, which a kernel can't reach",
      help: "pass memory from cudaMalloc, and fill it with cudaMemcpy",
    };
  }
  return explainStray(address, allocations);
}

export function explainFault(
  { error, kernel, location, detail }: Fault,
  space: AddressSpace,
  allocations: Allocations,
): Notice {
  const message = `${kernel ? `kernel \`${kernel}\`` : "a kernel"} stopped with ${error}`;
  if (!detail)
    return { severity: "error", message, help: "run it without --gpu to see the thread, the line and the cause" };
  const { site, address } = detail;
  const who = `thread ${formatIndex(detail.thread)} of block ${formatIndex(detail.block)}`;
  const notice = (notes: string[], help?: string): Notice => ({ severity: "error", message, location, notes, help });
  switch (site.cause) {
    case "assert":
      return notice([`an assertion failed in ${who}`]);
    case "trap":
      return notice([`${who} reached a trap`]);
    case "stack":
      return notice([`${who} ran out of stack`], "check that the recursion ends");
    case "call":
      return notice(
        [`${who} called through a pointer that isn't a device function of that type`],
        "take a function's address, and construct an object with virtual functions, on the device",
      );
    case "access": {
      const { note, help } = explainAccess(detail, space, allocations);
      return notice(
        [`${who} ${site.writes ? "writes" : "reads"} ${formatBytes(site.size)} at ${hex(address)}`, note],
        help,
      );
    }
  }
}

/** For an address that the host was refused. */
export function explainHostAccess(address: number, verb: string, allocations: Allocations): Omit<Notice, "severity"> {
  const allocation = allocations.containing(address);
  if (allocation) {
    return {
      message: `the host ${verb} device memory`,
      notes: [`${hex(address)} is in ${describeAllocation(allocation)}, on the device`],
      help: "copy between host and device with cudaMemcpy, or allocate with cudaMallocManaged",
    };
  }
  if (address < RESERVED_BYTES) {
    return {
      message: `the host ${verb} through a null pointer`,
      help: "check that the pointer was set, and that its allocation succeeded",
    };
  }
  const freed = allocations.freedContaining(address);
  return {
    message: `the host ${verb} memory that isn't its own, at ${hex(address)}`,
    notes: freed && [`that is in ${describeAllocation(freed)}, freed since`],
  };
}
