// The parts of a WebAssembly object that are there for the linker (the tool conventions' Linking.md).
import type { Location } from "../base/location.ts";
import { times } from "../base/numbers.ts";
import { readLineTables } from "../wasm/line-table.ts";
import { ByteReader, customSection, sectionsOf } from "../wasm/reader.ts";

const SUBSECTION = { constructors: 6, symbols: 8 } as const;
const KIND = { function: 0, data: 1, section: 3 } as const;
const FLAG = { local: 0x2, undefined: 0x10, explicitName: 0x40 } as const;
const TYPE_RELOCATION = 6;
const RELOCATIONS_WITH_ADDEND = [3, 4, 5, 8, 9, 11, 14, 15, 16, 17, 21, 22, 23, 25];
const IMPORT = { section: 2, function: 0, table: 1, memory: 2 } as const;

export interface ObjectSymbol {
  readonly name: string;
  readonly isDefined: boolean;
  readonly isLocal: boolean;
}

function subsection(object: Uint8Array, wanted: number): ByteReader {
  const reader = new ByteReader(customSection(object, "linking") ?? new Uint8Array(), 1);
  while (!reader.done) {
    const [type, contents] = [reader.byte(), reader.sized()];
    if (type === wanted) return new ByteReader(contents);
  }
  return new ByteReader(new Uint8Array());
}

function importedFunctions(object: Uint8Array): string[] {
  const reader = new ByteReader(
    sectionsOf(object).find(({ id }) => id === IMPORT.section)?.contents ?? new Uint8Array(),
  );
  const names: string[] = [];
  for (let count = reader.unsigned(); count > 0; count--) {
    const [, name, kind] = [reader.name(), reader.name(), reader.byte()];
    if (kind === IMPORT.function) names.push(name);
    if (kind === IMPORT.table) reader.byte();
    // Limits have a maximum if their first number is odd. Everything but a function has a second number.
    const hasMaximum = reader.unsigned() % 2 === 1 && (kind === IMPORT.table || kind === IMPORT.memory);
    if (kind !== IMPORT.function) reader.unsigned();
    if (hasMaximum) reader.unsigned();
  }
  return names;
}

export function symbolsOf(object: Uint8Array): ObjectSymbol[] {
  const reader = subsection(object, SUBSECTION.symbols);
  const imports = importedFunctions(object);
  return times(reader.unsigned(), () => {
    const [kind, flags] = [reader.byte(), reader.unsigned()];
    const isDefined = !(flags & FLAG.undefined);
    const index = kind === KIND.data ? 0 : reader.unsigned();
    const isNamed = kind === KIND.data || (kind !== KIND.section && (isDefined || flags & FLAG.explicitName));
    const name = isNamed ? reader.name() : kind === KIND.function ? (imports[index] ?? "") : "";
    if (kind === KIND.data && isDefined) times(3, () => reader.unsigned());
    return { name, isDefined, isLocal: Boolean(flags & FLAG.local) };
  });
}

/** The places in the source whose code refers to a symbol. */
export function usesOf(object: Uint8Array, name: string): Location[] {
  const symbols = symbolsOf(object);
  const sequences = readLineTables(customSection(object, ".debug_line") ?? new Uint8Array());
  const reader = new ByteReader(customSection(object, "reloc.CODE") ?? new Uint8Array());
  reader.unsigned();
  return times(reader.unsigned(), () => {
    const [type, offset, index] = [reader.byte(), reader.unsigned(), reader.unsigned()];
    if (RELOCATIONS_WITH_ADDEND.includes(type)) reader.signed();
    if (type === TYPE_RELOCATION || symbols[index]?.name !== name) return [];
    const sequence = sequences.find(({ rows, end }) => (rows[0]?.address ?? end) <= offset && offset < end);
    return sequence?.rows.findLast(({ address, line }) => address <= offset && line > 0) ?? [];
  }).flat();
}

/** Just after the C library's own, and before any that a program may ask for. */
const REGISTRATION_PRIORITY = 100;

/**
 * Clang registers a file's kernels after constructing its global objects, whose constructors may launch them.
 * This moves the registration first, by rewriting its priority in place.
 */
export function withEarlyRegistration(original: Uint8Array): Uint8Array {
  const object = new Uint8Array(original);
  const symbols = symbolsOf(object);
  const reader = subsection(object, SUBSECTION.constructors);
  for (let count = reader.unsigned(); count > 0; count--) {
    const start = reader.position;
    reader.unsigned();
    const priority = reader.bytes.subarray(start, reader.position);
    if (symbols[reader.unsigned()]?.name !== "__cuda_module_ctor") continue;
    // A number may be padded with bytes that say only "more follows".
    priority.fill(0x80).set([0x80 | REGISTRATION_PRIORITY]);
    priority.fill(0, -1);
  }
  return object;
}
