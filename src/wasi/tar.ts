import { cString, decodeText } from "../base/bytes.ts";
import { roundUp } from "../base/numbers.ts";
import { MemoryFiles } from "./memory-files.ts";

const RECORD = 512;

/** The regular files of a ustar archive, as views of its bytes. */
export function mountTar(archive: Uint8Array): MemoryFiles {
  const files = new MemoryFiles();
  for (let offset = 0; archive[offset]; ) {
    const field = (start: number, length: number) =>
      decodeText(cString(archive.subarray(offset + start, offset + start + length), 0));
    const size = Number.parseInt(field(124, 12), 8);
    const prefix = field(345, 155);
    const body = offset + RECORD;
    if (field(156, 1) === "0") {
      files.add(`/${prefix && `${prefix}/`}${field(0, 100)}`, archive.subarray(body, body + size));
    }
    offset = body + roundUp(size, RECORD);
  }
  return files;
}
