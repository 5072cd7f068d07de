// Two ways to depend on a 64-bit `long` that no check at run time can see, since the compiler works them out itself:
// printing a type's size, and a constant that overflows. Only their plain spellings are recognised.
import type { SourceFile } from "./repairs/site.ts";

export interface Assumption {
  /** A position in the file's tokens. */
  readonly at: number;
  readonly message: string;
}

const WIDTHS = "`long`, `size_t` and pointers have 32 bits under curun, and 64 under Linux";
const NARROW = /^(?:(?:std :: )?(?:s?size_t|ptrdiff_t|u?intptr_t)|(?:unsigned )?long(?: int)?|.* \*)$/;
const PRINTERS = /^(?:f?printf|cout|cerr)$/;
const SIZES: Readonly<Record<string, bigint>> = { char: 1n, short: 2n, int: 4n, float: 4n, double: 8n };
const LARGEST = 0xffff_ffffn;

const wordsOf = (file: SourceFile, from: number, to: number) => file.tokens.slice(from, to).map(({ text }) => text);

function printedSize(file: SourceFile, at: number): Assumption | undefined {
  if (file.text(at) !== "sizeof" || file.text(at + 1) !== "(") return undefined;
  if (!NARROW.test(wordsOf(file, at + 2, file.after(at + 1) - 1).join(" "))) return undefined;
  const statement = wordsOf(file, file.find([";", "{", "}"], at, -1) + 1, at);
  const isPrinted = statement.some((word) => PRINTERS.test(word));
  return isPrinted ? { at, message: `this size is not Linux's: ${WIDTHS}` } : undefined;
}

/** The exact value of products and left shifts of known numbers. Nothing for any other expression. */
function evaluate(words: string[], known: ReadonlyMap<string, bigint | undefined>): bigint | undefined {
  function factor(): bigint | undefined {
    const word = words.shift() ?? "";
    if (word === "sizeof") return SIZES[words.splice(0, 3).join("").slice(1, -1)];
    if (word !== "(") {
      const digits = /^(0x[\da-f]+|[1-9]\d*)[ul]*$/i.exec(word)?.[1];
      return digits ? BigInt(digits) : known.get(word);
    }
    if (words[0] === "size_t" && words[1] === ")") return words.splice(0, 2) && factor();
    const inner = shifted();
    return words.shift() === ")" ? inner : undefined;
  }
  function product(): bigint | undefined {
    const left = factor();
    if (!left || words[0] !== "*") return left;
    words.shift();
    const right = product();
    return right && left * right;
  }
  function shifted(): bigint | undefined {
    const left = product();
    if (!left || words[0] !== "<" || words[1] !== "<") return left;
    words.splice(0, 2);
    const count = product();
    return count && count < 64n ? left << count : undefined;
  }
  const value = shifted();
  return words.length === 0 ? value : undefined;
}

/** Longer expressions are not worth reading. */
const MOST_TOKENS = 64;

export function widthAssumptions(file: SourceFile): Assumption[] {
  const known = new Map<string, bigint | undefined>();
  const valueUpTo = (from: number, isEnd: (at: number) => boolean) => {
    let end = from;
    while (end - from < MOST_TOKENS && !isEnd(end)) end++;
    return evaluate(wordsOf(file, from, end), known);
  };
  return file.tokens.flatMap(({ text, directive }, at) => {
    if (text === "define" && directive !== undefined)
      known.set(
        file.text(at + 1),
        valueUpTo(at + 2, (end) => file.token(end).directive !== directive),
      );
    if (text !== "=") return printedSize(file, at) ?? [];
    const type = wordsOf(file, Math.max(0, at - 5), at - 1);
    const isConstant = type.some((word) => word === "const" || word === "constexpr");
    const value = valueUpTo(at + 1, (end) => file.text(end) === ";");
    known.set(file.text(at - 1), isConstant ? value : undefined);
    const isNarrow = /(?:^| )(?:size_t|(?<!long )long)$/.test(type.join(" "));
    return isNarrow && value && value > LARGEST ? { at: at + 1, message: `${value} doesn't fit: ${WIDTHS}` } : [];
  });
}
