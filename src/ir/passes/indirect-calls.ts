import { rewrite } from "../edit.ts";
import { type Func, type Instruction, type Module, newBlock, operand, type Phi, undefinedOf } from "../ir.ts";
import { referencesOf } from "../symbols.ts";

/** The functions whose address the program takes. */
export function callableByPointer(module: Module): Func[] {
  const references = [...module.functions.keys(), ...module.variables.keys()].flatMap((name) =>
    referencesOf(module, name),
  );
  const taken = new Set(references.filter(({ isCall }) => !isCall).map(({ symbol }) => symbol));
  return [...module.functions.values()].filter((func) => taken.has(func.name) && !func.kernel);
}

const fits = (call: Instruction, callee: Func) =>
  callee.result === call.type &&
  callee.parameters.length === call.args.length - 1 &&
  callee.parameters.every(({ type }, i) => type === operand(call, i + 1).type);

/** The whole program is known, so a call through a pointer becomes a choice among direct calls, which can be inlined. */
export function resolveIndirectCalls(func: Func, candidates: readonly Func[]): void {
  rewrite(func, (call, build) => {
    if (call.op !== "call.indirect") return undefined;
    const done = newBlock();
    const result: Phi = { op: "phi", type: call.type, args: [], from: [] };
    for (const { name } of candidates.filter((callee) => fits(call, callee))) {
      const [match, next] = [newBlock(), newBlock()];
      build.branch(build.compare("eq", operand(call, 0), { op: "address", type: "ptr", symbol: name }), match, next);
      result.from.push(build.enter(match));
      result.args.push(build.emit({ op: "call", callee: name }, call.type, ...call.args.slice(1)));
      build.jump(done);
      build.enter(next);
    }
    build.emit({ op: "fault", cause: "call" }, "void");
    result.from.push(build.block);
    result.args.push(undefinedOf(call.type));
    build.jump(done);
    build.enter(done);
    if (call.type !== "void") done.phis.push(result);
    return result;
  });
}
