#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { encodeText } from "../base/bytes.ts";
import { UserError } from "../base/errors.ts";
import { standardStreams, toGuestPath } from "../node/disk.ts";
import { reportFailure, tell } from "../node/failure.ts";
import { inPackage } from "../node/installation.ts";
import { prepareToRun } from "../node/launch.ts";
import { ToolPool } from "../node/tool-pool.ts";
import { errorCodeOf } from "../wasi/file-system.ts";
import { type Invocation, parseArguments } from "./arguments.ts";
import { buildProgram } from "./build.ts";
import { emitStage } from "./emit.ts";
import { HELP } from "./help.ts";
import { checkSource } from "./sources.ts";

function print(text: string): number {
  try {
    standardStreams[1].write(encodeText(text), null);
    return 0;
  } catch (error) {
    throw errorCodeOf(error) ? new UserError(`can't write the output (${errorCodeOf(error)})`) : error;
  }
}

async function main({
  information,
  emit,
  compile,
  gpu,
  quiet,
  programArguments,
  ...given
}: Invocation): Promise<number> {
  if (information === "help") return print(HELP);
  if (information === "version")
    return print(`curun ${JSON.parse(readFileSync(inPackage("package.json"), "utf8")).version}\n`);
  const sources = given.sources.map(checkSource);
  const [first] = sources;
  if (first === undefined) throw new UserError('name a .cu file to run, or see "curun --help"');
  const options = { ...compile, directory: toGuestPath(".") };
  const tools = new ToolPool();
  if (emit) return print(await emitStage(tools.run, emit, sources, options));

  const run = prepareToRun();
  const program = await buildProgram(tools.run, sources, options, quiet ? () => {} : tell);
  tools.close();
  return run({ program, args: [`./${basename(first, extname(first))}`, ...programArguments], gpu, quiet });
}

// Exiting outright also ends any kernel that the program left running.
process.exit(
  await Promise.resolve()
    .then(() => main(parseArguments(process.argv.slice(2))))
    .catch(reportFailure),
);
