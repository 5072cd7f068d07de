import { isOneOf } from "../base/collections.ts";
import { at } from "../base/errors.ts";
import { Cfg } from "./cfg.ts";
import { definingBlocks } from "./edit.ts";
import {
  type Arithmetic,
  type Block,
  bitsOf,
  bytesOf,
  entryOf,
  type Func,
  type Instruction,
  isAccess,
  isArithmetic,
  isDefinition,
  isFloat,
  type Module,
  type Type,
  type Value,
} from "./ir.ts";
import {
  CONVERSIONS,
  type Conversion,
  FLOAT_COMPARISONS,
  FLOAT_OPS,
  FLOAT_UNARY_OPS,
  INTEGER_COMPARISONS,
  INTEGER_UNARY_OPS,
  schemaOf,
} from "./operations.ts";
import { printFunction } from "./print.ts";

const isInteger = (type: Type) => type === "i32" || type === "i64";
const hasTypes = (args: readonly Value[], ...types: Type[]) =>
  args.length === types.length && args.every((value, i) => value.type === types[i]);

function converts(op: Conversion, from: Type, to: Type): boolean {
  switch (op) {
    case "zext":
    case "sext":
      return (isInteger(from) || from === "i1") && isInteger(to) && bitsOf(from) < bitsOf(to);
    case "trunc":
      return from === "i64" && to === "i32";
    case "bitcast":
      return bitsOf(from) === bitsOf(to);
    case "fconvert":
      return isFloat(from) && isFloat(to) && from !== to;
    case "sitofp":
    case "uitofp":
      return isInteger(from) && isFloat(to);
    case "fptosi":
    case "fptoui":
      return isFloat(from) && isInteger(to);
  }
}

function isWellTyped({ op, type, args }: Arithmetic): boolean {
  const first = args[0]?.type ?? "void";
  if (op === "select") return hasTypes(args, "i1", type, type);
  if (op === "ptradd") return type === "ptr" && hasTypes(args, "ptr", "i32");
  if (op === "fma") return isFloat(type) && hasTypes(args, type, type, type);
  if (isOneOf(CONVERSIONS, op)) return args.length === 1 && converts(op, first, type);
  if (isOneOf(FLOAT_OPS, op)) return isFloat(type) && hasTypes(args, type, type);
  if (isOneOf(FLOAT_UNARY_OPS, op)) return isFloat(type) && hasTypes(args, type);
  if (isOneOf(INTEGER_UNARY_OPS, op)) return isInteger(type) && hasTypes(args, type);
  if (isOneOf(FLOAT_COMPARISONS, op)) return type === "i1" && isFloat(first) && hasTypes(args, first, first);
  if (isOneOf(INTEGER_COMPARISONS, op)) {
    return type === "i1" && (isInteger(first) || first === "ptr") && hasTypes(args, first, first);
  }
  const isLogical = op === "and" || op === "or" || op === "xor";
  return (isInteger(type) || (isLogical && type === "i1")) && hasTypes(args, type, type);
}

function isWellFormed(instruction: Instruction, module: Module | undefined): boolean {
  if (isArithmetic(instruction)) return isWellTyped(instruction);
  const { args, type } = instruction;
  if (args.length !== (schemaOf(instruction.op).operands ?? args.length)) return false;
  if (isAccess(instruction)) {
    const moved = instruction.op === "store" ? at(args, 1).type : type;
    const fits = instruction.size === bytesOf(moved) || (moved === "i32" && instruction.size < 4);
    return args[0]?.type === "ptr" && fits;
  }
  const callee = instruction.op === "call" ? module?.functions.get(instruction.callee) : undefined;
  return !callee || (type === callee.result && hasTypes(args, ...callee.parameters.map((parameter) => parameter.type)));
}

function* faultsOf(func: Func, module: Module | undefined): Generator<string> {
  const known = new Set(func.blocks);
  if (func.blocks.some((block) => block.end.targets.some((target) => !known.has(target)))) {
    yield "a jump leaves the function";
    return;
  }
  const cfg = new Cfg(func);
  const homes = definingBlocks(func);
  if (cfg.predecessors(entryOf(func)).length > 0) yield "the entry has a predecessor";

  function reaches(value: Value, block: Block, earlier?: Set<Value>): boolean {
    if (value.op === "parameter") return func.parameters.includes(value);
    if (!isDefinition(value)) return true;
    const home = homes.get(value);
    if (!home || !cfg.has(home)) return false;
    return home === block && earlier ? earlier.has(value) : cfg.dominates(home, block);
  }

  for (const block of cfg.order) {
    const where = `b${func.blocks.indexOf(block)}`;
    for (const phi of block.phis) {
      const from = phi.from.filter((source) => cfg.has(source));
      const predecessors = cfg.predecessors(block);
      const matches = from.length === predecessors.length && predecessors.every((source) => from.includes(source));
      if (!matches || phi.args.length !== phi.from.length) yield `a phi in ${where} doesn't match its predecessors`;
      if (phi.args.some((value) => value.type !== phi.type)) yield `a phi in ${where} mixes types`;
      if (phi.from.some((source, i) => cfg.has(source) && !reaches(at(phi.args, i), source))) {
        yield `a phi in ${where} uses a value that doesn't reach it`;
      }
    }
    const earlier = new Set<Value>(block.phis);
    for (const instruction of block.body) {
      if (!isWellFormed(instruction, module)) yield `${instruction.op} in ${where} has the wrong operands`;
      if (!instruction.args.every((value) => reaches(value, block, earlier))) {
        yield `${instruction.op} in ${where} uses a value that doesn't reach it`;
      }
      earlier.add(instruction);
    }
    const { op, args, targets } = block.end;
    const wanted: Type[] = op === "branch" ? ["i1"] : op === "return" && func.result !== "void" ? [func.result] : [];
    const isSound = hasTypes(args, ...wanted) && args.every((value) => reaches(value, block));
    if (!isSound || new Set(targets).size !== { return: 0, jump: 1, branch: 2 }[op]) yield `${where} ends badly`;
  }
}

/** Throws unless the function is well typed and in SSA form. With the module, calls are checked too. */
export function verifyFunction(func: Func, module?: Module, stage = "the IR"): void {
  for (const fault of faultsOf(func, module)) throw new Error(`${stage}: ${fault}\n${printFunction(func)}`);
}

export function verifyModule(module: Module, stage?: string): void {
  for (const func of module.functions.values()) verifyFunction(func, module, stage);
}
