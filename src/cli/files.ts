// The files that a command line names, with failures in plain words.
import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { encodeText } from "../base/bytes.ts";
import { UserError } from "../base/errors.ts";
import { formatBytes, GiB } from "../base/numbers.ts";
import { standardStreams, toGuestPath } from "../node/disk.ts";
import { decodeSource } from "../toolchain/source/encodings.ts";
import { errorCodeOf } from "../wasi/file-system.ts";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
  ENOSPC: "the disk is full",
  EROFS: "the disk is read-only",
};

export function explainingFailure<T>(action: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const code = errorCodeOf(error);
    throw code ? new UserError(`can't ${action}: ${REASONS[code] ?? code}`) : error;
  }
}

export function readFile(path: string, folder = "."): Uint8Array {
  return explainingFailure(`read ${path}`, () => {
    const stats = statSync(resolve(folder, path));
    if (!stats.isFile())
      throw new UserError(`${path} is ${stats.isDirectory() ? "a folder" : "not a file"}; name the .cu files to run`);
    if (stats.size > GiB)
      throw new UserError(`${path} is too large to be part of a program (${formatBytes(stats.size)})`);
    return readFileSync(resolve(folder, path));
  });
}

export const readText = (path: string): string => decodeSource(readFile(path)) ?? "";

export function writeFile(path: string, contents: Uint8Array | string, { executable = false } = {}): void {
  explainingFailure(`write ${path}`, () => {
    writeFileSync(path, contents);
    const stats = statSync(path);
    // Whoever may read it may run it.
    if (executable && stats.isFile()) chmodSync(path, stats.mode | ((stats.mode & 0o444) >> 2));
  });
}

export const print = (text: string): void =>
  explainingFailure("write the output", () => standardStreams[1].write(encodeText(text), null));

/** The path as the compiler should be given it. A relative one stays so, since messages and `__FILE__` show it. */
export function forCompiler(path: string): string {
  if (process.platform !== "win32") return path;
  return isAbsolute(path) ? toGuestPath(path) : path.replaceAll("\\", "/");
}
