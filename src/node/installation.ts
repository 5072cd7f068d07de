import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const findPackage = (folder: string): string =>
  existsSync(join(folder, "package.json")) ? folder : findPackage(dirname(folder));
const root = findPackage(dirname(fileURLToPath(import.meta.url)));

export const inPackage = (name: string): string => join(root, name);
export const inDist = (name: string): string => join(root, "dist", name);

/** A file of the `@yowasp/clang` package. Its version is pinned, since we read its files directly. */
export const inClangPackage = (name: string): string =>
  join(dirname(createRequire(import.meta.url).resolve("@yowasp/clang")), name);
