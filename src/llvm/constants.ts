import { times } from "../base/numbers.ts";
import type { Tokens } from "../base/tokens.ts";
import { float } from "../ir/ir.ts";
import { skipGroup, symbolName, Unsupported, unquote } from "./lexer.ts";
import { type LlvmType, memberOf, sizeOf, type TypeTable } from "./types.ts";

export type LlvmConstant =
  | { readonly kind: "undefined" | "zero" }
  /** The bits of a number, plus the address of `symbol` if there is one. */
  | { readonly kind: "scalar"; readonly bits: bigint; readonly symbol?: string }
  | { readonly kind: "members"; readonly members: readonly LlvmConstant[] }
  | { readonly kind: "bytes"; readonly text: string };

type Scalar = LlvmConstant & { kind: "scalar" };

/** Skips the flags of a `getelementptr`. */
export function skipAddressFlags(tokens: Tokens): void {
  while (["inbounds", "nuw", "nusw", "inrange"].includes(tokens.peek()))
    if (tokens.next() === "inrange") skipGroup(tokens);
}

function floatBits(token: string, type: "f32" | "f64"): bigint {
  if (!token.startsWith("0x")) return float(type, Number(token)).bits;
  // Either type is written as a double's bits.
  const bits = BigInt(token);
  if (type === "f64") return bits;
  const isNanOrInfinite = ((bits >> 52n) & 0x7ffn) === 0x7ffn;
  if (isNanOrInfinite) return ((bits >> 63n) << 31n) | 0x7f800000n | ((bits >> 29n) & 0x7fffffn);
  return float(type, new Float64Array(BigUint64Array.of(bits).buffer)[0] ?? 0).bits;
}

function typedScalar(tokens: Tokens, types: TypeTable): Scalar {
  const value = parseConstant(tokens, types, types.parse(tokens));
  return value.kind === "scalar" ? value : { kind: "scalar", bits: 0n };
}

function addressExpression(tokens: Tokens, types: TypeTable): Scalar {
  skipAddressFlags(tokens);
  tokens.expect("(");
  let type: LlvmType = { kind: "array", count: 0, element: types.parse(tokens) };
  tokens.expect(",");
  const base = typedScalar(tokens, types);
  let { bits } = base;
  while (tokens.accept(",")) {
    const member = memberOf(type, Number(typedScalar(tokens, types).bits));
    [type, bits] = [member.type, bits + BigInt(member.offset)];
  }
  tokens.expect(")");
  return { ...base, bits };
}

function arithmeticExpression(op: string, tokens: Tokens, types: TypeTable): Scalar {
  while (tokens.peek() !== "(") tokens.next();
  const [left, right] = tokens.list("(", ")", () => typedScalar(tokens, types));
  if (left && right && op === "sub" && (!right.symbol || right.symbol === left.symbol)) {
    return { kind: "scalar", bits: left.bits - right.bits, symbol: right.symbol ? undefined : left.symbol };
  }
  if (left && right && op === "add" && !(left.symbol && right.symbol)) {
    return { kind: "scalar", bits: left.bits + right.bits, symbol: left.symbol ?? right.symbol };
  }
  throw new Unsupported("constant arithmetic on the addresses of two variables");
}

export function parseConstant(tokens: Tokens, types: TypeTable, type: LlvmType): LlvmConstant {
  const member = () => parseConstant(tokens, types, types.parse(tokens));
  const members = (open: string, close: string): LlvmConstant => ({
    kind: "members",
    members: tokens.list(open, close, member),
  });
  if (tokens.peek() === "[") return members("[", "]");
  if (tokens.peek() === "{") return members("{", "}");
  if (tokens.peek() === "<" && tokens.peek(1) !== "{") return members("<", ">");
  const token = tokens.next();
  switch (token) {
    case "<": {
      const packed = members("{", "}");
      tokens.expect(">");
      return packed;
    }
    case "undef":
    case "poison":
      return { kind: "undefined" };
    case "zeroinitializer":
    case "null":
    case "false":
      return { kind: "zero" };
    case "true":
      return { kind: "scalar", bits: 1n };
    case "splat": {
      const [element = { kind: "zero" } as const] = tokens.list("(", ")", member);
      return { kind: "members", members: times(type.kind === "vector" ? type.count : 1, () => element) };
    }
    case "getelementptr":
      return addressExpression(tokens, types);
    case "add":
    case "sub":
      return arithmeticExpression(token, tokens, types);
    case "addrspacecast":
    case "bitcast":
    case "inttoptr":
    case "ptrtoint":
    case "ptrtoaddr":
    case "trunc": {
      tokens.expect("(");
      const value = typedScalar(tokens, types);
      tokens.expect("to");
      types.parse(tokens);
      tokens.expect(")");
      return value;
    }
  }
  if (token.startsWith("@")) return { kind: "scalar", bits: 0n, symbol: symbolName(token) };
  if (token.startsWith('c"')) return { kind: "bytes", text: unquote(token) };
  if (type.kind === "f32" || type.kind === "f64") return { kind: "scalar", bits: floatBits(token, type.kind) };
  if (type.kind === "int" && /^-?\d+$/.test(token)) return { kind: "scalar", bits: BigInt(token) };
  throw new Unsupported(
    type.kind === "foreign" ? `device code that uses the type ${type.name}` : `the constant ${token}`,
  );
}

/** Calls `visit` with every scalar that is neither zero nor undefined, its size, and its offset in bytes. */
export function forEachScalar(
  value: LlvmConstant,
  type: LlvmType,
  visit: (scalar: Scalar, size: number, offset: number) => void,
  offset = 0,
): void {
  if (value.kind === "scalar") visit(value, sizeOf(type), offset);
  if (value.kind === "bytes") {
    for (let i = 0; i < value.text.length; i++)
      visit({ kind: "scalar", bits: BigInt(value.text.charCodeAt(i)) }, 1, offset + i);
  }
  if (value.kind !== "members") return;
  for (const [i, inner] of value.members.entries()) {
    const member = memberOf(type, i);
    forEachScalar(inner, member.type, visit, offset + member.offset);
  }
}
