import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** This file is bundled into `dist/`, beside the workers and the built libraries. */
const dist = dirname(fileURLToPath(import.meta.url));

export const inDist = (name: string): string => join(dist, name);
export const inPackage = (name: string): string => join(dist, "..", name);

/** A file of the `@yowasp/clang` package. Its version is pinned, since we read its files directly. */
export const inClangPackage = (name: string): string =>
  join(dirname(createRequire(import.meta.url).resolve("@yowasp/clang")), name);
