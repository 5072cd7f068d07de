// A thread that runs Clang and LLD.
import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { runLlvm } from "../toolchain/llvm.ts";
import type { ToolJob } from "../toolchain/tool.ts";
import { mountTar } from "../wasi/tar.ts";
import { toGuestPath } from "./disk.ts";
import { inClangPackage, inPackage } from "./installation.ts";
import { type Observations, observedDisk } from "./observed-files.ts";
import type { ObservedResult } from "./tool-pool.ts";

const sysroot = mountTar(readFileSync(inClangPackage("llvm-resources.tar")));
const packageFolder = toGuestPath(inPackage("."));

parentPort?.on("message", ({ module, job }: { module: WebAssembly.Module; job: ToolJob }) => {
  const observations: Observations = new Map();
  const result = runLlvm({ module, sysroot, packageFolder }, observedDisk(observations), job);
  parentPort?.postMessage({ ...result, observations } satisfies ObservedResult);
});
