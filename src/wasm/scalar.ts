// WebAssembly's scalar instructions.
import type { Code } from "./code.ts";
import { signed, unsigned } from "./encoding.ts";

export type Op = (...operands: Code[]) => Code;

const op =
  (...opcode: number[]): Op =>
  (...operands) => [operands, opcode];

/** Instructions whose opcodes follow each other. */
export function consecutive<Name extends string>(
  make: (opcode: number) => Op,
  first: number,
  ...names: Name[]
): Record<Name, Op> {
  return Object.fromEntries(names.map((name, i) => [name, make(first + i)])) as Record<Name, Op>;
}

const load =
  (opcode: number) =>
  (address: Code, offset = 0): Code => [address, opcode, 0, unsigned(offset)];
const store =
  (opcode: number) =>
  (address: Code, value: Code, offset = 0): Code => [address, value, opcode, 0, unsigned(offset)];
const atomic = (opcode: number, log2Size: number) => op(0xfe, opcode, log2Size, 0);

export const ORDERINGS = ["eq", "ne", "lt_s", "lt_u", "gt_s", "gt_u", "le_s", "le_u", "ge_s", "ge_u"] as const;
export const FLOAT_ORDERINGS = ["eq", "ne", "lt", "gt", "le", "ge"] as const;

const integer = (comparisons: number, arithmetic: number, wide: 0 | 1) => ({
  ...consecutive(op, comparisons, "eqz", ...ORDERINGS),
  ...consecutive(op, arithmetic, "clz", "ctz", "popcnt", "add", "sub", "mul", "div_s", "div_u", "rem_s", "rem_u"),
  ...consecutive(op, arithmetic + 10, "and", "or", "xor", "shl", "shr_s", "shr_u", "rotl", "rotr"),
  ...consecutive(
    (opcode) => op(0xfc, opcode),
    4 * wide,
    "trunc_sat_f32_s",
    "trunc_sat_f32_u",
    "trunc_sat_f64_s",
    "trunc_sat_f64_u",
  ),
  reinterpret: op(0xbc + wide),
  load: load(0x28 + wide),
  store: store(0x36 + wide),
  atomic: {
    load: atomic(0x10 + wide, 2 + wide),
    add: atomic(0x1e + wide, 2 + wide),
    and: atomic(0x2c + wide, 2 + wide),
    or: atomic(0x33 + wide, 2 + wide),
    xor: atomic(0x3a + wide, 2 + wide),
    exchange: atomic(0x41 + wide, 2 + wide),
    cas: atomic(0x48 + wide, 2 + wide),
  },
});

const float = (comparisons: number, arithmetic: number, conversions: number, wide: 0 | 1) => ({
  ...consecutive(op, comparisons, ...FLOAT_ORDERINGS),
  ...consecutive(op, arithmetic, "abs", "neg", "ceil", "floor", "trunc", "nearest", "sqrt"),
  ...consecutive(op, arithmetic + 7, "add", "sub", "mul", "div", "min", "max", "copysign"),
  ...consecutive(op, conversions, "convert_i32_s", "convert_i32_u", "convert_i64_s", "convert_i64_u", "convert_float"),
  reinterpret: op(0xbe + wide),
  load: load(0x2a + wide),
  store: store(0x38 + wide),
  const: (bits: bigint): Code => [0x43 + wide, littleEndian(bits, wide ? 8 : 4)],
});

export const littleEndian = (bits: bigint, bytes: number): number[] =>
  Array.from({ length: bytes }, (_, i) => Number(BigInt.asUintN(8, bits >> BigInt(8 * i))));

export const i32 = {
  ...integer(0x45, 0x67, 0),
  const: (value: number | bigint): Code => [0x41, signed(BigInt.asIntN(32, BigInt(value)))],
  wrap: op(0xa7),
  load8: load(0x2d),
  load16: load(0x2f),
  store8: store(0x3a),
  store16: store(0x3b),
  cas16: atomic(0x4b, 1),
};

export const i64 = {
  ...integer(0x50, 0x79, 1),
  const: (value: number | bigint): Code => [0x42, signed(BigInt.asIntN(64, BigInt(value)))],
  extend_s: op(0xac),
  extend_u: op(0xad),
};

export const f32 = float(0x5b, 0x8b, 0xb2, 0);
export const f64 = float(0x61, 0x99, 0xb7, 1);

export const fence: Code = [0xfe, 0x03, 0];
export const memoryCopy = op(0xfc, 10, 0, 0);
export const memoryFill = op(0xfc, 11, 0);
