// Builds dist/: the bundles that users run, then the libraries that their programs are linked with.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { generateHeaders } from "./generated-headers.mjs";

const common = {
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  outdir: "dist",
  entryNames: "[name]",
};
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

await generateHeaders();
await build({ ...common, entryPoints: ["src/node/tool-worker.ts"] });
const version = createHash("sha256")
  .update(dependencies["@yowasp/clang"])
  .update(readFileSync("dist/tool-worker.js"))
  .digest("hex");
await build({
  ...common,
  entryPoints: [
    "src/cli/curun.ts",
    "src/node/program-worker.ts",
    "src/node/kernel-worker.ts",
    "src/node/build-libraries.ts",
  ],
  define: { TOOLCHAIN_VERSION: JSON.stringify(version) },
});
chmodSync("dist/curun.js", 0o755);

const { status } = spawnSync(process.execPath, ["dist/build-libraries.js"], { stdio: "inherit" });
rmSync("dist/build-libraries.js");
process.exit(status ?? 1);
