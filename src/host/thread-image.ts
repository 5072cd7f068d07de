// What a further instance of a program needs, to run beside the first in the same memory.
import { must } from "../base/errors.ts";
import { times } from "../base/numbers.ts";
import { SECTION } from "../wasm/encoding.ts";
import { ByteReader, exportedIndex, type Section, sectionsOf } from "../wasm/reader.ts";
import { joinSections } from "../wasm/sections.ts";

export interface ThreadImage {
  readonly module: WebAssembly.Module;
  /** The initial value of the thread-local variables. */
  readonly threadLocals: Uint8Array;
}

/** Reads `i32.const N; end`, which is how the linker gives every address. */
function address(reader: ByteReader): number {
  reader.byte();
  const value = reader.signed();
  reader.byte();
  return value;
}

/** The start function clears the memory. An idle section of its size takes its place. */
function withoutInitialization(section: Section): Section[] {
  if (section.id === SECTION.start) return [{ id: SECTION.custom, name: "", contents: section.contents.subarray(1) }];
  return section.id === SECTION.data ? [] : [section];
}

export function threadImageOf(wasm: Uint8Array): ThreadImage {
  // The globals are edited in place, and the code stays at its offset, which stack traces go by.
  const sections = sectionsOf(wasm.slice());
  const readerOf = (id: number) => new ByteReader(must(sections.find((section) => section.id === id)).contents);
  const baseIndex = must(exportedIndex(readerOf(SECTION.export).bytes, "__tls_base"));
  const globals = readerOf(SECTION.global);
  const values = times(globals.unsigned(), (index) => {
    const typeAndMutability = globals.take(2);
    if (index === baseIndex) typeAndMutability[1] = 1;
    return address(globals);
  });
  const data = readerOf(SECTION.data);
  const segments = times(data.unsigned(), () => ({ flags: data.byte(), start: address(data), bytes: data.sized() }));
  return {
    module: new WebAssembly.Module(joinSections(sections.flatMap(withoutInitialization))),
    threadLocals: must(segments.find(({ start }) => start === values[baseIndex])).bytes.slice(),
  };
}
