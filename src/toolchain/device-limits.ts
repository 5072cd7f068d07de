// The limits that nvcc enforces when it builds.
import { UserError } from "../base/errors.ts";
import { formatBytes, sum } from "../base/numbers.ts";
import { DEVICE_ATTRIBUTES } from "../cuda/device-attributes.ts";
import { argumentBytes, instructionsOf, type Module } from "../ir/ir.ts";
import { layOutSharedMemory } from "../ir/shared-layout.ts";
import { symbolsReachedFrom } from "../ir/symbols.ts";

const MOST_ARGUMENT_BYTES = 32764;

export function checkDeviceLimits(module: Module): void {
  const [, mostShared] = DEVICE_ATTRIBUTES.MaxSharedMemoryPerBlock;
  const [, mostConstant] = DEVICE_ATTRIBUTES.TotalConstantMemory;
  for (const func of module.functions.values()) {
    if (!func.kernel) continue;
    const refuse = (bytes: number, most: number, what: string) => {
      if (bytes <= most) return;
      const location = instructionsOf(func).find((instruction) => instruction.location)?.location;
      throw new UserError(
        `kernel \`${func.kernel?.title}\` has ${formatBytes(bytes)} of ${what}, but a GPU allows ${formatBytes(most)}`,
        location,
      );
    };
    const reached = symbolsReachedFrom(module, [func.name]);
    const constants = [...module.variables.values()].filter(
      ({ name, space, exported }) => space === "constant" && exported && reached.has(name),
    );
    refuse(layOutSharedMemory(module, reached).staticBytes, mostShared, "static shared memory");
    refuse(sum(constants.map(({ size }) => size)), mostConstant, "constant memory");
    refuse(argumentBytes(func.kernel), MOST_ARGUMENT_BYTES, "arguments");
  }
}
