import { decodeText } from "../base/bytes.ts";
import { times } from "../base/numbers.ts";
import { MODULE_HEADER, SECTION } from "./encoding.ts";

export class ByteReader {
  constructor(
    readonly bytes: Uint8Array,
    public position = 0,
  ) {}

  get done(): boolean {
    return this.position >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.position++] ?? 0;
  }

  /** A little-endian number of a fixed size. */
  fixed(size: number): number {
    let value = 0;
    for (let i = 0; i < size; i++) value += this.byte() * 256 ** i;
    return value;
  }

  unsigned(): number {
    let [value, scale, byte] = [0, 1, 128];
    for (; byte & 128; scale *= 128) {
      byte = this.byte();
      value += (byte & 127) * scale;
    }
    return value;
  }

  signed(): number {
    const start = this.position;
    const value = this.unsigned();
    const range = 128 ** (this.position - start);
    return value >= range / 2 ? value - range : value;
  }

  take(length: number): Uint8Array {
    this.position += length;
    return this.bytes.subarray(this.position - length, this.position);
  }

  /** Bytes that follow their length. */
  sized(): Uint8Array {
    return this.take(this.unsigned());
  }

  name(): string {
    return decodeText(this.sized());
  }
}

export interface Section {
  readonly id: number;
  /** Only a custom section has one. */
  readonly name?: string;
  /** Without the name. */
  readonly contents: Uint8Array;
}

export function sectionsOf(wasm: Uint8Array): Section[] {
  const reader = new ByteReader(wasm, MODULE_HEADER.length);
  const sections: Section[] = [];
  while (!reader.done) {
    const id = reader.byte();
    const body = new ByteReader(reader.sized());
    const name = id === SECTION.custom ? body.name() : undefined;
    sections.push({ id, name, contents: body.bytes.subarray(body.position) });
  }
  return sections;
}

export const customSection = (wasm: Uint8Array, wanted: string): Uint8Array | undefined =>
  sectionsOf(wasm).find(({ name }) => name === wanted)?.contents;

/** Looks in the contents of an export section. */
export function exportedIndex(exports: Uint8Array, wanted: string): number | undefined {
  const reader = new ByteReader(exports);
  const entries = times(reader.unsigned(), () => ({
    name: reader.name(),
    kind: reader.byte(),
    index: reader.unsigned(),
  }));
  return entries.find(({ name }) => name === wanted)?.index;
}
