// Enough of C++'s lexical rules to tell code from comments and literals. Punctuation comes a character at a time.

export interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** If it is part of a preprocessor directive, where that starts. */
  readonly directive?: number;
}

const SPACE = /[ \t\f\v]+|\\[ \t]*\n|\/\/(?:\\[ \t]*\n|[^\n])*|\/\*[\s\S]*?(?:\*\/|$)/;
const RAW_STRING = /(?:u8|[uUL])?R"(?<delimiter>[^\s()\\]{0,16})\([\s\S]*?\)\k<delimiter>"/;
const QUOTED = /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'/;
const NUMBER = /\.?\d(?:[eEpP][+-]|'\w|[\w.])*/;
const OTHER = /[A-Za-z_$][\w$]*|::|[\s\S]/;
const TOKEN = new RegExp(
  [`(${SPACE.source})`, ...[RAW_STRING, QUOTED, NUMBER, OTHER].map(({ source }) => source)].join("|"),
  "g",
);

export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let directive: number | undefined;
  let atLineStart = true;
  for (const { 0: text, 1: space, index: start } of source.matchAll(TOKEN)) {
    if (space !== undefined) continue;
    if (text === "\n") {
      [directive, atLineStart] = [undefined, true];
      continue;
    }
    if (atLineStart && text === "#") directive = start;
    atLineStart = false;
    tokens.push({ text, start, end: start + text.length, directive });
  }
  return tokens;
}

export const isIdentifier = (text: string): boolean => /^[A-Za-z_$][\w$]*$/.test(text);
