// In an `asm` with operands nvcc lets `%laneid` through, while Clang wants `%%laneid`.
import { applyEdits, type Edit } from "./edits.ts";
import { tokenize } from "./lexer.ts";

const ASM = /\b(?:asm|__asm|__asm__)\b/;

export function escapeRegisterNames(source: string): string {
  if (!ASM.test(source)) return source;
  const edits: Edit[] = [];
  /** The edits to the template that is being read. */
  let pending: Edit[] | undefined;
  for (const { text, start, end } of tokenize(source)) {
    if (text.endsWith('"')) pending?.push({ start, end, text: text.replace(/%%|%(?=[A-Za-z_])/g, "%%") });
    else if (ASM.test(text)) pending = [];
    else if (text === ";" || text.startsWith(":")) {
      if (text !== ";") edits.push(...(pending ?? []));
      pending = undefined;
    }
  }
  return applyEdits(source, edits);
}
