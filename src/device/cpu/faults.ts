import { at } from "../../base/errors.ts";
import { coordinatesIn } from "../../cuda/dim3.ts";
import type { ErrorName } from "../../cuda/error-codes.ts";
import type { Site } from "../../simt/abi.ts";
import type { Fault } from "../device.ts";
import { ENGINE_STACK_OVERFLOW } from "./executor.ts";
import type { Variant } from "./kernel-cache.ts";
import { FAULT, type Queue } from "./queue.ts";

function errorFor(site: Site, address: number): ErrorName {
  switch (site.cause) {
    case "access":
      return address % site.align === 0 ? "cudaErrorIllegalAddress" : "cudaErrorMisalignedAddress";
    case "assert":
      return "cudaErrorAssert";
    case "trap":
      return "cudaErrorLaunchFailure";
    case "call":
      return "cudaErrorInvalidPc";
    case "stack":
      return "cudaErrorIllegalAddress";
  }
}

/** The fault that an executor has recorded, if any. */
export function readFault(queue: Queue, variants: readonly Variant[]): Fault | undefined {
  if (!queue.load(FAULT.recorded)) return undefined;
  const { sites, kernel, block, sharedOffset } = at(variants, queue.field(FAULT.module));
  const index = queue.load(FAULT.site);
  const site: Site = index === ENGINE_STACK_OVERFLOW ? { cause: "stack", location: undefined } : at(sites, index);
  const address = queue.field(FAULT.address);
  return {
    error: errorFor(site, address),
    kernel: kernel.kernel.title,
    location: site.location,
    detail: {
      site,
      address,
      block: { x: queue.field(FAULT.x), y: queue.field(FAULT.y), z: queue.field(FAULT.z) },
      thread: coordinatesIn(block, queue.field(FAULT.thread)),
      shared: {
        offset: (address - queue.field(FAULT.frame) - sharedOffset) | 0,
        bytes: queue.field(FAULT.sharedBytes),
      },
    },
  };
}
