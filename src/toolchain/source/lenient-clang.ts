// Some of what nvcc accepts, Clang has no flag for. Only Clang knows where a source does such a thing, so its
// complaints drive the rewriting: compile, mend the copy in memory, compile again. Clean sources compile once.
import { getOrAdd } from "../../base/collections.ts";
import { formatLocation, type Location } from "../../base/location.ts";
import { type FileSystem, parentOf, resolvePath } from "../../wasi/file-system.ts";
import { type Diagnostic, parseDiagnostics, REFUSED_BY_NVCC } from "../parse-diagnostics.ts";
import type { ToolResult } from "../tool.ts";
import type { Edit } from "./edits.ts";
import { findHeader } from "./find-header.ts";
import { DIALECT_REPAIRS } from "./repairs/dialect.ts";
import { DIRECTIVE_REPAIRS } from "./repairs/directives.ts";
import { EXECUTION_SPACE_REPAIRS } from "./repairs/execution-spaces.ts";
import { type Site, SourceFile } from "./repairs/site.ts";
import { VARIABLE_REPAIRS } from "./repairs/variables.ts";
import type { UserFiles } from "./user-files.ts";
import { widthAssumptions } from "./width-assumptions.ts";

const REPAIRS = [...DIRECTIVE_REPAIRS, ...EXECUTION_SPACE_REPAIRS, ...VARIABLE_REPAIRS, ...DIALECT_REPAIRS];

const MOST_ROUNDS = 16;
const SEARCH_FLAGS = ["-I", "-iquote", "-isystem", "-internal-isystem"];

export interface Compilation {
  readonly args: readonly string[];
  readonly sources: UserFiles;
  /** All that Clang sees. */
  readonly files: FileSystem;
  run(): ToolResult;
}

/** Mends what it can. Returns whether it changed anything, and adds to the notes for the user. */
function mend({ args, sources, files }: Compilation, diagnostics: readonly Diagnostic[], notes: string[]): boolean {
  const valuesOf = (flags: readonly string[]) => args.filter((_, i) => flags.includes(args[i - 1] ?? ""));
  const [directory = "/"] = valuesOf(["-working-directory"]);
  const folders = valuesOf(SEARCH_FLAGS).map((folder) => resolvePath(directory, folder));
  const opened = new Map<string, SourceFile>();
  const edits = new Map<string, Edit[]>();

  function siteOf(location: Location | undefined): Site | undefined {
    const path = resolvePath(directory, location?.file ?? "");
    const source = sources.textOf(path);
    if (!location || source === undefined) return undefined;
    const file = getOrAdd(opened, path, () => new SourceFile(path, source));
    const offset = file.offsetOf(location.line, location.column);
    return { file, at: file.tokens.findIndex(({ end }) => end > offset) };
  }

  for (const diagnostic of diagnostics) {
    const repair = REPAIRS.find(({ pattern }) => pattern.test(diagnostic.message));
    const site = repair && !diagnostic.inMacro ? siteOf(diagnostic.location) : undefined;
    if (!repair || !site || !diagnostic.location) continue;
    const related = siteOf(diagnostic.related);
    const change = repair.mend({
      ...site,
      diagnostic,
      related,
      captured: repair.pattern.exec(diagnostic.message)?.slice(1) ?? [],
      findHeader: (name) => findHeader(files, [parentOf(site.file.path), ...folders], name),
    });
    for (const edit of change?.edits ?? []) getOrAdd(edits, site.file.path, () => []).push(edit);
    for (const edit of change?.relatedEdits ?? []) getOrAdd(edits, related?.file.path ?? "", () => []).push(edit);
    if (change?.refused)
      notes.push(`${formatLocation(diagnostic.location)}: warning: ${REFUSED_BY_NVCC} ${change.refused}\n`);
  }
  for (const [path, list] of edits) sources.edit(path, list);
  return edits.size > 0;
}

const identity = ({ location, message }: Diagnostic) => `${location?.file}:${location?.line}:${message}`;

/** About the file that is compiled, which is the last argument. */
function widthWarnings({ args, sources }: Compilation): string[] {
  const name = args.at(-1) ?? "";
  const path = resolvePath(args[args.indexOf("-working-directory") + 1] ?? "/", name);
  const file = new SourceFile(path, sources.textOf(path) ?? "");
  return widthAssumptions(file).map(({ at, message }) => {
    const lines = file.source.slice(0, file.token(at).start).split("\n");
    const location = { file: name, line: lines.length, column: (lines.at(-1) ?? "").length + 1 };
    return `${formatLocation(location)}: warning: ${message}\n`;
  });
}

export function compileLeniently(compilation: Compilation): ToolResult {
  const notes: string[] = [];
  /** A complaint that outlasts the mending is shown as it first came, with the source as the user wrote it. */
  const firstSeen = new Map<string, string>();
  for (let round = 1; ; round++) {
    const { output, messages } = compilation.run();
    const diagnostics = parseDiagnostics(messages);
    const texts = diagnostics.map(
      (diagnostic) => (round > 1 && firstSeen.get(identity(diagnostic))) || diagnostic.text,
    );
    for (const diagnostic of diagnostics) getOrAdd(firstSeen, identity(diagnostic), () => diagnostic.text);
    if (round === MOST_ROUNDS || !mend(compilation, diagnostics, notes))
      return { output, messages: [...notes, ...(output ? widthWarnings(compilation) : []), ...texts].join("") };
  }
}
