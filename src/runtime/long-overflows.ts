// Reads the flags that src/ir/passes/long-checks.ts has kernels set.
import { must } from "../base/errors.ts";
import type { Location } from "../base/location.ts";
import { OVERFLOW_FLAG } from "../ir/passes/long-checks.ts";
import type { PreparedKernel } from "../ir/prepare-kernel.ts";
import { referencesIn } from "../ir/symbols.ts";
import type { Runtime } from "./runtime.ts";

export class LongOverflows {
  private readonly kernels = new Set<PreparedKernel>();
  /** By address, the flags that haven't been seen set. */
  private readonly flags = new Map<number, Location | undefined>();

  constructor(private readonly runtime: Pick<Runtime, "space" | "program" | "host">) {}

  watch(kernel: PreparedKernel): void {
    if (this.kernels.has(kernel)) return;
    this.kernels.add(kernel);
    for (const { symbol, location } of [kernel.entry, ...kernel.callees].flatMap(referencesIn))
      if (symbol.includes(OVERFLOW_FLAG)) this.flags.set(must(this.runtime.program.addresses.get(symbol)), location);
  }

  report(): void {
    for (const [address, location] of this.flags) {
      if (this.runtime.space.bytes[address] === 0) continue;
      this.flags.delete(address);
      this.runtime.host.notify({
        severity: "warning",
        message: "a result on the device doesn't fit: `long` and `size_t` have 32 bits under curun, and 64 under Linux",
        location,
        help: "results may differ from here on; `long long` and `uint64_t` have 64 bits everywhere",
      });
    }
  }
}
