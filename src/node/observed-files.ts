import { FileError, type FileStat, type FileSystem, readWholeFile, statIfPresent } from "../wasi/file-system.ts";
import { MemoryFile } from "../wasi/memory-files.ts";
import { digestOf } from "./cache.ts";
import { disk } from "./disk.ts";

/** For each path that a tool looked at, what was there. */
export type Observations = Map<string, string>;

function look(path: string): { stat?: FileStat; bytes?: Uint8Array; fingerprint: string } {
  const stat = statIfPresent(disk, path);
  if (!stat) return { fingerprint: "absent" };
  if (stat.kind !== "file") return { stat, fingerprint: stat.kind };
  const bytes = readWholeFile(disk, path);
  return { stat, bytes, fingerprint: digestOf(bytes) };
}

export function stillHold(observations: Observations): boolean {
  try {
    return [...observations].every(([path, fingerprint]) => look(path).fingerprint === fingerprint);
  } catch {
    return false;
  }
}

/** A read-only snapshot of the disk that records what was looked at, so that a result can be cached by it. */
export function observedDisk(observations: Observations): FileSystem {
  const seen = new Map<string, ReturnType<typeof look>>();
  function existing(path: string) {
    const found = seen.get(path) ?? look(path);
    seen.set(path, found);
    observations.set(path, found.fingerprint);
    if (!found.stat) throw new FileError("ENOENT");
    return { stat: found.stat, bytes: found.bytes };
  }
  const refuse = (): never => {
    throw new FileError("EROFS");
  };
  return {
    stat: (path) => existing(path).stat,
    open: (path, mode) => (mode.write ? refuse() : new MemoryFile(existing(path).bytes)),
    list: disk.list,
    makeDirectory: refuse,
    removeDirectory: refuse,
    remove: refuse,
    rename: refuse,
  };
}
