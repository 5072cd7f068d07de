import { type FileSystem, resolvePath, statIfPresent } from "../../wasi/file-system.ts";

function trueName(files: FileSystem, folder: string, [first, ...rest]: readonly string[]): string[] | undefined {
  const kind = statIfPresent(files, folder)?.kind;
  if (first === undefined) return kind === "file" ? [] : undefined;
  if (kind !== "directory") return undefined;
  const entries = first === "." || first === ".." ? [first] : files.list(folder);
  for (const entry of entries.filter((name) => name.toLowerCase() === first.toLowerCase())) {
    const below = trueName(files, resolvePath(folder, entry), rest);
    if (below) return [entry, ...below];
  }
  return undefined;
}

/** Finds a header as Windows would: with either slash, and in any letter case. Returns its name as Linux needs it. */
export function findHeader(files: FileSystem, folders: readonly string[], written: string): string | undefined {
  const name = written.replace(/\\+/g, "/");
  if (folders.some((folder) => statIfPresent(files, resolvePath(folder, name))?.kind === "file")) return name;
  for (const folder of folders) {
    const found = trueName(files, folder, name.split("/"));
    if (found) return found.join("/");
  }
  return undefined;
}
