// The reverse of promoting slots. With values in slots, a pass can reshape control flow freely and promote again.
import { at } from "../../base/errors.ts";
import { Builder } from "../builder.ts";
import { type Replacements, replaceUses } from "../edit.ts";
import { type Block, bytesOf, entryOf, type Func, type Instruction, type Type, type Value } from "../ir.ts";

export const newSlot = (type: Type): Instruction => ({
  op: "slot",
  type: "ptr",
  args: [],
  size: bytesOf(type),
  align: bytesOf(type),
});

/** Makes the chosen uses read a slot in place of the value. A phi's operand is used in the block that it comes from. */
export function readFromSlots(func: Func, slotFor: (value: Value, usedIn: Block) => Value | undefined): void {
  function reload(value: Value, block: Block): Value {
    const slot = slotFor(value, block);
    return slot ? new Builder(block).load(value.type, slot) : value;
  }
  for (const block of func.blocks) {
    for (const instruction of block.body.splice(0)) {
      instruction.args = instruction.args.map((value) => reload(value, block));
      block.body.push(instruction);
    }
    block.end.args = block.end.args.map((value) => reload(value, block));
  }
  for (const phi of func.blocks.flatMap((block) => block.phis)) {
    phi.args = phi.args.map((value, i) => reload(value, at(phi.from, i)));
  }
}

/** Gives each value a slot, written at its definition and read at each use. The slots are in no block yet. */
export function demoteValues(func: Func, values: Iterable<Value>): Map<Value, Instruction> {
  const slots = new Map([...values].map((value) => [value, newSlot(value.type)]));
  readFromSlots(func, (value) => slots.get(value));
  for (const block of func.blocks) {
    for (const definition of [...block.phis, ...block.body.splice(0)]) {
      if (definition.op !== "phi") block.body.push(definition);
      const slot = slots.get(definition);
      if (slot) new Builder(block).store(slot, definition);
    }
  }
  return slots;
}

export function addSlots(func: Func, slots: Iterable<Instruction>): void {
  entryOf(func).body = [...slots, ...entryOf(func).body];
}

/** Replaces every phi by a slot that its predecessors write. */
export function demotePhis(func: Func): void {
  const replacements: Replacements = new Map();
  const slots: Instruction[] = [];
  const stores: [Block, Value, Value][] = [];
  for (const block of func.blocks) {
    const body = block.body.splice(0);
    for (const phi of block.phis.splice(0)) {
      const slot = newSlot(phi.type);
      slots.push(slot);
      replacements.set(phi, new Builder(block).load(phi.type, slot));
      for (const [i, from] of phi.from.entries()) stores.push([from, slot, at(phi.args, i)]);
    }
    block.body = [...block.body, ...body];
  }
  for (const [block, slot, value] of stores) new Builder(block).store(slot, value);
  addSlots(func, slots);
  replaceUses(func, replacements);
}
