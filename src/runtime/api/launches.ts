import { formatBytes, sum } from "../../base/numbers.ts";
import { instructionsOf } from "../../ir/ir.ts";
import type { PreparedKernel } from "../../ir/prepare-kernel.ts";
import { type Api, demand } from "../api-error.ts";
import type { Runtime } from "../runtime.ts";
import { readDim3, writeWords } from "./structs.ts";

const [MAX_DYNAMIC_SHARED, PREFERRED_CARVEOUT] = [8, 9];
const DEFAULT_CARVEOUT = -1;

/** Only NVIDIA's compiler knows the real number. With this many, registers never limit occupancy. */
export const ASSUMED_REGISTERS = 32;

export function launchApi(runtime: Runtime): Api {
  const { memory, program, launcher } = runtime;
  const carveouts = new Map<PreparedKernel, number>();
  runtime.onReset.push(() => carveouts.clear());

  return {
    cudaLaunchKernel(address, grid, block, pointers, dynamicSharedBytes, stream) {
      const kernel = program.kernelAt(address);
      const configuration = { grid: readDim3(memory, grid), block: readDim3(memory, block), dynamicSharedBytes };
      launcher.validate(kernel, configuration);
      const packed = launcher.packArguments(kernel, pointers);
      runtime.streams.submit(stream, () => launcher.start(kernel, configuration, packed));
    },
    cudaFuncGetAttributes(result, address) {
      const kernel = program.kernelAt(address);
      const constants = [...program.module.variables.values()].filter(({ space }) => space === "constant");
      const version = 10 * runtime.attribute("ComputeCapabilityMajor") + runtime.attribute("ComputeCapabilityMinor");
      const fields = {
        sharedSizeBytes: kernel.shared.staticBytes,
        constSizeBytes: sum(constants.map(({ size }) => size)),
        localSizeBytes: sum(instructionsOf(kernel.entry).map((slot) => (slot.op === "slot" ? slot.size : 0))),
        maxThreadsPerBlock: launcher.mostThreads(kernel),
        numRegs: ASSUMED_REGISTERS,
        ptxVersion: version,
        binaryVersion: version,
        cacheModeCA: 0,
        maxDynamicSharedSizeBytes: launcher.mostDynamicShared(kernel),
        preferredShmemCarveout: carveouts.get(kernel) ?? DEFAULT_CARVEOUT,
      };
      writeWords(memory, runtime.output(result, 4 * Object.keys(fields).length), Object.values(fields));
    },
    cudaFuncSetAttribute(address, attribute, value) {
      const kernel = program.kernelAt(address);
      if (attribute === MAX_DYNAMIC_SHARED) {
        const most = runtime.attribute("MaxSharedMemoryPerBlockOptin") - kernel.shared.staticBytes;
        demand(value <= most, () => `this kernel can have at most ${formatBytes(most)} of dynamic shared memory`);
        launcher.dynamicSharedLimits.set(kernel, value);
      } else {
        demand(attribute === PREFERRED_CARVEOUT, `${attribute} is not a cudaFuncAttribute`);
        demand((value | 0) >= DEFAULT_CARVEOUT && (value | 0) <= 100, "the carve-out is a percentage");
        carveouts.set(kernel, value | 0);
      }
    },
    cudaFuncSetCacheConfig: (address) => void program.kernelAt(address),
    cudaFuncSetSharedMemConfig: (address) => void program.kernelAt(address),
  };
}
