import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeText } from "../src/base/bytes.ts";
import { inDist } from "../src/node/installation.ts";
import { DEFAULT_OPTIONS, preprocessorArguments } from "../src/toolchain/clang-arguments.ts";
import { membersOf } from "../src/toolchain/object-files.ts";
import { symbolsOf } from "../src/toolchain/object-symbols.ts";
import { INCLUDE } from "../src/toolchain/tool.ts";
import { runSource, tools } from "./support/curun.ts";

const API_NAME = /^(cuda|cu)[A-Z]/;

/** As a C file sees them. What has a body or is marked unavailable needs nobody to supply it. */
async function declaredFunctions() {
  const options = { ...DEFAULT_OPTIONS, directory: "/" };
  const { output, messages } = await tools.run({
    args: [...preprocessorArguments(`${INCLUDE}/cuda.h`, "c", options), "-E"],
  });
  expect(output, messages).toBeDefined();
  const prototypes = decodeText(output).matchAll(/(?:cudaError_t|CUresult|const char \*) ?(\w+)\([^(){};]*\);/g);
  return [...prototypes].map(([, name]) => name).filter((name) => API_NAME.test(name));
}

function suppliedFunctions() {
  const imported = readFileSync(inDist("lib/imports.txt"), "utf8").split("\n");
  const compiled = [...membersOf(readFileSync(inDist("lib/libcurun.a")))]
    .flatMap(({ bytes }) => symbolsOf(bytes))
    .filter(({ isDefined, isLocal }) => isDefined && !isLocal)
    .map(({ name }) => name);
  return [...imported, ...compiled].filter((name) => API_NAME.test(name));
}

test("the API's headers declare exactly the functions that the runtime and the library supply", async () => {
  expect((await declaredFunctions()).sort()).toEqual(suppliedFunctions().sort());
});

test("waiting on the device is refused, with what to do instead", async () => {
  const { status, stderr } = await runSource(`__global__ void child() {}
    __global__ void parent() { child<<<1, 1>>>(); cudaDeviceSynchronize(); }
    int main() { parent<<<1, 1>>>(); }`);
  expect(stderr).toMatch(/main\.cu:2:.*cudaDeviceSynchronize.*cudaStreamTailLaunch/);
  expect(status).not.toBe(0);
});

test("a kernel's failed launch and its endless recursion are both explained", async () => {
  const { status, stderr } = await runSource(`__global__ void child() {}
    __global__ void careless() { child<<<1, 2048>>>(); }
    __global__ void endless() { endless<<<1, 1>>>(); }
    int main() {
      careless<<<1, 1>>>();
      endless<<<1, 1>>>();
    }`);
  expect(stderr).toMatch(/main\.cu:5:.*`careless` started on the device failed.*\n.*at most 1024 threads/);
  expect(stderr).toMatch(/main\.cu:6:.*`endless` nests launches/);
  expect(status).not.toBe(0);
});
