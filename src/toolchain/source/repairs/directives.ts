import { decodeText, encodeText, fromByteString, toByteString } from "../../../base/bytes.ts";
import { type Edit, replace } from "../edits.ts";
import type { Repair, SourceFile } from "./site.ts";

/** Blanks the directive that a position is in. */
function removeDirective(file: SourceFile, inside: number): Edit {
  const { directive = 0 } = file.token(inside);
  let last = inside;
  while (file.token(last + 1).directive === directive) last++;
  return replace({ start: directive, end: file.token(last).end }, "");
}

/** The spans of the names in a file's `#include` lines. */
function includedNames(file: SourceFile): { start: number; end: number }[] {
  return file.tokens.flatMap(({ text, start, directive }, i) => {
    if (text !== "#" || start !== directive || file.text(i + 1) !== "include") return [];
    const open = file.token(i + 2).start;
    const name = /^(?:"[^"\n]+|<[^>\n]+)/.exec(file.source.slice(open, open + 1024))?.[0];
    return name ? [{ start: open + 1, end: open + name.length }] : [];
  });
}

export const DIRECTIVE_REPAIRS: readonly Repair[] = [
  {
    // A missing header stops Clang at once, so all of a file's are mended in one round.
    pattern: /^'(.*)' file not found/,
    mend({ file, captured: [missing = ""], findHeader }) {
      const found = findHeader(missing);
      if (found === undefined || found === missing) return undefined;
      const edits = includedNames(file).flatMap((span) => {
        const written = decodeText(fromByteString(file.source.slice(span.start, span.end)));
        const name = findHeader(written) ?? written;
        return name === written ? [] : [{ ...span, text: toByteString(encodeText(name)) }];
      });
      const fault = missing.includes("\\") ? "backslashes" : "the wrong letter case";
      return { edits, refused: `${fault} in an #include, except on Windows; write ${found}` };
    },
  },
  {
    pattern: /^expected a for, while, or do-while loop to follow '#pragma (\w+)'/,
    mend({ file, at, captured: [pragma = ""] }) {
      const found = file.find([pragma], at, -1);
      return file.text(found - 1) === "pragma" ? { edits: [removeDirective(file, found)] } : undefined;
    },
  },
  {
    // nvcc only warns of a hint that it can't use.
    pattern: /^(?:duplicate|incompatible) directives|^invalid value/,
    mend({ file, at }) {
      const pragma = file.find(["pragma"], at, -1);
      const isHint =
        file.text(pragma + 1).endsWith("unroll") && file.token(pragma).directive === file.token(at).directive;
      return isHint ? { edits: [removeDirective(file, at)] } : undefined;
    },
  },
];
