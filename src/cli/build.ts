import { readDeviceLibrary } from "../node/device-library.ts";
import type { CompileOptions } from "../toolchain/clang-arguments.ts";
import { compileCuda } from "../toolchain/compile.ts";
import { linkProgram } from "../toolchain/link.ts";
import type { RunTool } from "../toolchain/tool.ts";

/** Compiles and links a program. `warn` gets each file's warnings. */
export async function buildProgram(
  run: RunTool,
  sources: readonly string[],
  options: CompileOptions,
  warn: (text: string) => void,
): Promise<Uint8Array> {
  const inputs = await Promise.all(
    sources.map(async (name) => {
      const { result, warnings } = await compileCuda(run, name, options);
      warn(warnings);
      return { name, bytes: result };
    }),
  );
  return linkProgram(run, inputs, readDeviceLibrary());
}
