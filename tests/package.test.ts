import { mkdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inPackage } from "../src/node/installation.ts";
import { execute, folderWith } from "./support/curun.ts";

test.skipIf(process.platform === "win32")("the packed package runs its example outside the checkout", async () => {
  const cwd = folderWith();
  const packed = await execute(["npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", cwd], {
    cwd: inPackage("."),
  });
  await execute(["tar", "xzf", packed.stdout.trim().split("\n").at(-1)], { cwd });
  // What npm install would do, without the network.
  mkdirSync(join(cwd, "node_modules"));
  renameSync(join(cwd, "package"), join(cwd, "node_modules/curun"));
  symlinkSync(inPackage("node_modules/@yowasp"), join(cwd, "node_modules/@yowasp"));
  const result = await execute(["node_modules/curun/dist/curun.js", "node_modules/curun/examples/vector-add.cu"], {
    cwd,
  });
  expect(result).toMatchObject({ status: 0, stderr: "", stdout: "4096 blocks of 256 threads: no error, 0 wrong\n" });
});
