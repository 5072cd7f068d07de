// Parts of CUDA that would cost or break other programs, so a file gets one only when it fails to compile without it.
import { fromByteString, toByteString } from "../base/bytes.ts";
import { name, SECTION } from "../wasm/encoding.ts";
import { sectionsOf } from "../wasm/reader.ts";
import { joinSections } from "../wasm/sections.ts";
import type { CompileOptions } from "./clang-arguments.ts";
import { INCLUDE, type ToolResult } from "./tool.ts";

const EXTENSIONS = [
  {
    // Dynamic parallelism. Clang changes how it names and registers symbols to allow it.
    signs:
      /requires relocatable device code|'cudaStream(TailLaunch|FireAndForget)'|__host__ function 'cuda|call to 'cuda.*\n(.*\n){2,12}.*call to __host__ function/,
    flags: ["-fgpu-rdc", "-cuid=curun", "-include", `${INCLUDE}/curun/device_runtime.h`],
  },
  {
    // Since CUDA 12 removed these templates, programs use their names for their own things.
    signs: /no template named 'texture'/,
    flags: ["-include", `${INCLUDE}/curun/texture_references.h`],
  },
];

/** Runs a file's passes, and again with any extension that their errors call for. */
export async function withExtensions(
  options: CompileOptions,
  runPasses: (options: CompileOptions) => Promise<ToolResult[]>,
  available = EXTENSIONS,
): Promise<ToolResult[]> {
  const passes = await runPasses(options);
  const needed = available.find(({ signs }) => passes.some(({ output, messages }) => !output && signs.test(messages)));
  if (!needed) return passes;
  const others = available.filter((extension) => extension !== needed);
  return withExtensions({ ...options, preprocessor: [...needed.flags, ...options.preprocessor] }, runPasses, others);
}

const REGISTRATION = "__cudaRegisterLinkedBinary";
/** With the byte before it, which is its length. */
const HASHED_REGISTRATION = new RegExp(`.${REGISTRATION}__nv_[0-9a-f]{1,16}`, "s");

/** An object with `-fgpu-rdc` calls a function named after its file, for NVIDIA's linker to write. Ours is one for all. */
export function withCommonRegistration(object: Uint8Array): Uint8Array {
  const sections = sectionsOf(object);
  const imports = sections.find(({ id }) => id === SECTION.import);
  const text = toByteString(imports?.contents ?? new Uint8Array());
  if (!HASHED_REGISTRATION.test(text)) return object;
  const contents = fromByteString(text.replace(HASHED_REGISTRATION, String.fromCharCode(...name(REGISTRATION))));
  return joinSections(sections.map((section) => (section === imports ? { ...section, contents } : section)));
}
