// Members of structs and vectors, which only pick among the flattened values.
import { at } from "../base/errors.ts";
import { times } from "../base/numbers.ts";
import type { Tokens } from "../base/tokens.ts";
import { numberOf, undefinedOf, type Value } from "../ir/ir.ts";
import { type Scope, scalar } from "./scope.ts";
import { leafRange } from "./types.ts";

function readPath(tokens: Tokens): number[] {
  const path: number[] = [];
  while (tokens.accept(",") && !tokens.peek().startsWith("!")) path.push(tokens.number());
  return path;
}

export function extractValue(scope: Scope, tokens: Tokens): Value[] {
  const { type, parts } = scope.typed(tokens);
  const { start, end } = leafRange(type, readPath(tokens));
  return parts.slice(start, end);
}

export function insertValue(scope: Scope, tokens: Tokens): Value[] {
  const [{ type, parts }, member] = [scope.typed(tokens), scope.nextTyped(tokens)];
  const { start, end } = leafRange(type, readPath(tokens));
  return parts.toSpliced(start, end - start, ...member.parts);
}

export function extractElement(scope: Scope, tokens: Tokens): Value[] {
  const [{ parts }, index] = [scope.typed(tokens), scalar(scope.nextTyped(tokens))];
  return [parts.reduce((chosen, part, i) => scope.build.select(scope.build.compare("eq", index, i), part, chosen))];
}

export function insertElement(scope: Scope, tokens: Tokens): Value[] {
  const [{ parts }, element, index] = [
    scope.typed(tokens),
    scalar(scope.nextTyped(tokens)),
    scalar(scope.nextTyped(tokens)),
  ];
  return parts.map((part, i) => scope.build.select(scope.build.compare("eq", index, i), element, part));
}

export function shuffleVector(scope: Scope, tokens: Tokens): Value[] {
  const both = [...scope.typed(tokens).parts, ...scope.nextTyped(tokens).parts];
  const choices = scope.nextTyped(tokens).parts;
  return times(choices.length, (i) => both[numberOf(at(choices, i)) ?? -1] ?? undefinedOf(at(both, 0).type));
}
