import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { MiB } from "../base/numbers.ts";
import { errorCodeOf } from "../wasi/file-system.ts";

const CAPACITY = 512 * MiB;
/** One write in so many looks at the cache's size. */
const TRIM_EVERY = 32;
const CHECKSUM_LENGTH = 64;

export const digestOf = (bytes: Uint8Array | string): string => createHash("sha256").update(bytes).digest("hex");

/** Everything that curun keeps between runs is under it. */
export function cacheRoot(): string {
  const { CURUN_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const platformDefault = process.platform === "darwin" ? "Library/Caches" : ".cache";
  return CURUN_CACHE_DIR || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), platformDefault), "curun");
}

const cacheFolder = () => join(cacheRoot(), "entries");

/** The cache only saves time, so a disk that is full or read-only is no error. */
function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (errorCodeOf(error)) return undefined;
    throw error;
  }
}

/** Removes the entries that were used longest ago. */
function trim(folder: string): void {
  const entries = fs.readdirSync(folder).flatMap((name) => {
    const stats = fs.statSync(join(folder, name), { throwIfNoEntry: false });
    return stats ? [{ name, stats }] : [];
  });
  let total = 0;
  for (const { name, stats } of entries.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    total += stats.size;
    if (total > CAPACITY) fs.rmSync(join(folder, name), { force: true });
  }
}

/** The value stored under a key; nothing if it is absent or damaged. */
export function readCache(key: string): unknown {
  return ifPossible(() => {
    const path = join(cacheFolder(), key);
    const entry = fs.readFileSync(path);
    const body = entry.subarray(CHECKSUM_LENGTH);
    if (entry.toString("latin1", 0, CHECKSUM_LENGTH) !== digestOf(body)) return undefined;
    ifPossible(() => fs.utimesSync(path, new Date(), new Date()));
    return deserialize(body);
  });
}

export function writeCache(key: string, value: unknown): void {
  const folder = cacheFolder();
  const draft = join(folder, `${key}.${process.pid}`);
  const body = serialize(value);
  ifPossible(() => {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    try {
      fs.writeFileSync(draft, Buffer.concat([Buffer.from(digestOf(body)), body]));
      // Renaming is atomic, so a concurrent run never sees half an entry.
      fs.renameSync(draft, join(folder, key));
    } finally {
      fs.rmSync(draft, { force: true });
    }
    if (Math.random() * TRIM_EVERY < 1) trim(folder);
  });
}
