import { PRIVATE_ROOT } from "../base/location.ts";
import { INCLUDE, SYSROOT } from "./tool.ts";

const HEADLINE = /^\S.*?(?:error|warning): |^(?:error|warning): /;
const INCLUDE_TRAIL = /^In file included from /;
const NOISE = /^\d+ (?:warning|error)s? (?:and \d+ errors? )?generated|^In file included from <built-in>/;

/** Splits Clang's output into diagnostics, each with its trail of includes, its excerpt and its notes. */
function splitDiagnostics(messages: string): string[] {
  const diagnostics: string[][] = [];
  let trail: string[] = [];
  for (const line of messages.split("\n")) {
    if (line === "" || NOISE.test(line)) continue;
    if (INCLUDE_TRAIL.test(line)) {
      if (!line.includes(PRIVATE_ROOT)) trail.push(line);
      continue;
    }
    if (diagnostics.length === 0 || (HEADLINE.test(line) && !line.includes(": note: "))) diagnostics.push([]);
    diagnostics.at(-1)?.push(...trail, line);
    trail = [];
  }
  return diagnostics.map((lines) => `${lines.join("\n")}\n`);
}

const hidePrivatePaths = (text: string) =>
  text
    .replaceAll(`${INCLUDE}/`, "<cuda>/")
    .replaceAll(`${SYSROOT}/include/c++/v1/`, "<c++>/")
    .replaceAll(`${SYSROOT}/include/wasm32-wasip1/`, "<c>/")
    .replaceAll(`${SYSROOT}/include/`, "<c>/")
    .replaceAll(`${PRIVATE_ROOT}/`, "<curun>/");

/** Joins what the passes over one file said. Both parse all of it, so most diagnostics come twice. */
export function mergeDiagnostics(...passes: string[]): string {
  const headlineOf = (diagnostic: string) => diagnostic.split("\n").find((line) => HEADLINE.test(line)) ?? diagnostic;
  const distinct = new Map(passes.flatMap(splitDiagnostics).map((diagnostic) => [headlineOf(diagnostic), diagnostic]));
  return hidePrivatePaths([...distinct.values()].join(""));
}
