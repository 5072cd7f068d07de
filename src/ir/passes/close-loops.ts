import { getOrAdd } from "../../base/collections.ts";
import { at } from "../../base/errors.ts";
import { Builder } from "../builder.ts";
import { Cfg } from "../cfg.ts";
import { definingBlocks, interpose } from "../edit.ts";
import type { Block, Func, Instruction, Value } from "../ir.ts";
import { exitsOf, type Loop, Loops } from "../loops.ts";
import { addSlots, newSlot, readFromSlots } from "./demote.ts";
import { promoteSlots } from "./promote-slots.ts";

/** Gives each loop a block before it, one latch that only jumps back, and a block of its own on each way out. */
function addLandingBlocks(func: Func): void {
  const cfg = new Cfg(func);
  for (const { header, latches } of new Loops(cfg).all) {
    interpose(
      func,
      cfg.predecessors(header).filter((from) => !latches.includes(from)),
      header,
    );
    interpose(func, latches, header);
  }
  const loops = new Loops(new Cfg(func));
  for (const from of [...func.blocks]) {
    for (const to of from.end.targets) if (loops.of(from)?.blocks.has(to) === false) interpose(func, [from], to);
  }
}

/** Passes the values that leave their innermost loop through phis at its exits. Returns whether there were any. */
function captureAtExits(func: Func): boolean {
  const cfg = new Cfg(func);
  const loops = new Loops(cfg);
  const homes = definingBlocks(func);
  const escaping = new Map<Value, { slot: Instruction; home: Block; loop: Loop }>();
  readFromSlots(func, (value, usedIn) => {
    const home = homes.get(value);
    const loop = home && loops.of(home);
    if (!home || !loop || loop.blocks.has(usedIn)) return undefined;
    return getOrAdd(escaping, value, () => ({ slot: newSlot(value.type), home, loop })).slot;
  });
  if (escaping.size === 0) return false;
  const exits = new Map<Loop, ReturnType<typeof exitsOf>>();
  for (const [value, { slot, home, loop }] of escaping) {
    for (const { from, to } of getOrAdd(exits, loop, () => exitsOf(loop))) {
      if (!cfg.dominates(home, from)) continue;
      const build = new Builder(to);
      build.store(slot, Object.assign(build.phi(value.type), { args: [value], from: [from] }));
      to.body.unshift(at(to.body.splice(-1), 0));
    }
  }
  addSlots(
    func,
    [...escaping.values()].map(({ slot }) => slot),
  );
  promoteSlots(func);
  return true;
}

/**
 * Puts a reducible function in loop-closed form. Lanes leave a loop at different times, and the phis at its exits are
 * where each lane's last value is kept.
 */
export function closeLoops(func: Func): void {
  addLandingBlocks(func);
  while (captureAtExits(func));
}
