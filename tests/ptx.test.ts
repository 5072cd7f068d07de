// There may be no GPU here, but where NVIDIA's assembler is installed it can judge our PTX.
import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { expect, test } from "vitest";
import { inPackage } from "../src/node/installation.ts";
import { curun, execute, folderWith } from "./support/curun.ts";

const hasAssembler = spawnSync("ptxas", ["--version"]).status === 0;

test.each([
  "atomics/integer-operations",
  "warp/independent-lanes",
  "cxx/virtual-calls-and-wide-integers",
  "printf/formats",
])("the PTX of %s", async (name) => {
  const { stdout, stderr } = await curun([inPackage(`tests/programs/${name}.cu`), "--emit", "ptx"]);
  expect(stdout, stderr).toContain(".visible .entry");
  for (const kernel of hasAssembler ? stdout.split(/^(?=\/\/ )/m) : []) {
    const cwd = folderWith({ "kernel.ptx": kernel });
    expect(await execute(["ptxas", "-arch=sm_90", "kernel.ptx", "-o", devNull], { cwd })).toMatchObject({ status: 0 });
  }
});
