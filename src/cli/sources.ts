import { readFileSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { UserError } from "../base/errors.ts";
import { toGuestPath } from "../node/disk.ts";
import { errorCodeOf } from "../wasi/file-system.ts";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EACCES: "permission is denied",
};

/** Makes sure that a path names readable text. Returns it as the compiler should be given it. */
export function checkSource(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile())
      throw new UserError(`${path} is ${stats.isDirectory() ? "a folder" : "not a file"}; name the .cu files to run`);
    if (readFileSync(path).includes(0)) throw new UserError(`${path} is a binary file, not CUDA source`);
  } catch (error) {
    const code = errorCodeOf(error);
    throw code ? new UserError(`can't read ${path}: ${REASONS[code] ?? code}`) : error;
  }
  if (process.platform !== "win32") return path;
  return isAbsolute(path) ? toGuestPath(path) : path.replaceAll("\\", "/");
}
