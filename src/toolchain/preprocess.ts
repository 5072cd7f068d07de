// -E and -M.
import { decodeText } from "../base/bytes.ts";
import { isUserFile } from "../base/location.ts";
import { type CompileOptions, type Language, preprocessorArguments } from "./clang-arguments.ts";
import { outputsOf } from "./compile.ts";
import { OUTPUT, type RunTool } from "./tool.ts";

async function textOf(run: RunTool, args: readonly string[]): Promise<string> {
  return outputsOf(await run({ args }))
    .result.map(decodeText)
    .join("");
}

export const preprocess = (run: RunTool, source: string, language: Language, options: CompileOptions) =>
  textOf(run, [...preprocessorArguments(source, language, options), "-E"]);

/** The source and the user's headers that it reads, quoted for make. */
export async function dependenciesOf(run: RunTool, source: string, language: Language, options: CompileOptions) {
  const args = [
    ...preprocessorArguments(source, language, options),
    "-Eonly",
    "-MT",
    "target",
    "-dependency-file",
    OUTPUT,
  ];
  const [, ...paths] = (await textOf(run, args)).replaceAll("\\\n", " ").match(/(?:\\ |\S)+/g) ?? [];
  // Make on Windows wants `C:/x`, which the compiler knows as `/C:/x`.
  return paths.filter(isUserFile).map((path) => path.replace(/^\/(?=[A-Za-z]:)/, ""));
}

export function makeRule(target: string, dependencies: readonly string[], phony: boolean): string {
  const emptyRules = phony ? dependencies.slice(1).map((header) => `\n${header}:\n`) : [];
  return `${target} : ${dependencies.join(" \\\n    ")}\n${emptyRules.join("")}`;
}
