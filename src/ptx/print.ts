// Prints a kernel as PTX, for the driver to compile.
import { at, must } from "../base/errors.ts";
import { roundUp } from "../base/numbers.ts";
import { cloneFunction, incomingValue } from "../ir/edit.ts";
import { argumentBytes, type Block, type Func, instructionsOf } from "../ir/ir.ts";
import { runPasses } from "../ir/pipeline.ts";
import type { PreparedKernel } from "../ir/prepare-kernel.ts";
import {
  expandWarpReductions,
  functionName,
  loadParameter,
  parameterType,
  storeParameter,
  writeInstruction,
} from "./instruction.ts";
import { ARGUMENTS } from "./memory.ts";
import type { PtxTarget } from "./target.ts";
import { classOf, SHARED_MEMORY, Writer } from "./writer.ts";

export const KERNEL_NAME = "kernel";

/** Newer GPUs run the newest of these. Each has the oldest version of PTX that knows it. */
const ARCHITECTURES = [
  [90, "7.8"],
  [80, "7.0"],
  [75, "7.0"],
  [70, "7.0"],
] as const;
export const OLDEST_CAPABILITY = 70;
const FIRST_WITH_REDUX = 80;
const LARGE_ARGUMENTS = { bytes: 4096, version: "8.1" };

/** The size of the kernel's one parameter, which holds all its arguments. */
export const parameterBytes = ({ kernel }: PreparedKernel): number => roundUp(Math.max(1, argumentBytes(kernel)), 4);

function writeBody(w: Writer, source: Func): string {
  const func = runPasses(cloneFunction(source), w.target.observe, {
    expandWarpReductions: (copy) => w.target.capability >= FIRST_WITH_REDUX || expandWarpReductions(copy),
  });
  const labels = new Map(func.blocks.map((block, i) => [block, `block${i}`]));
  const label = (block: Block) => must(labels.get(block));
  // A phi's operand arrives in a register of its own, so that setting it on the wrong edge does no harm.
  const arriving = new Map(func.blocks.flatMap((block) => block.phis).map((phi) => [phi, w.fresh(classOf(phi.type))]));
  const slots = new Map(
    instructionsOf(func)
      .filter(({ op }) => op === "slot")
      .map((slot, i) => [slot, `slot${i}`]),
  );
  for (const [slot, name] of slots)
    if (slot.op === "slot") w.emit(`.local .align ${slot.align} .b8 ${name}[${Math.max(1, slot.size)}]`);
  for (const [i, parameter] of func.parameters.entries())
    loadParameter(w, `parameter${i}`, parameter.type, w.of(parameter));
  for (const block of func.blocks) {
    const { op, args, targets } = block.end;
    w.raw(`${label(block)}:`);
    for (const phi of block.phis) w.emit(`mov.${classOf(phi.type)}`, w.of(phi), must(arriving.get(phi)));
    for (const instruction of block.body) writeInstruction(w, instruction, slots);
    for (const phi of targets.flatMap((target) => target.phis))
      w.emit(`mov.${classOf(phi.type)}`, must(arriving.get(phi)), w.of(incomingValue(phi, block)));
    const [value] = args.map((part) => w.of(part));
    if (op === "branch") w.emit(`@${value} bra`, label(at(targets, 0)));
    if (op === "return" && value) storeParameter(w, "result", func.result, value);
    if (op === "return") w.emit("ret");
    else w.emit("bra", label(at(targets, targets.length - 1)));
  }
  return `{\n${w.text}\n}\n`;
}

export function printPtx(kernel: PreparedKernel, target: PtxTarget): string {
  const [architecture, version] = must(
    ARCHITECTURES.find(([capability]) => capability <= target.capability),
    "an architecture",
  );
  const writer = () => new Writer(kernel, target);
  const headOf = ({ name, result, parameters }: Func) => {
    const list = parameters.map(({ type }, i) => `.param .${parameterType(type)} parameter${i}`);
    return `.func ${result === "void" ? "" : `(.param .${parameterType(result)} result) `}${functionName(writer(), name)}(${list.join(", ")})`;
  };
  const { title, maxThreads } = kernel.kernel;
  return [
    `// ${title.replace(/[^ -~]/g, "?")}`,
    `.version ${parameterBytes(kernel) > LARGE_ARGUMENTS.bytes ? LARGE_ARGUMENTS.version : version}`,
    `.target sm_${architecture}`,
    ".address_size 64",
    `.extern .shared .align 128 .b8 ${SHARED_MEMORY}[];`,
    ...kernel.callees.map((callee) => `${headOf(callee)};`),
    ...kernel.callees.map((callee) => `${headOf(callee)}\n${writeBody(writer(), callee)}`),
    `.visible .entry ${KERNEL_NAME}(.param .align 16 .b8 ${ARGUMENTS}[${parameterBytes(kernel)}])${maxThreads ? ` .maxntid ${maxThreads}` : ""}`,
    writeBody(writer(), kernel.entry),
  ].join("\n");
}
