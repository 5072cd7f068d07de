// The text of an `asm` statement, as Clang leaves it: operands are `$0`, and `%%` has become `%`.
import { Tokens } from "../../base/tokens.ts";
import { Unsupported } from "../lexer.ts";

export type Operand =
  /** A register, a label or a special register. */
  | { readonly kind: "name"; readonly name: string; readonly isNegated?: boolean }
  | { readonly kind: "integer"; readonly value: bigint }
  | { readonly kind: "decimal"; readonly value: number }
  /** A float given by its bits, as `0f3F800000`. */
  | { readonly kind: "bits"; readonly type: "f32" | "f64"; readonly value: bigint }
  | { readonly kind: "address"; readonly terms: readonly Operand[] }
  /** `{a, b}`, or the two results `a|b`. */
  | { readonly kind: "list"; readonly items: readonly Operand[] };

export interface Instruction {
  readonly kind: "instruction";
  readonly guard: Operand | undefined;
  /** With its modifiers, as `ld.global.f32`. */
  readonly opcode: string;
  readonly operands: readonly Operand[];
}

export type Statement =
  | Instruction
  | { readonly kind: "label"; readonly name: string }
  | { readonly kind: "registers"; readonly type: string; readonly names: readonly string[] }
  | { readonly kind: "scope"; readonly body: readonly Statement[] };

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
/** LLVM's escapes: a number that is unique to the statement, an operand with a modifier, and a dollar sign. */
const ESCAPE = /\$\{:uid\}|\$\{(\d+)(?::\w+)?\}|\$\$/g;
const TOKEN = /"[^"]*"|\d*\.\d+(?:e[+-]?\d+)?\b|\d+\.?e[+-]?\d+|\.\w+|[\w%$]+(?:(?:\.|::)\w*)*|\S/gi;
const MOST_REGISTERS = 4096;

function tokenize(text: string): string[] {
  const plain = text.replace(COMMENT, " ").replace(ESCAPE, (_, operand?: string) => (operand ? `$${operand}` : "_"));
  return plain.match(TOKEN) ?? [];
}

function parseNumber(token: string): Operand | undefined {
  if (/^0(f[\da-f]{8}|d[\da-f]{16})$/i.test(token))
    return { kind: "bits", type: token.length > 10 ? "f64" : "f32", value: BigInt(`0x${token.slice(2)}`) };
  if (/^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)u?$/i.test(token))
    return { kind: "integer", value: BigInt(token.replace(/u$/i, "").replace(/^0(?=\d)/, "0o")) };
  return /^[\d.]/.test(token) && Number.isFinite(Number(token)) ? { kind: "decimal", value: Number(token) } : undefined;
}

function parseTerm(tokens: Tokens): Operand {
  if (tokens.accept("-")) {
    const term = parseTerm(tokens);
    if (term.kind === "integer") return { kind: "integer", value: -term.value };
    if (term.kind === "decimal") return { kind: "decimal", value: -term.value };
    throw tokens.unexpected("a number after the minus sign");
  }
  const isNegated = tokens.accept("!");
  const number = parseNumber(tokens.peek());
  if (!number && !/^[a-z_%$]/i.test(tokens.peek())) throw tokens.unexpected("an operand");
  const name = tokens.next();
  return number ?? { kind: "name", name, isNegated };
}

function parseOperand(tokens: Tokens): Operand {
  if (tokens.peek() === "{") return { kind: "list", items: tokens.list("{", "}", () => parseTerm(tokens)) };
  if (tokens.accept("[")) {
    const terms = [parseTerm(tokens)];
    while (tokens.accept("+") || tokens.peek() === "-") terms.push(parseTerm(tokens));
    tokens.expect("]");
    return { kind: "address", terms };
  }
  const first = parseTerm(tokens);
  return tokens.accept("|") ? { kind: "list", items: [first, parseTerm(tokens)] } : first;
}

/** A name, or `r<3>` for r0, r1 and r2. */
function parseRegisterNames(tokens: Tokens): string[] {
  const name = tokens.next();
  if (!tokens.accept("<")) return [name];
  const count = tokens.number();
  tokens.expect(">");
  if (count > MOST_REGISTERS) throw new Unsupported(`inline PTX that declares more than ${MOST_REGISTERS} registers`);
  return Array.from({ length: count }, (_, i) => `${name}${i}`);
}

function untilSemicolon<T>(tokens: Tokens, item: () => T): T[] {
  const items: T[] = [];
  if (tokens.peek() !== ";") {
    do items.push(item());
    while (tokens.accept(","));
  }
  tokens.expect(";");
  return items;
}

function parseStatement(tokens: Tokens): Statement[] {
  if (tokens.accept(";")) return [];
  if (tokens.accept("{")) {
    const body: Statement[] = [];
    while (!tokens.accept("}")) body.push(...parseStatement(tokens));
    return [{ kind: "scope", body }];
  }
  if (tokens.accept(".pragma")) return untilSemicolon(tokens, () => tokens.next()).flatMap(() => []);
  if (tokens.accept(".reg")) {
    const type = tokens.next().slice(1);
    return [{ kind: "registers", type, names: untilSemicolon(tokens, () => parseRegisterNames(tokens)).flat() }];
  }
  if (tokens.peek().startsWith(".")) throw new Unsupported(`the inline PTX directive \`${tokens.peek()}\``);
  const guard = tokens.accept("@") ? parseTerm(tokens) : undefined;
  let opcode = tokens.next();
  if (tokens.accept(":")) return [{ kind: "label", name: opcode }];
  while (/^\.[a-z]/i.test(tokens.peek())) opcode += tokens.next();
  try {
    return [{ kind: "instruction", guard, opcode, operands: untilSemicolon(tokens, () => parseOperand(tokens)) }];
  } catch (error) {
    throw error instanceof Unsupported
      ? new Unsupported(`the inline PTX instruction \`${opcode}\` with these operands`)
      : error;
  }
}

export function parsePtx(text: string): Statement[] {
  const tokens = new Tokens(tokenize(text), (message) => new Unsupported(`this inline PTX (${message})`));
  const statements: Statement[] = [];
  while (!tokens.done) statements.push(...parseStatement(tokens));
  return statements;
}
