// DWARF 4's line tables: from an offset in the code section to a place in the source.
import { cString, decodeText } from "../base/bytes.ts";
import type { Location } from "../base/location.ts";
import { ByteReader } from "./reader.ts";

/** The rows of one function, and where it ends. */
export interface Sequence {
  readonly rows: readonly (Location & { readonly address: number })[];
  readonly end: number;
}

const OP = { extended: 0, copy: 1, advance: 2, line: 3, file: 4, column: 5, skip: 8, advanceFixed: 9 } as const;
const EXTENDED = { endSequence: 1, setAddress: 2 } as const;

function text(reader: ByteReader): string {
  const bytes = cString(reader.bytes, reader.position);
  reader.position += bytes.length + 1;
  return decodeText(bytes);
}

function readFileNames(reader: ByteReader): string[] {
  const [folders, files] = [[""], [""]];
  for (let folder = text(reader); folder; folder = text(reader)) folders.push(`${folder}/`);
  for (let file = text(reader); file; file = text(reader)) {
    const [folder] = [reader.unsigned(), reader.unsigned(), reader.unsigned()];
    files.push(file.startsWith("/") ? file : (folders[folder] ?? "") + file);
  }
  return files;
}

function* readUnit(reader: ByteReader): Generator<Sequence> {
  if (reader.fixed(2) !== 4) return;
  // The header's length, and three settings that mean nothing for wasm.
  reader.take(7);
  const [lineBase, lineRange, firstSpecial] = [(reader.byte() << 24) >> 24, reader.byte(), reader.byte()];
  const operandCounts = reader.take(firstSpecial - 1);
  const files = readFileNames(reader);
  const fresh = () => ({ address: 0, file: files[1] ?? "", line: 1, column: 0 });
  let [state, rows] = [fresh(), [] as ReturnType<typeof fresh>[]];
  while (!reader.done) {
    const op = reader.byte();
    if (op >= firstSpecial) {
      state.address += Math.floor((op - firstSpecial) / lineRange);
      state.line += lineBase + ((op - firstSpecial) % lineRange);
      rows.push({ ...state });
    } else if (op === OP.extended) {
      const body = new ByteReader(reader.sized());
      const extended = body.byte();
      if (extended === EXTENDED.setAddress) state.address = body.fixed(4);
      if (extended !== EXTENDED.endSequence) continue;
      yield { rows, end: state.address };
      [state, rows] = [fresh(), []];
    } else if (op === OP.copy) rows.push({ ...state });
    else if (op === OP.advance) state.address += reader.unsigned();
    else if (op === OP.line) state.line += reader.signed();
    else if (op === OP.file) state.file = files[reader.unsigned()] ?? "";
    else if (op === OP.column) state.column = reader.unsigned();
    else if (op === OP.skip) state.address += Math.floor((255 - firstSpecial) / lineRange);
    else if (op === OP.advanceFixed) state.address += reader.fixed(2);
    else for (let i = 0; i < (operandCounts[op - 1] ?? 0); i++) reader.unsigned();
  }
}

export function readLineTables(section: Uint8Array): Sequence[] {
  const reader = new ByteReader(section);
  const sequences: Sequence[] = [];
  while (!reader.done)
    for (const sequence of readUnit(new ByteReader(reader.take(reader.fixed(4))))) sequences.push(sequence);
  return sequences;
}
