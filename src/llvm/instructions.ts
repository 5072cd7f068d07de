import { isOneOf } from "../base/collections.ts";
import { at } from "../base/errors.ts";
import type { Tokens } from "../base/tokens.ts";
import { constant, type Value } from "../ir/ir.ts";
import { INTEGER_OPS } from "../ir/operations.ts";
import { extractElement, extractValue, insertElement, insertValue, shuffleVector } from "./aggregates.ts";
import {
  CASTS,
  elementwise,
  lowerCast,
  lowerComparison,
  lowerFloatBinary,
  lowerIntegerBinary,
  readFlags,
} from "./arithmetic.ts";
import { lowerCall } from "./calls.ts";
import { Unsupported } from "./lexer.ts";
import {
  lowerAddress,
  lowerAlloca,
  lowerAtomicUpdate,
  lowerCompareExchange,
  lowerFence,
  lowerLoad,
  lowerStore,
} from "./memory.ts";
import { type Scope, scalar } from "./scope.ts";

function lowerSelect(scope: Scope, tokens: Tokens): Value[] {
  readFlags(tokens);
  const operands = [scope.typed(tokens), scope.nextTyped(tokens), scope.nextTyped(tokens)];
  return elementwise(operands, (condition, whenTrue, whenFalse) =>
    whenTrue.parts.map((part, i) => scope.build.select(scalar(condition), part, at(whenFalse.parts, i))),
  );
}

/** Lowers any instruction but a phi or a terminator, from its opcode on. Returns its flattened result. */
export function lowerInstruction(scope: Scope, tokens: Tokens): readonly Value[] {
  const op = tokens.next();
  if (isOneOf(INTEGER_OPS, op)) return lowerIntegerBinary(scope, tokens, op);
  if (isOneOf(CASTS, op)) return lowerCast(scope, tokens, op);
  switch (op) {
    case "fadd":
    case "fsub":
    case "fmul":
    case "fdiv":
    case "frem":
      return lowerFloatBinary(scope, tokens, op);
    case "icmp":
    case "fcmp":
      return lowerComparison(scope, tokens, op);
    case "fneg":
      readFlags(tokens);
      return scope.typed(tokens).parts.map((part) => scope.build.unary("fneg", part));
    case "freeze":
      return scope.typed(tokens).parts.map((part) => (part.op === "undefined" ? constant(part.type, 0) : part));
    case "select":
      return lowerSelect(scope, tokens);
    case "alloca":
      return lowerAlloca(scope, tokens);
    case "getelementptr":
      return lowerAddress(scope, tokens);
    case "load":
      return lowerLoad(scope, tokens);
    case "store":
      return lowerStore(scope, tokens);
    case "fence":
      return lowerFence(scope, tokens);
    case "atomicrmw":
      return lowerAtomicUpdate(scope, tokens);
    case "cmpxchg":
      return lowerCompareExchange(scope, tokens);
    case "extractvalue":
      return extractValue(scope, tokens);
    case "insertvalue":
      return insertValue(scope, tokens);
    case "extractelement":
      return extractElement(scope, tokens);
    case "insertelement":
      return insertElement(scope, tokens);
    case "shufflevector":
      return shuffleVector(scope, tokens);
    case "tail":
    case "musttail":
    case "notail":
    case "call":
      return lowerCall(scope, tokens);
    default:
      throw new Unsupported(`LLVM's ${op} instruction`);
  }
}
