import { encodeText } from "../base/bytes.ts";

export const VALUE_TYPES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b } as const;
export type ValueType = keyof typeof VALUE_TYPES;

export const SECTION = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  global: 6,
  export: 7,
  start: 8,
  code: 10,
  data: 11,
} as const;

export const MODULE_HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

export const PAGE_BYTES = 65536;
export const MOST_PAGES = 65536;

export function unsigned(value: number): number[] {
  const bytes = [];
  let rest = value >>> 0;
  for (; rest >= 128; rest >>>= 7) bytes.push((rest & 127) | 128);
  bytes.push(rest);
  return bytes;
}

export function signed(value: bigint): number[] {
  const bytes = [];
  let rest = value;
  for (; rest >= 64n || rest < -64n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  bytes.push(Number(rest & 127n));
  return bytes;
}

export const vector = (items: readonly (readonly number[])[]): number[] => [...unsigned(items.length), ...items.flat()];

export function name(text: string): number[] {
  const bytes = encodeText(text);
  return [...unsigned(bytes.length), ...bytes];
}

/** The import that host programs and kernels share: a memory of any size, shared between threads. */
export const SHARED_MEMORY_IMPORT = [...name("env"), ...name("memory"), 2, 3, 0, ...unsigned(MOST_PAGES)];

/** A growing list of bytes. */
export class ByteWriter {
  private buffer = new Uint8Array(4096);
  length = 0;

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.buffer.subarray(0, this.length);
  }

  byte(value: number): void {
    this.reserve(1);
    this.buffer[this.length++] = value;
  }

  write(bytes: ArrayLike<number>): void {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Writes bytes after their length. */
  sized(bytes: ArrayLike<number>): void {
    this.write(unsigned(bytes.length));
    this.write(bytes);
  }

  section(id: number, contents: ArrayLike<number>): void {
    this.byte(id);
    this.sized(contents);
  }

  private reserve(more: number): void {
    if (this.length + more <= this.buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + more));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}
