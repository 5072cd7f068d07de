// Clang's messages, as data.
import { type Location, PRIVATE_ROOT } from "../base/location.ts";

/** Starts the message about anything that curun runs and nvcc no longer does. CURUN_REMOVED spells it too. */
export const REFUSED_BY_NVCC = "today's nvcc would refuse";

export type Range = readonly [line: number, column: number, endLine: number, endColumn: number];

export interface Diagnostic {
  readonly isError: boolean;
  readonly message: string;
  readonly location?: Location;
  /** What is underlined. */
  readonly ranges: readonly Range[];
  /** Where the first note points. */
  readonly related?: Location;
  /** Whether the location is the use of a macro, and the cause is in its body. */
  readonly inMacro: boolean;
  /** All of it: the trail of includes, the headline, the excerpt and the notes. */
  readonly text: string;
}

const HEADLINE = /^(?:(\S.*?):(\d+):(\d+):((?:\{[\d:-]+\})*):? |[^\s:]+: )?(fatal error|error|warning|note): (.*)/;
const INCLUDE_TRAIL = /^In file included from /;
const NOISE = /^\d+ (?:warning|error)s? (?:and \d+ errors? )?generated|^In file included from <built-in>/;
/** These are how our qualifiers are spelt, so a note about one says nothing. */
const QUALIFIER = /^expanded from macro '__(?:host|device|global|shared|constant|managed)__'/;

function parseHeadline(line: string) {
  const [, file, row, column, ranges = "", severity, message = ""] = HEADLINE.exec(line) ?? [];
  if (!severity) return undefined;
  return {
    severity,
    message,
    location: file ? { file, line: Number(row), column: Number(column) } : undefined,
    ranges: [...ranges.matchAll(/(\d+):(\d+)-(\d+):(\d+)/g)].map(
      ([, a, b, c, d]): Range => [Number(a), Number(b), Number(c), Number(d)],
    ),
    line: ranges ? line.replace(`${ranges}:`, "") : line,
  };
}

function parseDiagnostic(lines: readonly string[]): Diagnostic {
  const parsed = lines.map(parseHeadline);
  const [head, ...notes] = parsed.filter((headline) => headline !== undefined);
  const expansions = notes.filter(({ message }) => message.startsWith("expanded from"));
  return {
    isError: head?.severity !== "warning",
    message: head?.message ?? lines.join("\n"),
    location: head?.location,
    ranges: head?.ranges ?? [],
    related: notes.find((note) => !expansions.includes(note))?.location,
    inMacro: notes[0] !== undefined && notes[0] === expansions[0] && !QUALIFIER.test(notes[0].message),
    text: lines.map((line, i) => `${parsed[i]?.line ?? line}\n`).join(""),
  };
}

export function parseDiagnostics(messages: string): Diagnostic[] {
  const groups: string[][] = [];
  let trail: string[] = [];
  for (const line of messages.split("\n")) {
    if (line === "" || NOISE.test(line)) continue;
    if (INCLUDE_TRAIL.test(line)) {
      if (!line.includes(PRIVATE_ROOT)) trail.push(line);
      continue;
    }
    if (groups.length === 0 || (parseHeadline(line)?.severity ?? "note") !== "note") groups.push([]);
    groups.at(-1)?.push(...trail, line);
    trail = [];
  }
  return groups.map(parseDiagnostic);
}
