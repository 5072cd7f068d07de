import { cString, decodeText, encodeText } from "../../base/bytes.ts";
import { getOrAdd } from "../../base/collections.ts";
import { at, UserError } from "../../base/errors.ts";
import { KiB } from "../../base/numbers.ts";
import { DEVICE_ATTRIBUTES } from "../../cuda/device-attributes.ts";
import { instructionsOf } from "../../ir/ir.ts";
import type { Observer } from "../../ir/pipeline.ts";
import type { PreparedKernel } from "../../ir/prepare-kernel.ts";
import { KERNEL_NAME, OLDEST_CAPABILITY, printPtx } from "../../ptx/print.ts";
import type { AddressSpace } from "../address-space.ts";
import type { Launch } from "../device.ts";
import type { GpuContext } from "./context.ts";
import { DEFAULT_STREAM } from "./driver.ts";
import type { GpuMemory } from "./memory.ts";

const [ERROR_LOG, ERROR_LOG_BYTES] = [5, 6];
const MAX_DYNAMIC_SHARED = 8;
const STACK_LIMIT = 0;
/** Our frames are not nvcc's, so the size that a program asks for says little. */
const RECURSION_STACK_BYTES = 8 * KiB;

interface Loaded {
  /** The offsets of the arguments that are pointers. */
  readonly pointers: readonly number[];
  readonly variables: readonly number[];
  /** By whether they reach the host's memory. */
  readonly functions: Map<boolean, bigint>;
}

/** Compiles kernels through the driver, and launches them. */
export class GpuKernels {
  private readonly capability: number;
  private readonly loaded = new Map<PreparedKernel, Loaded>();
  /** Buffers whose addresses the driver is given. A shared one never moves. */
  private readonly staging = new Uint8Array(new SharedArrayBuffer(32 * KiB));
  private readonly log = new Uint8Array(new SharedArrayBuffer(4 * KiB));
  private readonly parameters: BigUint64Array;
  private split = 0;

  constructor(
    private readonly gpu: GpuContext,
    private readonly space: AddressSpace,
    private readonly memory: GpuMemory,
    private readonly observe?: Observer,
  ) {
    const { ComputeCapabilityMajor, ComputeCapabilityMinor } = DEVICE_ATTRIBUTES;
    this.capability =
      10 * (gpu.attribute(ComputeCapabilityMajor[0]) ?? 0) + (gpu.attribute(ComputeCapabilityMinor[0]) ?? 0);
    if (this.capability < OLDEST_CAPABILITY)
      throw new UserError(`--gpu needs compute capability 7.0, and the ${gpu.name} is older`);
    this.parameters = BigUint64Array.of(gpu.driver.addressOf(this.staging));
  }

  launch(launch: Launch): boolean {
    const { kernel, grid, block, dynamicSharedBytes } = launch;
    const handle = this.functionFor(launch);
    const sharedBytes = kernel.shared.dynamicOffset + dynamicSharedBytes;
    if (sharedBytes > DEVICE_ATTRIBUTES.MaxSharedMemoryPerBlock[1])
      this.gpu.call("cuFuncSetAttribute", handle, MAX_DYNAMIC_SHARED, sharedBytes);
    this.staging.set(launch.arguments);
    const shape = [grid.x, grid.y, grid.z, block.x, block.y, block.z];
    return this.gpu.attempt(
      "cudaErrorLaunchOutOfResources",
      "cuLaunchKernel",
      handle,
      ...shape,
      sharedBytes,
      DEFAULT_STREAM,
      this.parameters,
      0,
    );
  }

  private functionFor({ kernel, addresses, arguments: bytes }: Launch): bigint {
    const { hostEnd, deviceStart } = this.space;
    // The border between the host's and the device's pointers is compiled in, so it is put where it will last.
    if (this.split < hostEnd || this.split > deviceStart) {
      this.split = Math.floor((hostEnd + deviceStart) / 2);
      this.loaded.clear();
    }
    const { pointers, variables, functions } = getOrAdd(this.loaded, kernel, () => ({
      pointers: instructionsOf(kernel.entry).flatMap((read) =>
        read.op === "argument" && read.type === "ptr" ? [read.offset] : [],
      ),
      variables: [...kernel.symbols].flatMap((symbol) => addresses.get(symbol) ?? []),
      functions: new Map(),
    }));
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    const isHosts = (pointer: number) => this.space.firstForbidden(pointer, 1) === undefined;
    const reachesHost = variables.some(isHosts) || pointers.some((offset) => isHosts(view.getUint32(offset, true)));
    const { deviceBase, hostBase } = this.memory;
    const { capability, split, observe } = this;
    return getOrAdd(functions, reachesHost, () =>
      this.compile(
        kernel,
        printPtx(kernel, { capability, addresses, deviceBase, hostBase, split, reachesHost, observe }),
      ),
    );
  }

  private compile(kernel: PreparedKernel, ptx: string): bigint {
    const { gpu, log } = this;
    const module = new BigUint64Array(1);
    const [options, values] = [
      Int32Array.of(ERROR_LOG, ERROR_LOG_BYTES),
      BigUint64Array.of(gpu.driver.addressOf(log), BigInt(log.length)),
    ];
    if (
      !gpu.attempt(
        "cudaErrorInvalidPtx",
        "cuModuleLoadDataEx",
        module,
        encodeText(`${ptx}\0`),
        options.length,
        options,
        values,
      )
    ) {
      throw new Error(`the driver refuses the PTX of ${kernel.kernel.title}: ${decodeText(cString(log, 0))}`);
    }
    if (kernel.recurses) gpu.call("cuCtxSetLimit", STACK_LIMIT, RECURSION_STACK_BYTES);
    return gpu.result("cuModuleGetFunction", at(module, 0), encodeText(`${KERNEL_NAME}\0`));
  }
}
