import { CompileError, UserError } from "../base/errors.ts";
import { HOST_STACK_BYTES, RESERVED_BYTES } from "../base/memory-map.ts";
import { type Library, link } from "../ir/link.ts";
import { checkDeviceLimits } from "./device-limits.ts";
import { mergeDiagnostics } from "./diagnostics.ts";
import { SYSTEM_LIBRARIES } from "./host-environment.ts";
import { packProgram, unitsOf } from "./program.ts";
import { LIBRARIES, OUTPUT, type RunTool, SYSROOT, WORK } from "./tool.ts";

/** An object file or an archive. Its name is what messages call it. */
export interface LinkInput {
  readonly name: string;
  readonly bytes: Uint8Array;
}

const SYSTEM = `${SYSROOT}/lib/wasm32-wasip1`;

function linkerArguments(inputs: readonly string[]): string[] {
  return [
    ...[
      "wasm-ld",
      "--threads=1",
      "--import-memory",
      "--no-check-features",
      "--export=__stack_pointer",
      "--error-limit=0",
    ],
    ...["--stack-first", "-z", `stack-size=${RESERVED_BYTES + HOST_STACK_BYTES}`],
    `--allow-undefined-file=${LIBRARIES}/imports.txt`,
    ...[`${SYSTEM}/crt1-command.o`, ...inputs],
    ...["--undefined=sbrk", `${LIBRARIES}/libcurun.a`, `-L${SYSTEM}`, ...SYSTEM_LIBRARIES],
    ...[`${SYSROOT}/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a`, "-o", OUTPUT],
  ];
}

function explainFailure(messages: string, inputs: readonly LinkInput[]): Error {
  const named = messages.replace(new RegExp(`${WORK}/(\\d+)`, "g"), (_, index) => inputs[Number(index)]?.name ?? "");
  const missing = [...new Set(named.match(/(?<=^wasm-ld: error: ).*undefined symbol: .*/gm))];
  if (missing.length === 0) return new CompileError(mergeDiagnostics(named.replaceAll("wasm-ld: ", "")));
  const lines = missing.map((line) =>
    line.replace(
      /undefined symbol: (.*)/,
      "error: `$1` is used but never defined; is a source file missing from the command?",
    ),
  );
  return new CompileError(mergeDiagnostics(`${lines.join("\n")}\n`));
}

/** The C library refers to `main` weakly, so the linker doesn't miss it: it leaves a function that traps. */
const lacksMain = (wasm: Uint8Array) => new TextDecoder().decode(wasm).includes("undefined_weak:main");

export async function linkProgram(run: RunTool, inputs: readonly LinkInput[], library: Library): Promise<Uint8Array> {
  const { output, messages } = await run({
    args: linkerArguments(inputs.map((_, i) => `${WORK}/${i}`)),
    inputs: Object.fromEntries(inputs.map(({ bytes }, i) => [i, bytes])),
  });
  if (!output) throw explainFailure(messages, inputs);
  if (lacksMain(output))
    throw new UserError(`there is no \`main\` function in ${inputs.map(({ name }) => name).join(" or ")}`);
  const deviceCode = link(unitsOf(output), library);
  checkDeviceLimits(deviceCode);
  return packProgram(output, deviceCode);
}
