// C++ that GCC or Visual C++, under nvcc, lets pass.
import { insertAt, replace } from "../edits.ts";
import type { Repair } from "./site.ts";

const missingKeyword = (pattern: RegExp, keyword: string): Repair => ({
  pattern,
  mend: ({ file, at }) => ({
    edits: [insertAt(file.token(at).start, `${keyword} `)],
    refused: `this dependent name, except on Windows; write \`${keyword}\` before it`,
  }),
});

export const DIALECT_REPAIRS: readonly Repair[] = [
  missingKeyword(/^missing 'typename' prior to dependent type/, "typename"),
  missingKeyword(
    /^template argument for template type parameter must be a type; did you forget 'typename'/,
    "typename",
  ),
  missingKeyword(/^use 'template' keyword to treat/, "template"),
  {
    pattern: /^'main' must return 'int'/,
    mend({ file, at }) {
      const type = file.find(["void", "main"], at);
      if (file.text(type) !== "void") return undefined;
      return { edits: [replace(file.token(type), "int")], refused: "`void main`, except on Windows; write `int main`" };
    },
  },
  {
    pattern: /^a type specifier is required for all declarations/,
    mend: ({ file, at }) =>
      file.text(at) === "main" ? { edits: [insertAt(file.token(at).start, "int ")] } : undefined,
  },
  {
    // `kernel<<<{2, 2}, {16, 16}>>>`
    pattern: /^expected expression/,
    mend({ file, at }) {
      const statement = file.slice(file.find([";"], at, -1) + 1, at);
      const inLaunch = statement.lastIndexOf("<<<") > statement.lastIndexOf(">>>");
      return inLaunch && file.text(at) === "{" ? { edits: [insertAt(file.token(at).start, "dim3")] } : undefined;
    },
  },
  {
    pattern: /^extra qualification on member/,
    mend({ file, at }) {
      if (file.text(at - 1) !== "::") return undefined;
      return { edits: [replace(file.token(at - 2), ""), replace(file.token(at - 1), "")] };
    },
  },
  {
    pattern: /^ordered comparison between pointer and zero \('.*\*' and/,
    mend({ file, at }) {
      const zero = file.text(at + 1) === "=" ? at + 2 : at + 1;
      return /^(?:0|NULL)$/.test(file.text(zero)) ? { edits: [replace(file.token(zero), "(void *)0")] } : undefined;
    },
  },
  {
    // The prelude can offer it only as a typedef, which takes no `unsigned`.
    pattern: /^expected '[;)]'/,
    mend({ file, at }) {
      if (file.text(at - 2) !== "unsigned" || file.text(at - 1) !== "__int64") return undefined;
      return {
        edits: [replace(file.token(at - 1), "long long")],
        refused: "`__int64`; only Windows has it, so use long long",
      };
    },
  },
  {
    // GCC counts in bytes.
    pattern: /^arithmetic on (?:a pointer|pointers) to void/,
    mend({ file, at, diagnostic }) {
      const { start } = file.token(at);
      const changesOperand = /^(?:[+-]=|\+\+|--)/.test(file.source.slice(start, start + 2));
      const cast = changesOperand ? "((char *&)(" : "((char *)(";
      const edits = diagnostic.ranges.flatMap(([line, column, endLine, endColumn]) => [
        insertAt(file.offsetOf(line, column), cast),
        insertAt(file.offsetOf(endLine, endColumn), "))"),
      ]);
      return /^[+-]$/.test(file.text(at)) ? { edits } : undefined;
    },
  },
];
