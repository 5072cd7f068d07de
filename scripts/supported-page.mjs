// Writes the lists at the end of docs/supported.md from the headers and from the last build.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const PAGE = "docs/supported.md";
const MARKER = "<!-- The rest is written by scripts/supported-page.mjs. -->";
const ARCHIVE_INDEX = 8 + 60;

/** The symbols in an archive's index, which is a count, an offset for each, and then their names. */
function archiveSymbols(archive) {
  const count = archive.readUInt32BE(ARCHIVE_INDEX);
  return archive.toString("latin1", ARCHIVE_INDEX + 4 + 4 * count).split("\0", count);
}

const section = (title, names) =>
  `<details><summary>${title} (${names.length})</summary>\n\n${names.map((name) => `\`${name}\``).join(" ")}\n\n</details>\n`;

export function supportedPage() {
  const imports = readFileSync("dist/lib/imports.txt", "utf8").split("\n");
  const functions = [...new Set([...imports, ...archiveSymbols(readFileSync("dist/lib/libcurun.a"))])].sort();
  const named = (pattern) => functions.filter((name) => pattern.test(name));
  const headers = readdirSync("include", { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !path.startsWith("curun/") && statSync(`include/${path}`).isFile())
    .sort();
  const lists = [
    section("Headers", headers),
    section("Runtime functions", named(/^cuda[A-Z]/)),
    section("Driver functions", named(/^cu[A-Z]/)),
    section("cuBLAS functions", named(/^cublas[A-Z]/)),
    section("cuRAND's host functions", named(/^curand[A-Z]/)),
    section("cuFFT functions", named(/^cufft[A-Z]/)),
  ];
  return [readFileSync(PAGE, "utf8").split(MARKER)[0] + MARKER, "", ...lists].join("\n");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, supportedPage());
