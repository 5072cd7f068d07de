import { concatBytes } from "../base/bytes.ts";
import { ByteWriter, name as encodeName, MODULE_HEADER } from "./encoding.ts";
import type { Section } from "./reader.ts";

export function joinSections(sections: readonly Section[]): Uint8Array<ArrayBuffer> {
  const out = new ByteWriter();
  out.write(MODULE_HEADER);
  for (const { id, name, contents } of sections) {
    out.section(id, name === undefined ? contents : concatBytes([Uint8Array.from(encodeName(name)), contents]));
  }
  return out.bytes;
}

/** Appends a custom section, leaving every other byte where it is. */
export const withCustomSection = (wasm: Uint8Array, name: string, contents: Uint8Array): Uint8Array<ArrayBuffer> =>
  concatBytes([wasm, joinSections([{ id: 0, name, contents }]).subarray(MODULE_HEADER.length)]);
