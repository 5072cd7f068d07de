// Declarations of variables that nvcc takes and Clang doesn't.
import { type Edit, insertAt, replace } from "../edits.ts";
import { isIdentifier } from "../lexer.ts";
import type { Repair, SourceFile } from "./site.ts";

/** Steps over the `[...]` after a name. */
function dimensions(file: SourceFile, name: number): { rank: number; next: number } {
  let [rank, next] = [0, name + 1];
  for (; file.text(next) === "["; rank++) next = file.after(next);
  return { rank, next };
}

/** The ranges of the items in a braced list. */
function itemsOf(file: SourceFile, open: number): [from: number, to: number][] {
  const items: [number, number][] = [];
  const close = file.after(open) - 1;
  for (let [from, i] = [open + 1, open + 1]; from < close; ) {
    if (i >= close || file.text(i) === ",") {
      items.push([from, i]);
      from = ++i;
    } else i = /^[([{]$/.test(file.text(i)) ? file.after(i) : i + 1;
  }
  return items;
}

const ZEROS = /^[\s{},]*(?:0[.0fFuUlL]*[\s{},]*)*$/;

/** The expressions that give a zeroed array the values of an initialiser; nothing if it leaves out inner braces. */
function assignments(file: SourceFile, target: string, rank: number, from: number, to: number): string[] | undefined {
  const value = file.slice(from, to);
  if (ZEROS.test(value)) return [];
  if (rank === 0) return [`${target} = ${value}`];
  if (rank === 1 && value.startsWith('"')) return [`__builtin_memcpy(${target}, ${value}, sizeof ${value})`];
  if (file.text(from) !== "{") return undefined;
  const parts = itemsOf(file, from).map((range, i) => assignments(file, `${target}[${i}]`, rank - 1, ...range));
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

const initializedVariableLengthArray: Repair = {
  pattern: /^variable-sized object may not be initialized/,
  // `int a[n] = {1}` becomes `int a[n], *unused = (zero a, a[0] = 1, nullptr)`, which fits wherever a declarator does.
  mend({ file, at }) {
    let name = file.find(["["], at, -1);
    name = file.text(at + 1) === "[" ? at : name - 1;
    while (file.text(name) === "]") name = file.find(["["], name, -1) - 1;
    const { rank, next } = dimensions(file, name);
    const array = file.text(name);
    const from = file.text(next) === "=" ? next + 1 : next;
    const to = file.text(from) === "{" ? file.after(from) : from + 1;
    const values = isIdentifier(array) && rank > 0 ? assignments(file, array, rank, from, to) : undefined;
    if (!values) return undefined;
    // An element with a constructor has been constructed already.
    const bytes = `__is_trivially_constructible(__typeof__(${array}${"[0]".repeat(rank)})) ? sizeof ${array} : 0`;
    const steps = [`__builtin_memset((void *)${array}, 0, ${bytes})`, ...values, "nullptr"];
    const text = `, *__initialize_${array} = (${steps.join(", ")})`;
    return { edits: [{ start: file.token(next).start, end: file.token(to - 1).end, text }] };
  },
};

const sharedWithConstructor: Repair = {
  pattern: /^initialization is not supported for __shared__ variables|^no matching constructor for initialization/,
  // nvcc never runs the constructor. The declaration becomes a typedef, and each variable a reference to bare bytes.
  mend({ file, at }) {
    const qualifier = file.specifier("__shared__", at);
    if (qualifier < 0 || file.text(at - 1) === ",") return undefined;
    const others = ["static", "__device__"].map((word) => file.specifier(word, at)).filter((found) => found >= 0);
    const edits: Edit[] = [replace(file.token(qualifier), "typedef"), ...others.map((i) => replace(file.token(i), ""))];
    let variables = "";
    for (let name = at; isIdentifier(file.text(name)); ) {
      const [variable, { next }] = [file.text(name), dimensions(file, name)];
      const [type, bytes] = [`__type_of_${variable}`, `${variable}__bytes`];
      edits.push(replace(file.token(name), type));
      variables += ` alignas(${type}) __shared__ char ${bytes}[sizeof(${type})]; auto &${variable} = *(${type} *)${bytes};`;
      if (file.text(next) === ";") return { edits: [...edits, insertAt(file.token(next).end, variables)] };
      if (file.text(next) !== ",") break;
      name = next + 1;
    }
    return undefined;
  },
};

/** A declaration of one number or pointer that may be assigned to. */
const ONE_SCALAR = /^(?:(?:(?:unsigned|char|short|int|long|float|double|bool|\w+_t)\s+)+|[\w\s:]+\*\s*)\w+\s*=[^,]*$/;

export const VARIABLE_REPAIRS: readonly Repair[] = [
  initializedVariableLengthArray,
  sharedWithConstructor,
  {
    // The launch gives the size, whatever the declaration says.
    pattern: /^__shared__ variable '(\w+)' cannot be 'extern'/,
    mend({ file, at, captured: [name = ""] }) {
      const open = file.find([name], at) + 1;
      if (file.text(open) !== "[") return undefined;
      return { edits: [replace({ start: file.token(open).start, end: file.token(file.after(open) - 1).end }, "[]")] };
    },
  },
  {
    pattern: /^__constant__, __device__, and __managed__ are not allowed on non-static local variables/,
    mend({ file, at }) {
      const isParameter = file.text(file.find(["(", ";", "{", "}"], at, -1)) === "(";
      const qualifier = file.find(["__constant__", "__device__", "__managed__"], at, -1);
      if (isParameter) return qualifier < 0 ? undefined : { edits: [replace(file.token(qualifier), "")] };
      return file.specifier("static", at) < 0 ? { edits: [file.addSpecifier("static", at)] } : undefined;
    },
  },
  {
    // A jump may pass `int x; x = 1;`, though not `int x = 1;`.
    pattern: /^cannot jump from (this goto|switch) statement/,
    mend({ related, captured: [jump] }) {
      if (!related) return undefined;
      const { file, at } = related;
      const declaration = file.slice(file.declarationStart(at), file.find([";"], at)).replace(/\(.*\)/s, "()");
      if (!ONE_SCALAR.test(declaration) || file.text(at + 1) !== "=") return undefined;
      return {
        edits: [],
        relatedEdits: [insertAt(file.token(at).end, `; ${file.text(at)}`)],
        refused:
          jump === "switch"
            ? undefined
            : "a goto past an initialised variable, except on Windows; declare the variable earlier",
      };
    },
  },
];
