// Threads take turns, so one that spins on a variable has to be made to give way. In a program that can start threads,
// every loop in the user's code counts its rounds. The libraries' code, which has no locks, is never interrupted.
import { concatBytes } from "../base/bytes.ts";
import { must } from "../base/errors.ts";
import { isUserFile } from "../base/location.ts";
import { signed, unsigned, VALUE_TYPES } from "../wasm/encoding.ts";
import { OPCODE } from "../wasm/instructions.ts";
import { readLineTables } from "../wasm/line-table.ts";
import { ByteReader, customSection, exportedIndex } from "../wasm/reader.ts";

export interface Preemption {
  /** The global section, with the counter. */
  readonly globals: Uint8Array;
  /** What to put at the start of a loop. */
  readonly code: readonly number[];
  appliesAt(codeOffset: number): boolean;
}

const ROUNDS_A_TURN = 1 << 20;
/** A function that calls nothing may keep this much below the stack pointer. */
const RED_ZONE = 128;
const [IF, NO_RESULT, END, GET, SET, IS_ZERO, ADD, AND] = [0x04, 0x40, 0x0b, 0x23, 0x24, 0x45, 0x6a, 0x71];

const constant = (value: number) => [OPCODE.constant, ...signed(BigInt(value))];
const add = (global: number[], amount: number) => [GET, ...global, ...constant(amount), ADD, SET, ...global];

export function planPreemption(program: Uint8Array, exports: Uint8Array, globals: Uint8Array): Preemption | undefined {
  const giveWay = exportedIndex(exports, "giveWay");
  if (giveWay === undefined) return undefined;
  const reader = new ByteReader(globals);
  const count = reader.unsigned();
  const [counter, stack] = [unsigned(count), unsigned(must(exportedIndex(exports, "__stack_pointer")))];
  const functions = readLineTables(customSection(program, ".debug_line") ?? new Uint8Array()).filter(({ rows }) =>
    rows.some(({ file }) => isUserFile(file)),
  );
  return {
    globals: concatBytes([
      Uint8Array.from(unsigned(count + 1)),
      globals.subarray(reader.position),
      Uint8Array.of(VALUE_TYPES.i32, 1, ...constant(0), END),
    ]),
    code: [
      ...add(counter, 1),
      ...[GET, ...counter, ...constant(ROUNDS_A_TURN - 1), AND, IS_ZERO, IF, NO_RESULT],
      ...[...add(stack, -RED_ZONE), OPCODE.call, ...unsigned(giveWay), ...add(stack, RED_ZONE), END],
    ],
    appliesAt: (offset) => functions.some(({ rows, end }) => (rows[0]?.address ?? end) <= offset && offset < end),
  };
}
