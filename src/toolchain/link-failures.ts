// The linker's complaints, in the user's terms.
import { readableName } from "../base/demangle.ts";
import { formatLocation, isUserFile } from "../base/location.ts";
import { mergeDiagnostics } from "./diagnostics.ts";
import type { LinkInput } from "./link.ts";
import { symbolsOf, usesOf } from "./object-symbols.ts";
import { WORK } from "./tool.ts";
import { explainUnavailable, familyOf } from "./unavailable.ts";

const MOST_SHOWN = 10;
const KERNEL_STUB = "__device_stub__";

const isMangled = (symbol: string) => symbol.startsWith("_Z");

function titleOf(symbol: string): string {
  if (symbol === "__main_void" || symbol === "__main_argc_argv" || symbol === "__original_main") return "main";
  const table = /^_ZT[VI](.*)/.exec(symbol)?.[1];
  if (table) return `the first virtual function of ${readableName(`_Z${table}`)}`;
  const name = readableName(symbol).replace(KERNEL_STUB, "");
  const last = name.split("::").at(-1) ?? "";
  const special = new RegExp(`\\d${last.replace(/\W/g, "")}([CD])\\d`).exec(symbol)?.[1];
  return special ? `${name}::${special === "D" ? "~" : ""}${last}` : name;
}

/** Looks for a definition that was probably meant. */
function nearMiss(symbol: string, inputs: readonly LinkInput[]): string | undefined {
  for (const { name: file, bytes } of inputs) {
    const other = symbolsOf(bytes).find(({ name, isDefined }) => isDefined && titleOf(name) === titleOf(symbol));
    if (!other) continue;
    if (other.isLocal) return `${file} defines it as static, which hides it from other files`;
    if (isMangled(other.name) === isMangled(symbol)) return `${file} defines it with other parameters`;
    return `${file} defines it as ${isMangled(symbol) ? "C" : "C++"}; declare it \`extern "C"\` in the C++ and CUDA files`;
  }
  return undefined;
}

function adviceFor(symbol: string, inputs: readonly LinkInput[]): string {
  const title = titleOf(symbol);
  const family = familyOf(title);
  return (
    nearMiss(symbol, inputs) ??
    explainUnavailable("functions", title) ??
    (family && `curun doesn't have this part of ${family}`) ??
    (isMangled(symbol) && !title.startsWith("std::")
      ? "add the source file that defines it to the command"
      : "add the source file that defines it to the command; if it belongs to a system's library, curun doesn't have it")
  );
}

function undefinedSymbol(symbol: string, user: string, inputs: readonly LinkInput[]): string {
  const object = inputs.find(({ name }) => name === user)?.bytes;
  const use = object && usesOf(object, symbol).find(({ file }) => isUserFile(file));
  const place = use ? formatLocation(use) : object ? user : "curun";
  return `${place}: error: \`${titleOf(symbol)}\` is used but never defined\n  = help: ${adviceFor(symbol, inputs)}\n`;
}

function explain(complaint: string, inputs: readonly LinkInput[]): string {
  const [, user = "", missing] = /^error: (.*): undefined symbol: (.*)/.exec(complaint) ?? [];
  if (missing) return undefinedSymbol(missing, user, inputs);
  const files = [...complaint.matchAll(/^>>> defined (?:as .* )?in (.*)/gm)].map(([, file]) => file).join(" and ");
  const twice = /^error: duplicate symbol: (.*)/.exec(complaint)?.[1];
  if (twice === "main" || (twice?.startsWith("__") && titleOf(twice) === "main"))
    return `curun: error: \`main\` is defined in both ${files}; build them one at a time\n`;
  if (twice) return `curun: error: \`${titleOf(twice)}\` is defined in both ${files}\n`;
  const mismatched = /^warning: function signature mismatch: (.*)/.exec(complaint)?.[1];
  if (mismatched)
    return `curun: warning: ${files} disagree on the type of \`${titleOf(mismatched)}\`, so calling it will crash; declare it in one header\n`;
  if (/initial memory too (?:large|small)|out of range/.test(complaint))
    return "curun: error: the global and static arrays don't fit in curun's 4 GiB of memory; make them smaller\n";
  return mergeDiagnostics(`curun: ${complaint}`);
}

/** Ready to print. */
export function explainLinker(messages: string, inputs: readonly LinkInput[]): string {
  const named = messages.replace(new RegExp(`${WORK}/(\\d+)`, "g"), (_, index) => inputs[Number(index)]?.name ?? "");
  const complaints = new Set(named.split(/^wasm-ld: /m).map((complaint) => complaint.trim()));
  complaints.delete("");
  const explained = [...complaints].slice(0, MOST_SHOWN).map((complaint) => explain(complaint, inputs));
  return [...new Set(explained)].join("");
}
