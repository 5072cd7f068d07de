import { type Arithmetic, bitsOf, operand } from "../ir/ir.ts";
import { classOf, type Writer } from "./writer.ts";

/** The IR's operations that are one instruction. `#` stands for the width of the first operand. */
const OPCODES = {
  add: "add.s#",
  ptradd: "add.s#",
  sub: "sub.s#",
  mul: "mul.lo.s#",
  sdiv: "div.s#",
  udiv: "div.u#",
  srem: "rem.s#",
  urem: "rem.u#",
  smin: "min.s#",
  smax: "max.s#",
  umin: "min.u#",
  umax: "max.u#",
  // An explicit rounding keeps the driver from fusing what we didn't.
  fadd: "add.rn.f#",
  fsub: "sub.rn.f#",
  fmul: "mul.rn.f#",
  fdiv: "div.rn.f#",
  fma: "fma.rn.f#",
  sqrt: "sqrt.rn.f#",
  fmin: "min.f#",
  fmax: "max.f#",
  fneg: "neg.f#",
  fabs: "abs.f#",
  floor: "cvt.rmi.f#.f#",
  ceil: "cvt.rpi.f#.f#",
  ftrunc: "cvt.rzi.f#.f#",
  nearest: "cvt.rni.f#.f#",
  eq: "setp.eq.b#",
  ne: "setp.ne.b#",
  slt: "setp.lt.s#",
  sle: "setp.le.s#",
  ult: "setp.lt.u#",
  ule: "setp.le.u#",
  feq: "setp.eq.f#",
  fne: "setp.neu.f#",
  flt: "setp.lt.f#",
  fle: "setp.le.f#",
  trunc: "cvt.u32.u64",
  bitcast: "mov.b#",
} as const;

const SHIFTS = { shl: "shl.b", lshr: "shr.u", ashr: "shr.s" } as const;

export function writeArithmetic(w: Writer, instruction: Arithmetic): void {
  const { op, type } = instruction;
  const source = operand(instruction, 0).type;
  const [from, to, result] = [bitsOf(source), bitsOf(type), w.of(instruction)];
  const operands = instruction.args.map((value) => w.of(value));
  const [a = "", b = "", c = ""] = operands;
  // Counts of bits have 32 bits, whatever they count.
  const count = (opcode: string, value: string) =>
    w.emit(`cvt.u${to}.u32`, result, w.compute("b32", `${opcode}.b${from}`, value));
  switch (op) {
    case "and":
    case "or":
    case "xor":
      return w.emit(`${op}.${classOf(type)}`, result, a, b);
    case "shl":
    case "lshr":
    case "ashr":
      return w.emit(SHIFTS[op] + to, result, a, to === 64 ? w.compute("b32", "cvt.sat.u32.u64", b) : b);
    case "popcount":
      return count("popc", a);
    case "clz":
      return count("clz", a);
    case "ctz":
      return count("clz", w.compute(classOf(type), `brev.b${from}`, a));
    case "copysign":
      return w.emit(`copysign.f${to}`, result, b, a);
    case "select":
      if (type !== "i1") return w.emit(`selp.b${to}`, result, b, c, a);
      return w.emit("xor.pred", result, c, w.compute("pred", "and.pred", a, w.compute("pred", "xor.pred", b, c)));
    case "zext":
    case "sext": {
      const sign = op === "sext" ? "s" : "u";
      if (source === "i1") return w.emit(`selp.s${to}`, result, op === "sext" ? -1 : 1, 0, a);
      return w.emit(`cvt.${sign}${to}.${sign}${from}`, result, a);
    }
    case "fconvert":
      return w.emit(to === 64 ? "cvt.f64.f32" : "cvt.rn.f32.f64", result, a);
    case "sitofp":
    case "uitofp":
      return w.emit(`cvt.rn.f${to}.${op[0]}${from}`, result, a);
    case "fptosi":
      return w.emit(`cvt.rzi.s${to}.f${from}`, result, a);
    case "fptoui":
      return w.emit(`cvt.rzi.u${to}.f${from}`, result, a);
    default:
      return w.emit(OPCODES[op].replaceAll("#", String(from)), result, ...operands);
  }
}
