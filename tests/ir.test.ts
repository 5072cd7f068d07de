import { expect, test } from "vitest";
import { Cfg } from "../src/ir/cfg.ts";
import { cloneFunction } from "../src/ir/edit.ts";
import { parseModule } from "../src/ir/parse.ts";
import { makeReducible } from "../src/ir/passes/make-reducible.ts";
import { promoteSlots } from "../src/ir/passes/promote-slots.ts";
import { simplify } from "../src/ir/passes/simplify.ts";
import { KernelPreparer } from "../src/ir/prepare-kernel.ts";
import { printFunction, printModule } from "../src/ir/print.ts";
import { verifyFunction, verifyModule } from "../src/ir/verify.ts";
import { readDeviceLibrary } from "../src/node/device-library.ts";

const functionOf = (body) => parseModule(`function "f"(i32, i1, ptr) i32 {\n${body}\n}`).functions.get("f");
const bodyOf = (func) =>
  printFunction(func)
    .split("\n")
    .slice(1, -2)
    .map((line) => line.trim())
    .join(" ");

test("the whole device library parses, verifies and prints as it was", () => {
  const printed = Object.values(readDeviceLibrary());
  expect(printed.length).toBeGreaterThan(100);
  for (const text of printed) expect(printModule(parseModule(text))).toBe(text);
  verifyModule(parseModule(printed.join("\n")));
});

test.each([
  ["b0: %3 = i32 frobnicate(%0) return(%3)", /unknown operation/],
  ["b0: return(%9)", /%9 is not defined/],
  ["b0: jump() b7", /b7 is not defined/],
  ["b0: %3 = i32 load(%2) align=4 return(%3)", /expected "size"/],
])("the parser refuses %s", (body, message) => {
  expect(() => functionOf(body)).toThrow(message);
});

test.each([
  ["b0: %3 = i32 add(%0, i64 1) return(%3)", /add in b0 has the wrong operands/],
  ["b0: %3 = i32 add(%4, %0) %4 = i32 add(%0, %0) return(%3)", /doesn't reach/],
  ["b0: branch(%1) b1 b2 b1: %3 = i32 add(%0, %0) jump() b2 b2: return(%3)", /b2 ends badly/],
  ["b0: branch(%1) b1 b2 b1: jump() b2 b2: %3 = i32 phi(%0) b0 return(%3)", /doesn't match its predecessors/],
  ["b0: branch(%0) b1 b2 b1: return(%0) b2: return(%0)", /b0 ends badly/],
  ["b0: %3 = i32 load(%0) size=4 align=4 space=global return(%3)", /load in b0 has the wrong operands/],
  ["b0: jump() b0", /entry has a predecessor/],
])("the verifier refuses %s", (body, message) => {
  expect(() => verifyFunction(functionOf(body))).toThrow(message);
});

test.each([
  ["b0: %3 = i32 mul(i32 8, %0) return(%3)", "b0: %3 = i32 shl(%0, i32 3) return(%3)"],
  ["b0: %3 = i32 sdiv(i32 7, i32 0) return(%3)", "b0: return(i32 -1)"],
  ["b0: %3 = i32 shl(i32 1, i32 32) return(%3)", "b0: return(i32 0)"],
  ["b0: branch(i1 1) b1 b2 b1: jump() b2 b2: %3 = i32 phi(%0, i32 5) b0 b1 return(%3)", "b0: return(i32 5)"],
  [
    "b0: %3 = i32 clz(%0) %4 = i32 clz(%0) %5 = i32 add(%3, %4) return(%5)",
    "b0: %3 = i32 clz(%0) %4 = i32 add(%3, %3) return(%4)",
  ],
])("%s simplifies", (before, after) => {
  const func = functionOf(before);
  simplify(func);
  expect(bodyOf(func)).toBe(after);
});

test("a slot written in a branch becomes a phi", () => {
  const access = "size=4 align=4 space=local";
  const func = functionOf(`b0: %3 = ptr slot() size=4 align=4 store(%3, %0) ${access} branch(%1) b1 b2
    b1: store(%3, i32 5) ${access} jump() b2 b2: %4 = i32 load(%3) ${access} return(%4)`);
  promoteSlots(func);
  expect(bodyOf(func)).toBe("b0: branch(%1) b1 b2 b1: jump() b2 b2: %3 = i32 phi(%0, i32 5) b0 b1 return(%3)");
});

test("a cycle with two entries gets one", () => {
  const tangled = functionOf(`b0: branch(%1) b1 b2
    b1: %3 = i32 phi(%0, %6) b0 b2 %4 = i1 ult(%3, i32 9) branch(%4) b2 b3
    b2: %5 = i32 phi(%0, %3) b0 b1 %6 = i32 add(%5, i32 1) jump() b1
    b3: return(%3)`);
  const jumpsIntoCycles = (func) => {
    const cfg = new Cfg(func);
    return cfg.order.flatMap((from) =>
      from.end.targets.filter((to) => cfg.rank(to) <= cfg.rank(from) && !cfg.dominates(to, from)),
    ).length;
  };
  const mended = cloneFunction(tangled);
  makeReducible(mended);
  verifyFunction(mended);
  expect([jumpsIntoCycles(tangled), jumpsIntoCycles(mended)]).toEqual([1, 0]);
});

test("a variable that an inlined callee reaches through a closure ends up in a register", () => {
  const word = "size=4 align=4 space=unknown";
  const module = parseModule(`
    function "read"(ptr) i32 { b0: %1 = ptr load(%0) ${word} %2 = i32 load(%1) ${word} return(%2) }
    function "kernel"() void kernel "kernel"(0 4) { b0:
      %0 = ptr slot() size=4 align=4 %1 = ptr slot() size=4 align=4 %2 = ptr argument() offset=0 size=4
      store(%0, i32 7) ${word} store(%1, %0) ${word} %3 = i32 call(%1) callee="read" store(%2, %3) ${word} return() }`);
  expect(bodyOf(new KernelPreparer(module).prepare("kernel").entry)).toBe(
    "b0: %0 = ptr argument() offset=0 size=4 store(%0, i32 7) size=4 align=4 space=global return()",
  );
});
