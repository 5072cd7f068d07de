// The program's device code, and what the host program calls its kernels and variables by.
import { viewOf } from "../base/bytes.ts";
import { getOrAdd } from "../base/collections.ts";
import { deviceSpelling, readableName } from "../base/demangle.ts";
import { must } from "../base/errors.ts";
import type { Device } from "../device/device.ts";
import { type Func, type Module, POINTER_BYTES, type Variable } from "../ir/ir.ts";
import { qualified, unqualified, withoutFileHash } from "../ir/link.ts";
import type { Observer } from "../ir/pipeline.ts";
import { KernelPreparer, type PreparedKernel } from "../ir/prepare-kernel.ts";
import type { Allocations } from "./allocations.ts";
import { demand } from "./api-error.ts";

/** Functions have no memory. Their addresses only have to differ, and to fault when read. */
const FUNCTION_SPACING = 16;

export class DeviceProgram {
  private readonly preparer: KernelPreparer;
  private readonly prepared = new Map<string, PreparedKernel>();
  /** By the address of the host's stand-in for each. */
  private readonly names = new Map<number, string>();
  private readonly placed = new Map<string, number>();
  private readonly functions: readonly Func[];
  private isLoaded = false;

  constructor(
    readonly module: Module,
    private readonly device: Device,
    private readonly allocations: Allocations,
    observe?: Observer,
  ) {
    this.functions = [...module.functions.values()];
    this.preparer = new KernelPreparer(module, observe);
  }

  /** The address of every function, and of every variable outside shared memory. */
  get addresses(): ReadonlyMap<string, number> {
    if (!this.isLoaded) this.load();
    return this.placed;
  }

  /** Notes the host's stand-in for a kernel or a variable. For a `__managed__` variable, that is the variable. */
  register(hostAddress: number, name: string, unit: string, memory: Uint8Array): void {
    const symbol =
      deviceSpelling(qualified(name, unit), this.module.functions.keys()) ?? qualified(withoutFileHash(name), unit);
    const variable = this.module.variables.get(symbol);
    if (!variable && !this.module.functions.has(symbol)) return;
    this.names.set(hostAddress, symbol);
    if (variable?.space !== "managed") return;
    memory.set(variable.data, hostAddress);
    this.placed.set(symbol, hostAddress);
    this.allocations.register({ start: hostAddress, bytes: variable.size, kind: "managed", name: readableName(name) });
  }

  kernelNamed(name: string): PreparedKernel {
    return getOrAdd(this.prepared, name, () => this.preparer.prepare(name));
  }

  kernelAt(hostAddress: number): PreparedKernel {
    const name = this.names.get(hostAddress) ?? "";
    demand(
      this.module.functions.has(name),
      "the function is not a `__global__` kernel",
      "cudaErrorInvalidResourceHandle",
    );
    return this.kernelNamed(name);
  }

  /** The kernel that device code knows by this address. */
  kernelAtDeviceAddress(address: number): PreparedKernel {
    const func = this.functions[address / FUNCTION_SPACING - 1];
    demand(func?.kernel, "the function is not a `__global__` kernel", "cudaErrorInvalidDeviceFunction");
    return this.kernelNamed(func.name);
  }

  hostAddressOf({ entry }: PreparedKernel): number {
    return [...this.names].find(([, name]) => name === entry.name)?.[0] ?? 0;
  }

  variableAt(hostAddress: number): { address: number; bytes: number } {
    const variable = this.module.variables.get(this.names.get(hostAddress) ?? "");
    demand(
      variable,
      "the symbol must be a `__device__` or `__constant__` variable itself: not its name, and without `&`",
      "cudaErrorInvalidSymbol",
    );
    return { address: must(this.addresses.get(variable.name)), bytes: variable.size };
  }

  /** Sets the first words of one of the library's variables. */
  configure(symbol: string, ...words: number[]): void {
    this.device.write(must(this.addresses.get(symbol)), new Uint8Array(Uint32Array.from(words).buffer));
  }

  /** Gives every variable its initial value again. */
  reset(): void {
    if (!this.isLoaded) return;
    for (const variable of this.stored()) this.initialize(variable, variable.size);
  }

  private stored(): Variable[] {
    return [...this.module.variables.values()].filter(({ space }) => space !== "shared" && space !== "dynamic");
  }

  private load(): void {
    for (const [i, { name }] of this.functions.entries()) this.placed.set(name, (i + 1) * FUNCTION_SPACING);
    const fresh = this.stored().filter(({ name }) => !this.placed.has(name));
    for (const { name, size, space } of fresh) {
      const title = readableName(unqualified(name));
      const kind = space === "managed" ? space : "device";
      const allocation = this.allocations.require({ bytes: Math.max(size, 1), kind, name: title }, `\`${title}\``);
      this.placed.set(name, allocation.start);
    }
    this.isLoaded = true;
    // The host may have written to a managed variable already, so only its pointers are set now.
    for (const variable of this.stored()) {
      if (fresh.includes(variable)) this.initialize(variable, variable.size);
      else if (variable.relocations.length > 0) this.initialize(variable, variable.data.length);
    }
  }

  private initialize({ name, data, relocations }: Variable, size: number): void {
    const bytes = new Uint8Array(size);
    bytes.set(data);
    for (const { offset, symbol } of relocations) {
      const pointer = viewOf(bytes.subarray(offset, offset + POINTER_BYTES));
      pointer.setUint32(0, pointer.getUint32(0, true) + (this.placed.get(symbol) ?? 0), true);
    }
    if (size > 0) this.device.write(must(this.placed.get(name)), bytes);
  }
}
