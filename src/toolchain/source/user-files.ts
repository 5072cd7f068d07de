// The one layer through which Clang reads the user's files.
import { encodeText, fromByteString, toByteString } from "../../base/bytes.ts";
import { getOrAdd } from "../../base/collections.ts";
import { FileError, type FileSystem, readWholeFile } from "../../wasi/file-system.ts";
import { MemoryFile } from "../../wasi/memory-files.ts";
import { MOST_SOURCE_BYTES } from "../limits.ts";
import { joinChevrons } from "./chevrons.ts";
import { applyEdits, type Edit } from "./edits.ts";
import { decodeSource } from "./encodings.ts";
import { escapeRegisterNames } from "./inline-assembly.ts";

/** Text is held as UTF-8 with a character for each byte, since Clang counts columns in bytes. */
export class UserFiles {
  /** `null` for a binary file, which passes through. */
  private readonly texts = new Map<string, string | null>();

  constructor(private readonly disk: FileSystem) {}

  /** The text of a file that Clang has read. */
  textOf(path: string): string | undefined {
    return this.texts.get(path) ?? undefined;
  }

  edit(path: string, edits: readonly Edit[]): void {
    this.texts.set(path, applyEdits(this.textOf(path) ?? "", edits));
  }

  get view(): FileSystem {
    const { disk } = this;
    const isFile = (path: string) => disk.stat(path).kind === "file";
    return {
      ...disk,
      stat: (path) => (isFile(path) ? this.open(path).stat() : disk.stat(path)),
      open: (path, mode) => (!mode.write && isFile(path) ? this.open(path) : disk.open(path, mode)),
    };
  }

  private open(path: string): MemoryFile {
    const text = getOrAdd(this.texts, path, () => {
      if (this.disk.stat(path).size > MOST_SOURCE_BYTES) throw new FileError("EFBIG");
      const decoded = decodeSource(readWholeFile(this.disk, path));
      return decoded === undefined ? null : escapeRegisterNames(joinChevrons(toByteString(encodeText(decoded))));
    });
    return new MemoryFile(text === null ? readWholeFile(this.disk, path) : fromByteString(text));
  }
}
