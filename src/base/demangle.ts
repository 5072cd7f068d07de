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
