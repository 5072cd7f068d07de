import { isOneOf } from "../../base/collections.ts";
// One instruction on its way to IR: its modifiers, and reading and writing its operands.
import type { Builder } from "../../ir/builder.ts";
import { bitsOf, constant, float, floatValue, int, type Type, type Value, WARP_SIZE } from "../../ir/ir.ts";
import { Unsupported } from "../lexer.ts";
import { readSpecialRegister } from "../primitives.ts";
import type { Scope } from "../scope.ts";
import type { Instruction, Operand } from "./parse.ts";
import type { FunctionState, Names } from "./registers.ts";
import { integerType, isAnyFloat, POINTER, PREDICATE, PTX_TYPES, type PtxType, reinterpret } from "./types.ts";

/** By the opcode's first word. */
export type Lowerings = Readonly<Record<string, (step: Step) => void>>;

/** An operand, or its position. */
type Place = Operand | number;

export class Step {
  readonly build: Builder;
  readonly name: string;
  /** Those that the lowering hasn't yet taken into account. */
  private readonly modifiers: string[];

  constructor(
    private readonly instruction: Instruction,
    readonly scope: Scope,
    readonly names: Names,
    readonly state: FunctionState,
  ) {
    this.build = scope.build;
    [this.name = "", ...this.modifiers] = instruction.opcode.split(".");
  }

  get operandCount(): number {
    return this.instruction.operands.length;
  }

  /** `detail` continues the sentence that names the instruction. */
  refusal(detail = ""): Unsupported {
    return new Unsupported(`the inline PTX instruction \`${this.instruction.opcode}\`${detail && ` ${detail}`}`);
  }

  need<T>(value: T | undefined, detail?: string): T {
    if (value === undefined) throw this.refusal(detail);
    return value;
  }

  /** Takes the first modifier that is one of these. */
  take<T extends string>(...choices: readonly T[]): T | undefined {
    const index = this.modifiers.findIndex((modifier) => isOneOf(choices, modifier));
    return index < 0 ? undefined : (this.modifiers.splice(index, 1)[0] as T);
  }

  /** Takes modifiers that change nothing here. `L2` stands for every `L2::…` too. */
  ignore(...harmless: readonly string[]): void {
    const rest = this.modifiers.filter((modifier) => !harmless.includes(modifier.split("::")[0] ?? ""));
    this.modifiers.splice(0, this.modifiers.length, ...rest);
  }

  /** Whether the next type is one of floats. */
  get isOnFloats(): boolean {
    const type = this.modifiers.map((modifier) => PTX_TYPES.get(modifier)).find(Boolean);
    return type !== undefined && isAnyFloat(type);
  }

  takeType(): PtxType {
    return this.need(PTX_TYPES.get(this.take(...PTX_TYPES.keys()) ?? ""));
  }

  /** A modifier that nothing took might have changed the result. */
  finish(): void {
    if (this.modifiers.length > 0) throw this.refusal();
  }

  operand(place: Place): Operand {
    return typeof place === "number" ? this.need(this.instruction.operands[place], "with so few operands") : place;
  }

  /** The members of a list, or else the one operand. */
  items(place: Place): readonly Operand[] {
    const operand = this.operand(place);
    return operand.kind === "list" ? operand.items : [operand];
  }

  read(place: Place, type: PtxType): Value {
    const operand = this.operand(place);
    switch (operand.kind) {
      case "name":
        return operand.isNegated
          ? this.build.not(this.readName(operand.name, PREDICATE))
          : this.readName(operand.name, type);
      case "integer":
        return type.kind === "float"
          ? float(type.held, Number(operand.value))
          : constant(type.held, BigInt.asUintN(type.bits, operand.value));
      case "bits":
        if (type.kind !== "float" || type.held === operand.type) return constant(type.held, operand.value);
        return float(type.held, floatValue(constant(operand.type, operand.value)));
      case "decimal":
        if (type.kind === "float") return float(type.held, operand.value);
        break;
    }
    throw this.refusal("with these operands");
  }

  /** Reads every operand after the result. */
  sources(type: PtxType): Value[] {
    return this.instruction.operands.slice(1).map((operand) => this.read(operand, type));
  }

  /** An operand that must be known now: a number, or an "n" input. */
  immediate(place: Place): number {
    const operand = this.operand(place);
    const value = operand.kind === "name" ? this.names.register(operand.name)?.read() : this.read(operand, POINTER);
    if (value?.op !== "constant") throw this.refusal("without a constant operand");
    return Number(value.bits);
  }

  address(place: Place): Value {
    const operand = this.operand(place);
    if (operand.kind !== "address") throw this.refusal("without an address in brackets");
    return operand.terms
      .map((term, i) => this.read(term, i === 0 ? POINTER : integerType(true, POINTER.bits)))
      .reduce((base, offset) => this.build.offset(base, offset));
  }

  write(place: Place, type: PtxType, value: Value): void {
    const operand = this.operand(place);
    if (operand.kind === "name" && operand.name === "_") return;
    const register = operand.kind === "name" ? this.names.register(operand.name) : undefined;
    if (!register?.write) throw this.refusal("with a result that is neither an output nor a declared register");
    register.write(reinterpret(this.build, value, type, register.type));
  }

  /** Calls a function of the device library. */
  call(name: string, result: Type, ...args: Value[]): Value {
    return this.build.emit({ op: "call", callee: `__curun_${name}` }, result, ...args);
  }

  private readName(name: string, type: PtxType): Value {
    const register = this.names.register(name);
    if (register) return reinterpret(this.build, register.read(), register.type, type);
    const special =
      name === "WARP_SZ"
        ? int(WARP_SIZE)
        : name.startsWith("%")
          ? readSpecialRegister(this.build, name.slice(1))
          : undefined;
    if (!special) throw new Unsupported(`the name \`${name}\` in inline PTX`);
    return reinterpret(this.build, special, integerType(false, bitsOf(special.type)), type);
  }
}
