import { decodeText } from "../base/bytes.ts";
import { must } from "../base/errors.ts";
import { PRIVATE_ROOT } from "../base/location.ts";
import type { FileSystem } from "../wasi/file-system.ts";
import { GuestMemory } from "../wasi/guest-memory.ts";
import { MemoryFile, MemoryFiles } from "../wasi/memory-files.ts";
import { MountedFiles } from "../wasi/mounted-files.ts";
import { Exit, wasiImports } from "../wasi/wasi.ts";
import { INCLUDE, LIBRARIES, LIBRARY_SOURCES, OUTPUT, SYSROOT, type ToolJob, type ToolResult, WORK } from "./tool.ts";

export interface LlvmInstallation {
  /** Clang and LLD in one WASI program. */
  readonly module: WebAssembly.Module;
  readonly sysroot: FileSystem;
  /** Where curun is installed, in the file system that jobs are given. */
  readonly packageFolder: string;
}

const TOO_DEEP = "error: the source is nested too deeply for the compiler\n";
const CRASHED = "error: the compiler ran out of memory or crashed on this source\n";

/** Runs one job to its end, on this thread. */
export function runLlvm(llvm: LlvmInstallation, outside: FileSystem, job: ToolJob): ToolResult {
  const scratch = new MemoryFiles();
  const inScratch = (path: string) => path.slice(PRIVATE_ROOT.length);
  scratch.makeDirectory(inScratch(WORK));
  for (const [name, bytes] of Object.entries(job.inputs ?? {})) scratch.add(inScratch(`${WORK}/${name}`), bytes);
  const mounts = [
    { at: SYSROOT, files: llvm.sysroot },
    { at: INCLUDE, files: outside, from: `${llvm.packageFolder}/include` },
    { at: LIBRARIES, files: outside, from: `${llvm.packageFolder}/dist/lib` },
    { at: LIBRARY_SOURCES, files: outside, from: `${llvm.packageFolder}/lib` },
    { at: PRIVATE_ROOT, files: scratch },
  ];
  const log = new MemoryFile();
  const memory = new GuestMemory(() => instance.exports.memory as WebAssembly.Memory);
  const imports = wasiImports(llvm.module, memory, {
    args: ["llvm", ...job.args],
    environment: {},
    files: new MountedFiles(mounts, outside),
    stdio: [new MemoryFile(), log, log],
  });
  const instance: WebAssembly.Instance = new WebAssembly.Instance(llvm.module, imports);
  const failure = (cause = "") => ({ output: undefined, messages: decodeText(log.bytes) + cause });
  try {
    (instance.exports._start as () => void)();
  } catch (error) {
    if (error instanceof RangeError) return failure(TOO_DEEP);
    if (error instanceof WebAssembly.RuntimeError) return failure(CRASHED);
    if (!(error instanceof Exit)) throw error;
    if (error.status !== 0) return failure();
  }
  return { output: must(scratch.contents(inScratch(OUTPUT)), "the output").slice(), messages: decodeText(log.bytes) };
}
