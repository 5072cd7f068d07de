// What the user reads of Clang's messages.
import { formatLocation, PRIVATE_ROOT } from "../base/location.ts";
import { type Diagnostic, parseDiagnostics, REFUSED_BY_NVCC } from "./parse-diagnostics.ts";
import { describePasted } from "./pasted-characters.ts";
import { INCLUDE, SYSROOT } from "./tool.ts";
import { explainUnavailable, familyOf, isToolkitHeader } from "./unavailable.ts";

/** nvcc's warnings, as far as Clang has them. All others are off, and with them the errors that nvcc doesn't give. */
export const WARNING_FLAGS: readonly string[] = [
  "-fdiagnostics-print-source-range-info",
  "-Wno-everything",
  ...["#warnings", "#pragma-messages", "user-defined-warnings", "deprecated-declarations", "macro-redefined"]
    .concat(["return-type", "return-stack-address", "uninitialized", "unused-comparison", "array-bounds"])
    .concat(["division-by-zero", "shift-count-overflow", "integer-overflow", "constant-conversion"])
    .concat(["format-insufficient-args", "implicit-function-declaration", "unicode-whitespace", "nvcc-compat"])
    .map((name) => `-W${name}`),
  ...["-Wno-error=implicit-function-declaration", "-Wno-return-mismatch", "-Wno-sometimes-uninitialized"],
  // These would compile, to a trap or to a name that only looks right.
  ...["non-pod-varargs", "unicode-homoglyph", "unicode-zero-width"].map((name) => `-Werror=${name}`),
];

const hidePrivatePaths = (text: string) =>
  text
    .replaceAll(`${INCLUDE}/`, "<cuda>/")
    .replaceAll(`${SYSROOT}/include/c++/v1/`, "<c++>/")
    .replaceAll(`${SYSROOT}/include/wasm32-wasip1/`, "<c>/")
    .replaceAll(`${SYSROOT}/include/`, "<c>/")
    .replaceAll(`${PRIVATE_ROOT}/`, "<curun>/");

/** Asked for source ranges, Clang indents its excerpts by one more space. And users can't pass it flags. */
const tidy = (text: string) => text.replace(/^( +\d* \| ) /gm, "$1").replace(/^.*: note: use -f.*\n/gm, "");

/** Diagnostics with one key have one cause, and only the first is shown. */
interface Shown {
  readonly key: string;
  readonly text: string;
  /** The other errors in the file probably follow from it. */
  readonly isRootCause?: boolean;
}

const placeOf = ({ location }: Diagnostic) => (location ? formatLocation(location) : "curun");

const shortNote = (diagnostic: Diagnostic, message: string): Shown => ({
  key: message,
  text: `${placeOf(diagnostic)}: note: ${message}\n`,
});

function removedFeature(diagnostic: Diagnostic): Shown | undefined {
  const [before = "", after] = diagnostic.message.replace(/ \[-W.*\]$/, "").split(REFUSED_BY_NVCC);
  if (after === undefined || diagnostic.isError) return undefined;
  const name = /^'([^'<]*).*' is deprecated/.exec(before)?.[1];
  return shortNote(diagnostic, REFUSED_BY_NVCC + (name ? after.replace(/^ this/, ` \`${name}\``) : after));
}

const OF_LONG =
  /^'__limit_of_long'|^shift count >= width|^overflow in expression.* type 'long'|to '(?:unsigned )?long'\)? changes value/;

/** Warnings that Linux wouldn't draw, because its `long` is wider. */
function narrowLong(diagnostic: Diagnostic): Shown | undefined {
  const { message, text, location } = diagnostic;
  if (!OF_LONG.test(message)) return undefined;
  const width = "`long` and `size_t` have 32 bits under curun, and 64 under Linux";
  const key = `${location?.file}:${location?.line}:${width}`;
  if (message.startsWith("'"))
    return { key, text: `${placeOf(diagnostic)}: warning: this limit is not Linux's: ${width}\n` };
  return { key, text: `${text}  = note: ${width}; \`long long\` has 64 everywhere\n` };
}

function pastedCharacter(diagnostic: Diagnostic): Shown | undefined {
  const { message, text, location } = diagnostic;
  if (message.startsWith("treating Unicode character as whitespace")) {
    const space = /<U\+(\w+)>|([^\S -~\n\t])/.exec(text);
    const found = describePasted(space?.[1] ? Number.parseInt(space[1], 16) : (space?.[2]?.codePointAt(0) ?? 0xa0));
    return shortNote(
      diagnostic,
      `${REFUSED_BY_NVCC} ${found?.name}, here and wherever else one was pasted; ${found?.advice}`,
    );
  }
  const code = /character.*U\+([0-9A-F]{4,6})/.exec(message)?.[1];
  const found = code && describePasted(Number.parseInt(code, 16));
  if (!found) return undefined;
  return {
    key: `${location?.file}:${location?.line}:${found.advice}`,
    text: text.replace(message, () => `this is ${found.name}, which C++ doesn't allow in code; ${found.advice}`),
    isRootCause: true,
  };
}

/** Clang has these headers, which fail on their first line and then on most others. */
function otherProcessor({ message, text, location }: Diagnostic): Shown | undefined {
  if (!/^"(?:This header is only meant to be used on x86|NEON|.*intrinsics not available)/.test(message))
    return undefined;
  const [, place = "curun"] = [...text.matchAll(/^In file included from (.*):$/gm)].at(-1) ?? [];
  const help = explainUnavailable("headers", location?.file.split("/").at(-1) ?? "");
  return help ? { key: help, text: `${place}: error: ${help}\n`, isRootCause: true } : undefined;
}

function missingHeader(name: string): string {
  if (isToolkitHeader(name))
    return "curun doesn't have this part of the CUDA toolkit; see whether the program needs it";
  return "check the name, or add its folder with -I; of the libraries installed on this machine, curun can use only the headers";
}

function missingPart({ message, text, isError }: Diagnostic): Shown | undefined {
  const header = /^'(.*)' file not found$/.exec(message)?.[1];
  const name = /^(?:use of undeclared identifier|unknown type name) '(\w+)'/.exec(message)?.[1];
  const family = name && !message.includes("did you mean") ? familyOf(name) : undefined;
  const known = header ? explainUnavailable("headers", header) : name && explainUnavailable("functions", name);
  const help =
    known ??
    (header && missingHeader(header)) ??
    (family && `if the name is right and its header is included, this is a part of ${family} that curun doesn't have`);
  if (!isError || !help) return undefined;
  // Clang's guess at what was meant would only mislead.
  const shown = known ? `${text.replace(/; did you mean .*/, "").split(/^(?=.*: note: )/m)[0]}` : text;
  return { key: known ?? message, text: `${shown}  = help: ${help}\n` };
}

/** The first is only there to drive a repair. The second comes of setting -arch over a precompiled prelude. */
const OUR_OWN_DOING = /\[-Wnvcc-compat\]$|^'__CUDA_ARCH__' macro redefined/;

/** Joins what the passes over one file said. Both parse all of it, so most diagnostics come twice. */
export function mergeDiagnostics(...passes: string[]): string {
  const distinct = new Map<string, Shown>();
  for (const diagnostic of passes.flatMap(parseDiagnostics)) {
    if (OUR_OWN_DOING.test(diagnostic.message)) continue;
    const asItCame = { key: `${placeOf(diagnostic)}:${diagnostic.message}`, text: diagnostic.text };
    const shown =
      removedFeature(diagnostic) ??
      narrowLong(diagnostic) ??
      pastedCharacter(diagnostic) ??
      otherProcessor(diagnostic) ??
      missingPart(diagnostic) ??
      asItCame;
    if (!distinct.has(shown.key)) distinct.set(shown.key, shown);
  }
  const all = [...distinct.values()];
  const causes = all.filter(({ isRootCause }) => isRootCause);
  return hidePrivatePaths((causes.length > 0 ? causes : all).map(({ text }) => tidy(text)).join(""));
}
