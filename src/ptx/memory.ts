import { MiB } from "../base/numbers.ts";
import { type Access, type InstructionOf, operand } from "../ir/ir.ts";
import type { AtomicOp } from "../ir/operations.ts";
import { splitOffset } from "../ir/pointers.ts";
import { LOCAL_WINDOW, SHARED_WINDOW } from "./target.ts";
import type { Writer } from "./writer.ts";

export const ARGUMENTS = "arguments";

/** A pointer is at least this far from the edge of its window, so a smaller offset can be added after widening. */
const FOLDED_OFFSET = 1 * MiB;

const widen = (w: Writer, pointer: string) => w.compute("b64", "cvt.u64.u32", pointer);
const isBelow = (w: Writer, pointer: string, limit: number) => w.compute("pred", "setp.lt.u32", pointer, limit);

function globalBase(w: Writer, pointer: string): string {
  const { hostBase, deviceBase, split } = w.target;
  return w.compute("b64", "selp.b64", hostBase, deviceBase, isBelow(w, pointer, split));
}

function genericBase(w: Writer, pointer: string): string {
  const windowBase = (space: string, start: number) =>
    w.compute("b64", "sub.u64", w.compute("b64", `cvta.${space}.u64`, w.compute("b64", "mov.b64", 0)), start);
  const onChip = w.compute(
    "b64",
    "selp.b64",
    windowBase("shared", SHARED_WINDOW),
    windowBase("local", LOCAL_WINDOW),
    isBelow(w, pointer, LOCAL_WINDOW),
  );
  return w.compute("b64", "selp.b64", globalBase(w, pointer), onChip, isBelow(w, pointer, SHARED_WINDOW));
}

/** The state space of an access, and its address in that space. */
function addressOf(w: Writer, access: Access): { space: string; address: string } {
  const split = splitOffset(access);
  const isFolded = Math.abs(split.offset) < FOLDED_OFFSET && (access.space === "global" || access.space === "shared");
  const pointer = w.of(isFolded ? split.base : operand(access, 0));
  const at = (space: string, register: string) => ({ space, address: `[${register}+${isFolded ? split.offset : 0}]` });
  const plusPointer = (base: string) => w.compute("b64", "add.u64", base, widen(w, pointer));
  switch (access.space) {
    case "global":
      return at(
        ".global",
        w.target.reachesHost
          ? plusPointer(globalBase(w, pointer))
          : w.compute("b64", "mov.b64", `{${pointer}, ${w.compute("b32", "mov.b32", w.target.deviceBase >> 32n)}}`),
      );
    case "shared":
      return at(".shared", w.compute("b32", "sub.u32", pointer, SHARED_WINDOW));
    case "local":
      return access.op === "atomic"
        ? at("", plusPointer(genericBase(w, pointer)))
        : at(".local", widen(w, w.compute("b32", "sub.u32", pointer, LOCAL_WINDOW)));
    case "arguments":
      return at(".param", plusPointer(w.compute("b64", "mov.b64", ARGUMENTS)));
    case "unknown":
      return at("", plusPointer(genericBase(w, pointer)));
  }
}

export function writeLoadOrStore(w: Writer, access: InstructionOf<"load" | "store">): void {
  const { space, address } = addressOf(w, access);
  const suffix = `${access.volatile && space !== ".local" && space !== ".param" ? ".volatile" : ""}${space}.u${8 * access.size}`;
  if (access.op === "load") w.emit(`ld${suffix}`, w.of(access), address);
  else w.emit(`st${suffix}`, address, w.of(operand(access, 1)));
}

const ATOMICS: Record<AtomicOp, string> = {
  add: "add.u",
  and: "and.b",
  or: "or.b",
  xor: "xor.b",
  smin: "min.s",
  smax: "max.s",
  umin: "min.u",
  umax: "max.u",
  fadd: "add.f",
  exchange: "exch.b",
  increment: "inc.u",
  decrement: "dec.u",
  cas: "cas.b",
};

export function writeAtomic(w: Writer, atomic: InstructionOf<"atomic">): void {
  const { space, address } = addressOf(w, atomic);
  const opcode = `atom${space}.${ATOMICS[atomic.operation]}${8 * atomic.size}`;
  const values = atomic.args.slice(1).map((value) => w.of(value));
  if (atomic.size !== 2) return w.emit(opcode, w.of(atomic), address, ...values);
  w.emit(
    "cvt.u32.u16",
    w.of(atomic),
    w.compute("b16", opcode, address, ...values.map((value) => w.compute("b16", "cvt.u16.u32", value))),
  );
}
