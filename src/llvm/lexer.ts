import { encodeText, toByteString } from "../base/bytes.ts";
import { Tokens } from "../base/tokens.ts";
import { withoutFileHash } from "../ir/link.ts";

// A string or a quoted name, a number with an exponent, a word or name, or one other character.
const TOKEN = /[%@!$c]?"[^"]*"|-?\d+\.\d+e[+-]\d+|[%@!#$]?[\w.$-]+|;.*|\S/g;

/** Something in Clang's output that curun has no translation for. The message completes "curun can't run …". */
export class Unsupported extends Error {}

export function tokenize(line: string): string[] {
  const tokens: string[] = line.match(TOKEN) ?? [];
  if (tokens.at(-1)?.startsWith(";")) tokens.pop();
  return tokens;
}

export const cursor = (tokens: readonly string[]): Tokens =>
  new Tokens(tokens, (message) => new Unsupported(`this construct (${message})`));

/** The bytes of a string token, one character each. */
export function unquote(token: string): string {
  const inner = toByteString(encodeText(token.slice(token.indexOf('"') + 1, -1)));
  return inner.replace(/\\(\\|[0-9A-F]{2})/g, (_, code: string) =>
    code === "\\" ? code : String.fromCharCode(Number.parseInt(code, 16)),
  );
}

/** The name in `@name` or `@"name"`. */
export const symbolName = (token: string): string =>
  withoutFileHash(token.endsWith('"') ? unquote(token) : token.slice(1));

/** Skips a parenthesised group, if one comes next. */
export function skipGroup(tokens: Tokens): void {
  if (!tokens.accept("(")) return;
  while (!tokens.accept(")")) {
    if (tokens.peek() === "(") skipGroup(tokens);
    else tokens.next();
  }
}
