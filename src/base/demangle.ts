/**
 * The qualified name in an Itanium-mangled symbol, without its template and function arguments.
 * Anything else comes back as it is.
 */
export function readableName(symbol: string): string {
  const prefix = /^_ZZ?L?(N[KVRO]*)?(St)?/.exec(symbol);
  if (!prefix) return symbol;
  const names = prefix[2] ? ["std"] : [];
  let rest = symbol.slice(prefix[0].length);
  do {
    const digits = /^L?(\d+)/.exec(rest);
    if (!digits) break;
    const end = digits[0].length + Number(digits[1]);
    names.push(rest.slice(digits[0].length, end));
    rest = rest.slice(end);
  } while (prefix[1]);
  const visible = names.filter((name) => !name.startsWith("_GLOBAL__N"));
  return visible.length > 0 ? visible.join("::") : symbol;
}

/** The symbol without the parts that Clang mangles differently for WebAssembly: the parameters of `main`. */
const withoutMainsParameters = (symbol: string) =>
  symbol.replace(/Z4maini[A-Z]+cE/g, "Z4mainE").replace(/S[0-9A-Z]*_/g, "S_");

/** The device's name for a kernel that the host names after a lambda or a class in `main(int, char **)`. */
export function deviceSpelling(hostName: string, candidates: Iterable<string>): string | undefined {
  if (!hostName.includes("Z4maini")) return undefined;
  const wanted = withoutMainsParameters(hostName);
  // What follows the template's arguments may be abbreviated differently too, so the longest agreement decides.
  const agreement = (candidate: string) =>
    [...withoutMainsParameters(candidate), ""].findIndex((character, i) => character !== wanted[i]);
  const inMain = [...candidates].filter((candidate) => agreement(candidate) > wanted.indexOf("Z4mainE"));
  return inMain.sort((a, b) => agreement(b) - agreement(a))[0];
}
