import { FileError, type FileStat, type FileSystem, type OpenFile, type OpenMode, parentOf } from "./file-system.ts";

/** A file held in memory. Without a position, writes append. */
export class MemoryFile implements OpenFile {
  private size: number;

  constructor(private buffer: Uint8Array = new Uint8Array(0)) {
    this.size = buffer.length;
  }

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.size);
  }

  stat(): FileStat {
    return { kind: "file", size: this.size, modified: 0 };
  }

  read(into: Uint8Array, position: number | null): number {
    const start = position ?? this.size;
    const part = this.bytes.subarray(start, start + into.length);
    into.set(part);
    return part.length;
  }

  write(bytes: Uint8Array, position: number | null): void {
    const start = position ?? this.size;
    if (start + bytes.length > this.size) this.truncate(start + bytes.length);
    this.buffer.set(bytes, start);
  }

  truncate(size: number): void {
    if (size > this.buffer.length) {
      const larger = new Uint8Array(Math.max(size, 2 * this.buffer.length));
      larger.set(this.bytes);
      this.buffer = larger;
    } else {
      this.buffer.fill(0, this.size, size);
    }
    this.size = size;
  }

  close(): void {}
}

export class MemoryFiles implements FileSystem {
  private readonly files = new Map<string, MemoryFile>();
  private readonly directories = new Set(["/"]);

  /** Adds a file, and the folders above it. */
  add(path: string, bytes: Uint8Array): void {
    this.files.set(path, new MemoryFile(bytes));
    for (let folder = parentOf(path); !this.directories.has(folder); folder = parentOf(folder)) {
      this.directories.add(folder);
    }
  }

  contents(path: string): Uint8Array | undefined {
    return this.files.get(path)?.bytes;
  }

  stat(path: string): FileStat {
    return this.directories.has(path) ? { kind: "directory", size: 0, modified: 0 } : this.existing(path).stat();
  }

  open(path: string, mode: OpenMode): OpenFile {
    if (this.files.has(path) && mode.exclusive) throw new FileError("EEXIST");
    if (this.files.has(path) ? mode.truncate : mode.create) this.add(path, new Uint8Array(0));
    return this.existing(path);
  }

  list(path: string): string[] {
    return [...this.directories, ...this.files.keys()]
      .filter((entry) => entry !== path && parentOf(entry) === path)
      .map((entry) => entry.slice(entry.lastIndexOf("/") + 1));
  }

  makeDirectory(path: string): void {
    if (this.directories.has(path) || this.files.has(path)) throw new FileError("EEXIST");
    this.directories.add(path);
  }

  removeDirectory(path: string): void {
    if (this.list(path).length > 0) throw new FileError("ENOTEMPTY");
    if (!this.directories.delete(path)) throw new FileError("ENOENT");
  }

  remove(path: string): void {
    if (!this.files.delete(path)) throw new FileError("ENOENT");
  }

  rename(from: string, to: string): void {
    const file = this.existing(from);
    this.files.delete(from);
    this.files.set(to, file);
  }

  private existing(path: string): MemoryFile {
    const file = this.files.get(path);
    if (!file) throw new FileError("ENOENT");
    return file;
  }
}
