// Checks the format of the C++ sources, or with --write mends it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "@wasm-fmt/clang-format";

const FOLDERS = ["include", "lib", "examples"];
const style = readFileSync(".clang-format", "utf8");

const sourcesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== "generated" && !/^Makefile$|\.(md|txt|cmake)$/.test(name))
    .flatMap((entry) => (entry.isDirectory() ? sourcesIn(join(folder, entry.name)) : [join(folder, entry.name)]));

for (const path of FOLDERS.flatMap(sourcesIn)) {
  const text = readFileSync(path, "utf8");
  const formatted = format(text, "source.cpp", style);
  if (formatted === text) continue;
  if (process.argv.includes("--write")) {
    writeFileSync(path, formatted);
  } else {
    console.error(`${path} is not formatted: run "npm run format"`);
    process.exitCode = 1;
  }
}
