// LLVM's types, their layout, and the scalars that each flattens to.
import { getOrAdd } from "../base/collections.ts";
import { at } from "../base/errors.ts";
import { roundUp, sum, times } from "../base/numbers.ts";
import type { Tokens } from "../base/tokens.ts";
import { POINTER_BYTES, type Type } from "../ir/ir.ts";
import { cursor, skipGroup, Unsupported } from "./lexer.ts";

export type LlvmType =
  | { readonly kind: "int"; readonly bits: number }
  | { readonly kind: "f32" | "f64" | "ptr" | "void" }
  | { readonly kind: "array" | "vector"; readonly count: number; readonly element: LlvmType }
  | { readonly kind: "struct"; readonly fields: readonly LlvmType[]; readonly packed: boolean }
  | { readonly kind: "foreign"; readonly name: string };

/** One IR value of a flattened type: `bits` of it, at `offset` bytes. */
export interface Leaf {
  readonly type: Type;
  readonly bits: number;
  readonly offset: number;
}

const SIMPLE: Readonly<Record<string, LlvmType>> = {
  float: { kind: "f32" },
  double: { kind: "f64" },
  ptr: { kind: "ptr" },
  void: { kind: "void" },
  metadata: { kind: "void" },
  half: { kind: "foreign", name: "_Float16" },
  bfloat: { kind: "foreign", name: "__bf16" },
  fp128: { kind: "foreign", name: "long double" },
};

const INTEGER = /^i\d+$/;

export const startsType = (token: string): boolean =>
  Object.hasOwn(SIMPLE, token) || INTEGER.test(token) || /^[%[{<]/.test(token);

export class TypeTable {
  private readonly definitions = new Map<string, readonly string[]>();
  private readonly named = new Map<string, LlvmType>();

  define(name: string, tokens: readonly string[]): void {
    this.definitions.set(name, tokens);
  }

  parse(tokens: Tokens): LlvmType {
    const struct = (packed: boolean): LlvmType => ({
      kind: "struct",
      packed,
      fields: tokens.list("{", "}", () => this.parse(tokens)),
    });
    if (tokens.peek() === "{") return struct(false);
    const token = tokens.next();
    if (token === "<" && tokens.peek() === "{") {
      const type = struct(true);
      tokens.expect(">");
      return type;
    }
    if (token === "[" || token === "<") {
      const count = tokens.number();
      tokens.expect("x");
      const element = this.parse(tokens);
      tokens.next();
      return { kind: token === "[" ? "array" : "vector", count, element };
    }
    if (INTEGER.test(token)) return { kind: "int", bits: Number(token.slice(1)) };
    if (token === "opaque") return { kind: "struct", fields: [], packed: false };
    const definition = this.definitions.get(token);
    if (definition) return getOrAdd(this.named, token, () => this.parse(cursor(definition)));
    if (token === "ptr" && tokens.accept("addrspace")) skipGroup(tokens);
    return SIMPLE[token] ?? { kind: "foreign", name: token };
  }
}

const powerOfTwoFor = (bytes: number) => 2 ** Math.ceil(Math.log2(Math.max(1, bytes)));
const foreign = (name: string) => new Unsupported(`device code that uses the type ${name}`);

export function alignOf(type: LlvmType): number {
  if (type.kind === "array") return alignOf(type.element);
  if (type.kind === "struct") return type.packed ? 1 : Math.max(1, ...type.fields.map(alignOf));
  return sizeOf(type);
}

const structLayouts = new WeakMap<LlvmType, { offsets: number[]; size: number }>();

function layoutOf(struct: LlvmType & { kind: "struct" }): { offsets: number[]; size: number } {
  let layout = structLayouts.get(struct);
  if (layout) return layout;
  let end = 0;
  const offsets = struct.fields.map((field) => {
    const offset = struct.packed ? end : roundUp(end, alignOf(field));
    end = offset + sizeOf(field);
    return offset;
  });
  layout = { offsets, size: roundUp(end, alignOf(struct)) };
  structLayouts.set(struct, layout);
  return layout;
}

export function sizeOf(type: LlvmType): number {
  switch (type.kind) {
    case "void":
      return 0;
    case "int":
      return powerOfTwoFor(type.bits / 8);
    case "f32":
      return 4;
    case "f64":
      return 8;
    case "ptr":
      return POINTER_BYTES;
    case "array":
      return type.count * sizeOf(type.element);
    case "vector":
      return powerOfTwoFor(type.count * sizeOf(type.element));
    case "struct":
      return layoutOf(type).size;
    case "foreign":
      // Such members may sit unused in a struct that device code touches.
      if (type.name === "long double") return 16;
      if (type.name === "_Float16" || type.name === "__bf16") return 2;
      throw foreign(type.name);
  }
}

export function memberOf(type: LlvmType, index: number): { type: LlvmType; offset: number } {
  if (type.kind === "struct") return { type: at(type.fields, index), offset: at(layoutOf(type).offsets, index) };
  if (type.kind !== "array" && type.kind !== "vector") throw new Unsupported("an index into a scalar");
  return { type: type.element, offset: index * sizeOf(type.element) };
}

export const containerOf = (bits: number): Type => (bits === 1 ? "i1" : bits <= 32 ? "i32" : "i64");

export function leavesOf(type: LlvmType, offset = 0): Leaf[] {
  switch (type.kind) {
    case "void":
      return [];
    case "foreign":
      throw foreign(type.name);
    case "int":
      if (type.bits > 128) throw foreign(`_BitInt(${type.bits})`);
      if (type.bits <= 64) return [{ type: containerOf(type.bits), bits: type.bits, offset }];
      return [
        { type: "i64", bits: 64, offset },
        { type: "i64", bits: type.bits - 64, offset: offset + 8 },
      ];
    case "f32":
    case "f64":
    case "ptr":
      return [{ type: type.kind, bits: 8 * sizeOf(type), offset }];
    default:
      return times(type.kind === "struct" ? type.fields.length : type.count, (i) => memberOf(type, i)).flatMap(
        (member) => leavesOf(member.type, offset + member.offset),
      );
  }
}

/** Which of an aggregate's leaves the member at a path of indices covers. */
export function leafRange(
  aggregate: LlvmType,
  path: readonly number[],
): { type: LlvmType; start: number; end: number } {
  let [type, start] = [aggregate, 0];
  for (const index of path) {
    start += sum(times(index, (i) => leavesOf(memberOf(type, i).type).length));
    type = memberOf(type, index).type;
  }
  return { type, start, end: start + leavesOf(type).length };
}

export const elementOf = (type: LlvmType): LlvmType => (type.kind === "vector" ? type.element : type);
