import { GiB, MiB } from "../base/numbers.ts";
import type { Module } from "../ir/ir.ts";
import { link } from "../ir/link.ts";
import { KernelPreparer } from "../ir/prepare-kernel.ts";
import { printModule } from "../ir/print.ts";
import { readDeviceLibrary } from "../node/device-library.ts";
import { printPtx } from "../ptx/print.ts";
import type { CompileOptions } from "../toolchain/clang-arguments.ts";
import { compileDeviceCode, compileToLlvm } from "../toolchain/compile.ts";
import type { RunTool } from "../toolchain/tool.ts";
import type { Stage } from "./invocation.ts";

/** Each kernel as a PTX module of its own, for an H100. Real addresses are only known when a program runs. */
export function printKernels(module: Module, capability = 90): string[] {
  const preparer = new KernelPreparer(module);
  const addresses = new Map(
    [...module.variables.keys(), ...module.functions.keys()].map((name, i) => [name, 2 * GiB + i * MiB]),
  );
  const target = {
    capability,
    addresses,
    deviceBase: 1n << 40n,
    hostBase: 1n << 41n,
    split: 2 * GiB,
    reachesHost: false,
  };
  return [...module.functions.values()]
    .filter(({ kernel }) => kernel)
    .map(({ name }) => printPtx(preparer.prepare(name), target));
}

/** The text of one stage of the device code's compilation. */
export async function emitStage(
  run: RunTool,
  stage: Stage,
  sources: readonly string[],
  options: CompileOptions,
): Promise<string> {
  if (stage === "llvm") {
    const compiled = await Promise.all(sources.map((source) => compileToLlvm(run, source, options)));
    return compiled.map(({ result }) => result).join("\n");
  }
  const modules = await Promise.all(sources.map((source) => compileDeviceCode(run, source, options)));
  const linked = link(new Map(modules.map((module, i) => [String(i), module])), readDeviceLibrary());
  return stage === "ir" ? printModule(linked) : printKernels(linked).join("\n");
}
