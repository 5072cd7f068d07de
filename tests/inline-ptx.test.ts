// What inline PTX is refused, and with which words. tests/programs/numeric has what it computes.
import { describe, expect, it } from "vitest";
import { instructionsOf } from "../src/ir/ir.ts";
import { verifyModule } from "../src/ir/verify.ts";
import { importLlvm } from "../src/llvm/import.ts";

/** The refusals of a function with one `asm` statement, which has an output and an input. */
function refusalsOf(text: string): string[] {
  const llvm = ["define i32 @f(i32 %0) {", `  %2 = call i32 asm "${text}", "=r,r"(i32 %0)`, "  ret i32 %2", "}"];
  const module = importLlvm(llvm.join("\n"), "main.cu");
  verifyModule(module);
  return [...module.functions.values()]
    .flatMap(instructionsOf)
    .flatMap((one) => (one.op === "unsupported" ? [one.what] : []));
}

describe("inline PTX", () => {
  it.each(["", "// nothing", "start: mov.u32 $0, WARP_SZ;", "{ .reg .u32 %t<2>; mov.u32 %t1, $1; mov.u32 $0, %t1; }"])(
    "accepts %j",
    (text) => expect(refusalsOf(text)).toEqual([]),
  );

  it.each([
    ["wgmma.fence.sync.aligned;", "instruction `wgmma.fence.sync.aligned`"],
    ["prmt.b32.f4e $0, $1, $1, $1;", "instruction `prmt.b32.f4e`"],
    ["cvt.rn.satfinite.e4m3x2.f32 $0, $1, $1;", "instruction `cvt.rn.satfinite.e4m3x2.f32`"],
    ["tex.2d.v4.s32.f32 $0, [$1, {$1, $1}];", "`tex.2d.v4.s32.f32` with these operands"],
    ["add.u32 $0, $1;", "with so few operands"],
    ["add.u32 $1, $1, 1;", "neither an output nor a declared register"],
    ["addc.u32 $0, $1, 0;", "nothing earlier in the function sets the carry"],
    ["bar.sync 1, 64;", "for a part of the block"],
    ["mov.u32 $0, %envreg3;", "the name `%envreg3`"],
    [".shared .b32 x;", "directive `.shared`"],
    ["bra elsewhere;", "to a label outside"],
    ["{ .reg .pred p; @p bra end; @p vadd4.u32 $0, $1; end: }", "instruction `vadd4.u32`"],
    ["exit;", "isn't inlined into the kernel"],
    ["{ mov.u32 $0, 1;", "this inline PTX"],
  ])("refuses %j", (text, words) => expect(refusalsOf(text)).toEqual([expect.stringContaining(words)]));
});
