import { link } from "../ir/link.ts";
import { printModule } from "../ir/print.ts";
import { readDeviceLibrary } from "../node/device-library.ts";
import type { CompileOptions } from "../toolchain/clang-arguments.ts";
import { compileDeviceCode, compileToLlvm } from "../toolchain/compile.ts";
import type { RunTool } from "../toolchain/tool.ts";
import type { Stage } from "./arguments.ts";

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
  return printModule(linked);
}
