// What the compiler takes on. Each is far above what programs need, and low enough that a refusal comes in seconds.
import { must } from "../base/errors.ts";
import { GiB, MiB, times } from "../base/numbers.ts";
import { PAGE_BYTES, unsigned } from "../wasm/encoding.ts";
import { ByteReader, sectionsOf } from "../wasm/reader.ts";

export const MOST_SOURCE_BYTES = 32 * MiB;
/** Of parentheses, brackets and braces. */
export const MOST_NESTING = 512;
export const MOST_COMPILER_MEMORY = GiB;

const MEMORY_SECTION = 5;

/** Lowers the maximum that Clang's module declares for its memory, in place, so that a runaway macro stops early. */
export function withLimitedMemory<T extends Uint8Array>(wasm: T): T {
  const { contents } = must(
    sectionsOf(wasm).find(({ id }) => id === MEMORY_SECTION),
    "the compiler's memory",
  );
  const reader = new ByteReader(contents);
  // The number of memories, the flags, and the initial size.
  times(3, () => reader.unsigned());
  const maximum = unsigned(MOST_COMPILER_MEMORY / PAGE_BYTES);
  if (reader.position + maximum.length === contents.length) contents.set(maximum, reader.position);
  return wasm;
}
