import type { Diagnostic } from "../../parse-diagnostics.ts";
import { type Edit, insertAt } from "../edits.ts";
import { type Token, tokenize } from "../lexer.ts";

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };
const NO_TOKEN: Token = { text: "", start: 0, end: 0 };

/** A user's file, as tokens. Positions are indices of tokens. */
export class SourceFile {
  readonly tokens: readonly Token[];

  constructor(
    readonly path: string,
    readonly source: string,
  ) {
    this.tokens = tokenize(source);
  }

  token(index: number): Token {
    return this.tokens[index] ?? NO_TOKEN;
  }

  text(index: number): string {
    return this.token(index).text;
  }

  /** The source from one token up to, but not including, another. */
  slice(from: number, to: number): string {
    return from < to ? this.source.slice(this.token(from).start, this.token(to - 1).end) : "";
  }

  offsetOf(line: number, column: number): number {
    let start = 0;
    for (let i = 1; i < line; i++) start = this.source.indexOf("\n", start) + 1;
    return start + column - 1;
  }

  /** The first position from `from`, in either direction, that holds one of the texts; -1 if there is none. */
  find(texts: readonly string[], from: number, step: 1 | -1 = 1): number {
    for (let i = from; this.text(i); i += step) if (texts.includes(this.text(i))) return i;
    return -1;
  }

  /** The position after the bracket that closes this one. */
  after(open: number): number {
    const [opener, closer] = [this.text(open), CLOSERS[this.text(open)]];
    let [i, depth] = [open + 1, 1];
    for (; depth > 0 && this.text(i); i++) depth += Number(this.text(i) === opener) - Number(this.text(i) === closer);
    return i;
  }

  /** Where the declaration around a position starts, after any `template <...>` and `extern "C"`. */
  declarationStart(inside: number): number {
    const endsPrevious = (i: number) => /^[;{}:]?$/.test(this.text(i)) || this.token(i).directive !== undefined;
    let start = inside;
    while (!endsPrevious(start - 1)) start--;
    while (this.text(start) === "template" && this.text(start + 1) === "<") start = this.after(start + 1);
    if (this.text(start) === "extern" && this.text(start + 1).startsWith('"')) start += 2;
    while (this.text(start) === "[") start = this.after(start);
    return start;
  }

  /** The position of a word between the start of a declaration and its name; -1 if it isn't there. */
  specifier(word: string, name: number): number {
    const found = this.find([word], name, -1);
    return found >= this.declarationStart(name) ? found : -1;
  }

  addSpecifier(words: string, name: number): Edit {
    return insertAt(this.token(this.declarationStart(name)).start, `${words} `);
  }
}

/** The token that a diagnostic points at. */
export interface Site {
  readonly file: SourceFile;
  readonly at: number;
}

export interface Complaint extends Site {
  readonly diagnostic: Diagnostic;
  /** What the repair's pattern captured. */
  readonly captured: readonly string[];
  /** Where the first note points, if that is in a user's file. */
  readonly related?: Site;
  /** Finds a header as Windows would, and returns its true name. */
  findHeader(name: string): string | undefined;
}

export interface Change {
  readonly edits: readonly Edit[];
  /** Edits to the related site's file. */
  readonly relatedEdits?: readonly Edit[];
  /** If today's nvcc would refuse the source too: what it would refuse, and what to write instead. */
  readonly refused?: string;
}

/** A way to rewrite what Clang complains of into what nvcc takes it to mean. */
export interface Repair {
  readonly pattern: RegExp;
  /** Nothing if the source isn't of the form that it knows, and then the complaint stands. */
  mend(complaint: Complaint): Change | undefined;
}
