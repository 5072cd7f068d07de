// Branches, barriers and the end of a thread.
import { type Block, constant, newBlock } from "../../ir/ir.ts";
import type { Lowerings, Step } from "./step.ts";
import { PREDICATE, U32 } from "./types.ts";

/** What follows is never reached, but keeps a predecessor until the branch is folded. */
function leaveFor({ build }: Step, target: Block): void {
  const rest = newBlock();
  build.branch(constant("i1", 1), target, rest);
  build.enter(rest);
}

function barrier(step: Step): void {
  const { build } = step;
  step.ignore("cta", "aligned");
  if (step.take("warp") && step.take("sync")) return void build.emit({ op: "warp.sync" }, "void", step.read(0, U32));
  const reduces = step.need(step.take("sync", "red")) === "red";
  if (step.operandCount !== (reduces ? 3 : 1)) throw step.refusal("for a part of the block");
  // When the whole block takes part, it doesn't matter which of the barriers it meets at.
  if (!reduces) return void build.emit({ op: "barrier" }, "void");
  const [mode, type, mine] = [step.need(step.take("popc", "and", "or")), step.takeType(), step.read(2, PREDICATE)];
  const count = build.emit({ op: "barrier.count" }, "i32", mode === "and" ? build.not(mine) : mine);
  step.write(0, type, mode === "popc" ? count : build.compare(mode === "and" ? "eq" : "ne", count, 0));
}

const trap = ({ build }: Step) => void build.emit({ op: "fault", cause: "trap" }, "void");

export const CONTROL_INSTRUCTIONS: Lowerings = {
  bra(step) {
    step.ignore("uni");
    const label = step.operand(0);
    leaveFor(
      step,
      step.need(
        label.kind === "name" ? step.names.label(label.name) : undefined,
        "to a label outside its `asm` statement",
      ),
    );
  },
  exit(step) {
    if (!step.scope.isKernel) throw step.refusal("in a function that isn't inlined into the kernel");
    const end = newBlock();
    leaveFor(step, end);
    step.build.blocks.push(end);
  },
  bar: barrier,
  barrier,
  trap,
  brkpt: trap,
  nanosleep: (step) => step.ignore("u32"),
};
