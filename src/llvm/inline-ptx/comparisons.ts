// Comparing and selecting.
import { isKeyOf } from "../../base/collections.ts";
import { at } from "../../base/errors.ts";
import { constant, float, type Value } from "../../ir/ir.ts";
import { integerCompare } from "../integers.ts";
import { takeFlush, unpackFloats } from "./floats.ts";
import { uniformly } from "./integers.ts";
import type { Lowerings, Step } from "./step.ts";
import { isAnyFloat, isSigned, PREDICATE, type PtxType } from "./types.ts";

const ORDERS = ["eq", "ne", "lt", "le", "gt", "ge"] as const;
type Order = (typeof ORDERS)[number];

const UNSIGNED_ORDERS = { lo: "lt", ls: "le", hi: "gt", hs: "ge" } as const;
/** These hold when either side is a NaN, so each is the opposite of an ordinary comparison. */
const OPPOSITES = { equ: "ne", neu: "eq", ltu: "ge", leu: "gt", gtu: "le", geu: "lt", nan: "num" } as const;

function compareFloats(step: Step, order: Order | "num", a: Value, b: Value): Value {
  const { build } = step;
  if (order === "num") return build.binary("and", build.compare("feq", a, a), build.compare("feq", b, b));
  if (order === "ne") return build.binary("or", build.compare("flt", a, b), build.compare("flt", b, a));
  if (order === "gt" || order === "ge") return build.compare(order === "gt" ? "flt" : "fle", b, a);
  return build.compare(`f${order}`, a, b);
}

function compareIntegers({ build }: Step, order: Order, type: PtxType, a: Value, b: Value): Value {
  if (order === "eq" || order === "ne") return build.compare(order, a, b);
  const [left, right] = order.startsWith("g") ? [b, a] : [a, b];
  return integerCompare(
    build,
    `${isSigned(type) ? "s" : "u"}${order.endsWith("t") ? "lt" : "le"}`,
    type.bits,
    left,
    right,
  );
}

/** Compares operands 1 and 2. */
function compare(step: Step, type: PtxType): Value {
  const [a, b] = [step.read(1, type), step.read(2, type)];
  if (!isAnyFloat(type)) {
    const order = step.need(step.take(...ORDERS, "lo", "ls", "hi", "hs"));
    return compareIntegers(step, isKeyOf(UNSIGNED_ORDERS, order) ? UNSIGNED_ORDERS[order] : order, type, a, b);
  }
  const flush = takeFlush(step, type);
  const floats = [a, b].flatMap((value) => unpackFloats(step, type, value)).map(flush);
  if (floats.length > 2) throw step.refusal();
  const order = step.need(step.take(...ORDERS, "num", "equ", "neu", "ltu", "leu", "gtu", "geu", "nan"));
  const test = (wanted: Order | "num") => compareFloats(step, wanted, at(floats, 0), at(floats, 1));
  return isKeyOf(OPPOSITES, order) ? step.build.not(test(OPPOSITES[order])) : test(order);
}

/** How a comparison is joined with the predicate in operand 3. */
function takeJoin(step: Step): (holds: Value) => Value {
  const op = step.take("and", "or", "xor");
  const other = op && step.read(3, PREDICATE);
  return (holds) => (op && other ? step.build.binary(op, holds, other) : holds);
}

export const COMPARISONS: Lowerings = {
  setp(step) {
    const [holds, join] = [compare(step, step.takeType()), takeJoin(step)];
    for (const [i, result] of step.items(0).entries())
      step.write(result, PREDICATE, join(i === 0 ? holds : step.build.not(holds)));
  },
  set(step) {
    const result = step.takeType();
    if (isAnyFloat(result) && result.kind !== "float") throw step.refusal();
    const holds = takeJoin(step)(compare(step, step.takeType()));
    step.write(
      0,
      result,
      step.build.select(
        holds,
        result.kind === "float" ? float(result.held, 1) : constant(result.held, 2 ** result.bits - 1),
        0,
      ),
    );
  },
  selp: uniformly((step, _, operand) => step.build.select(step.read(3, PREDICATE), operand(1), operand(2))),
  slct: uniformly((step, _, operand) => {
    const type = step.takeType();
    const chooser = takeFlush(step, type)(step.read(3, type));
    return step.build.select(
      step.build.compare(isAnyFloat(type) ? "fle" : "sle", constant(type.held, 0), chooser),
      operand(1),
      operand(2),
    );
  }),
};
