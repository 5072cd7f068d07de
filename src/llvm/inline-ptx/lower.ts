// Translates an `asm` statement to IR.
import { isKeyOf } from "../../base/collections.ts";
import { at, must } from "../../base/errors.ts";
import { constant, newBlock, type Value } from "../../ir/ir.ts";
import { Unsupported } from "../lexer.ts";
import { type Scope, scalar, type Typed } from "../scope.ts";
import { type Leaf, type LlvmType, leavesOf } from "../types.ts";
import { BIT_INSTRUCTIONS } from "./bits.ts";
import { COMPARISONS } from "./comparisons.ts";
import { CONTROL_INSTRUCTIONS } from "./control.ts";
import { CONVERSIONS } from "./conversions.ts";
import { FLOAT_INSTRUCTIONS } from "./floats.ts";
import { INTEGER_INSTRUCTIONS } from "./integers.ts";
import { MATRIX_INSTRUCTIONS } from "./matrices.ts";
import { MEMORY_INSTRUCTIONS } from "./memory.ts";
import { type Instruction, parsePtx, type Statement } from "./parse.ts";
import { type FunctionState, Names, variableRegister } from "./registers.ts";
import { type Lowerings, Step } from "./step.ts";
import { integerType, PREDICATE, PTX_TYPES, type PtxType, reinterpret } from "./types.ts";
import { WARP_INSTRUCTIONS } from "./warp.ts";

export interface InlinePtx {
  readonly text: string;
  readonly constraints: string;
  readonly result: LlvmType;
  readonly inputs: readonly Typed[];
}

const ON_ANY_TYPE: Lowerings = {
  ...BIT_INSTRUCTIONS,
  ...COMPARISONS,
  ...CONTROL_INSTRUCTIONS,
  ...CONVERSIONS,
  ...MATRIX_INSTRUCTIONS,
  ...MEMORY_INSTRUCTIONS,
  ...WARP_INSTRUCTIONS,
};

const states = new WeakMap<Scope, FunctionState>();

function lowerInstruction(instruction: Instruction, scope: Scope, names: Names): void {
  const { build } = scope;
  const step = new Step(instruction, scope, names, must(states.get(scope)));
  const table = [step.isOnFloats ? FLOAT_INSTRUCTIONS : INTEGER_INSTRUCTIONS, ON_ANY_TYPE].find((some) =>
    isKeyOf(some, step.name),
  );
  const lower = step.need(table?.[step.name]);
  const after = instruction.guard && newBlock();
  if (instruction.guard && after) {
    const guarded = newBlock();
    build.branch(step.read(instruction.guard, PREDICATE), guarded, after);
    build.enter(guarded);
  }
  try {
    lower(step);
    step.finish();
  } finally {
    if (after) {
      build.jump(after);
      build.enter(after);
    }
  }
}

function lowerStatements(statements: readonly Statement[], scope: Scope, names: Names, declared = names): void {
  const { build } = scope;
  for (const statement of statements) if (statement.kind === "label") names.labels.set(statement.name, newBlock());
  const unplaced = new Set(names.labels.values());
  const place = (block = newBlock()) => {
    if (!unplaced.delete(block)) return;
    build.jump(block);
    build.enter(block);
  };
  try {
    for (const statement of statements) {
      if (statement.kind === "instruction") lowerInstruction(statement, scope, names);
      else if (statement.kind === "label") place(names.labels.get(statement.name));
      else if (statement.kind === "scope") lowerStatements(statement.body, scope, new Names(names));
      else {
        const type = PTX_TYPES.get(statement.type);
        if (!type) throw new Unsupported(`registers of type \`.${statement.type}\` in inline PTX`);
        for (const name of statement.names) declared.registers.set(name, variableRegister(scope, type));
      }
    }
  } finally {
    // After a refusal every path must still lead to the block that reports it.
    for (const block of unplaced) place(block);
  }
}

function typeOfLeaf({ type, bits }: Leaf): PtxType {
  return { ...(PTX_TYPES.get(type) ?? integerType(false, bits)), held: type };
}

function typeOfInput({ type }: Typed, constraint: string): PtxType {
  const [leaf, ...others] = leavesOf(type);
  if (!leaf || others.length > 0)
    throw new Unsupported(`an inline PTX operand of this type (constraint "${constraint}")`);
  // A constant is pasted into the text, so it keeps its sign at any width.
  return /^[in]$/.test(constraint) ? integerType(true, leaf.bits) : typeOfLeaf(leaf);
}

export function lowerInlinePtx(scope: Scope, { text, constraints, result, inputs }: InlinePtx): Value[] {
  const state = states.get(scope) ?? { names: new Names() };
  states.set(scope, state);
  const names = new Names(state.names);
  const operands = constraints.split(",").filter((constraint) => constraint !== "" && !constraint.startsWith("~"));
  const outputs = leavesOf(result).map((leaf) => variableRegister(scope, typeOfLeaf(leaf)));
  if (operands.length !== outputs.length + inputs.length || operands.some((constraint) => constraint.includes("*")))
    throw new Unsupported(`inline PTX with the constraints "${constraints}"`);
  for (const [i, output] of outputs.entries()) {
    output.write(constant(output.type.held, 0));
    names.registers.set(`$${i}`, output);
  }
  for (const [i, input] of inputs.entries()) {
    const constraint = at(operands, outputs.length + i);
    const type = typeOfInput(input, constraint);
    // "+r" has become an output, and an input whose constraint is that output's number.
    const tied = outputs[Number(constraint)];
    tied?.write(reinterpret(scope.build, scalar(input), type, tied.type));
    names.registers.set(`$${outputs.length + i}`, tied ?? { type, read: () => scalar(input) });
  }
  lowerStatements(parsePtx(text), scope, names, state.names);
  return outputs.map((output) => output.read());
}
