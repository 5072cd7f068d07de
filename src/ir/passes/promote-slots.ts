// Turns local memory whose every access is at a known offset into SSA values.
import { closure, getOrAdd } from "../../base/collections.ts";
import { must } from "../../base/errors.ts";
import { Builder } from "../builder.ts";
import type { Cfg } from "../cfg.ts";
import { type Replacements, replaceUses, resolve } from "../edit.ts";
import {
  type Block,
  bytesOf,
  entryOf,
  type Func,
  type Instruction,
  instructionsOf,
  numberOf,
  operand,
  type Phi,
  type Type,
  undefinedOf,
  usersIn,
  type Value,
} from "../ir.ts";
import { removeDeadCode } from "./dead-code.ts";
import { removeUnreachableBlocks } from "./tidy-blocks.ts";

/** A part of a slot that is always accessed whole. */
interface Cell {
  readonly offset: number;
  readonly size: number;
  readonly type: Type;
  readonly writers: Set<Block>;
}

/** The cell that each load and store of a promotable slot touches. */
function findCells(func: Func): Map<Instruction, Cell> {
  const places = new Map<Value, { slot: Value; offset: number }>();
  const rejected = new Set<Value>();
  const cellsOfSlot = new Map<Value, Map<number, Cell>>();
  const accesses: [Instruction, Value, Cell][] = [];
  for (const instruction of instructionsOf(func)) {
    if (instruction.op === "slot") places.set(instruction, { slot: instruction, offset: 0 });
    if (instruction.op !== "ptradd") continue;
    const [place, step] = [places.get(operand(instruction, 0)), numberOf(operand(instruction, 1))];
    if (place && step !== undefined) places.set(instruction, { slot: place.slot, offset: place.offset + step });
  }
  for (const block of func.blocks) {
    for (const user of usersIn(block)) {
      for (const [index, value] of user.args.entries()) {
        const place = places.get(value);
        if (!place || (user.op === "ptradd" && places.has(user))) continue;
        if (index > 0 || (user.op !== "load" && user.op !== "store")) {
          rejected.add(place.slot);
          continue;
        }
        const { slot, offset } = place;
        const type = user.op === "load" ? user.type : operand(user, 1).type;
        const cells = getOrAdd(cellsOfSlot, slot, () => new Map<number, Cell>());
        const cell = getOrAdd(cells, offset, () => ({ offset, size: user.size, type, writers: new Set<Block>() }));
        if (cell.size !== user.size) rejected.add(slot);
        if (user.op === "store") cell.writers.add(block);
        accesses.push([user, slot, cell]);
      }
    }
  }
  for (const [slot, cells] of cellsOfSlot) {
    let end = 0;
    for (const { offset, size } of [...cells.values()].sort((a, b) => a.offset - b.offset)) {
      if (offset < end) rejected.add(slot);
      end = offset + size;
    }
  }
  return new Map(accesses.filter(([, slot]) => !rejected.has(slot)).map(([access, , cell]) => [access, cell]));
}

function dominanceFrontiers(cfg: Cfg): Map<Block, Set<Block>> {
  const frontiers = new Map<Block, Set<Block>>();
  for (const block of cfg.order) {
    for (const predecessor of cfg.predecessors(block)) {
      for (let runner = predecessor; runner !== cfg.dominator(block); runner = must(cfg.dominator(runner))) {
        getOrAdd(frontiers, runner, () => new Set<Block>()).add(block);
      }
    }
  }
  return frontiers;
}

function placePhis(cfg: Cfg, cells: Iterable<Cell>): Map<Phi, Cell> {
  const frontiers = dominanceFrontiers(cfg);
  const frontierOf = (block: Block) => [...(frontiers.get(block) ?? [])];
  const placed = new Map<Phi, Cell>();
  for (const cell of cells) {
    for (const block of closure([...cell.writers].flatMap(frontierOf), frontierOf)) {
      placed.set(new Builder(block).phi(cell.type), cell);
    }
  }
  return placed;
}

/** Returns whether it promoted any. */
export function promoteSlots(func: Func): boolean {
  const cfg = removeUnreachableBlocks(func);
  const cellOf = findCells(func);
  if (cellOf.size === 0) return false;
  const placed = placePhis(cfg, new Set(cellOf.values()));
  const replacements: Replacements = new Map();
  const current = new Map<Cell, Value>();
  const contents = (cell: Cell) => current.get(cell) ?? undefinedOf(cell.type);

  function visit(block: Block): void {
    const shadowed = new Map<Cell, Value>();
    function assign(cell: Cell, value: Value): void {
      if (!shadowed.has(cell)) shadowed.set(cell, contents(cell));
      current.set(cell, value);
    }
    for (const phi of block.phis) if (placed.has(phi)) assign(must(placed.get(phi)), phi);
    const build = new Builder(block);
    for (const instruction of block.body.splice(0)) {
      const cell = cellOf.get(instruction);
      if (!cell) {
        block.body.push(instruction);
      } else if (instruction.op === "load") {
        replacements.set(instruction, build.convert("bitcast", instruction.type, contents(cell)));
      } else {
        const value = build.convert("bitcast", cell.type, resolve(replacements, operand(instruction, 1)));
        assign(cell, cell.size < bytesOf(cell.type) ? build.binary("and", value, 256 ** cell.size - 1) : value);
      }
    }
    for (const phi of block.end.targets.flatMap((target) => target.phis)) {
      const cell = placed.get(phi);
      if (!cell) continue;
      phi.args.push(contents(cell));
      phi.from.push(block);
    }
    for (const child of cfg.children(block)) visit(child);
    for (const [cell, value] of shadowed) current.set(cell, value);
  }

  visit(entryOf(func));
  replaceUses(func, replacements);
  removeDeadCode(func);
  return true;
}
