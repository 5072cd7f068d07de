// Sources as people save them, and what curun says when it can't build one.
import { describe, expect, test } from "vitest";
import { joinChevrons } from "../src/toolchain/source/chevrons.ts";
import { decodeSource } from "../src/toolchain/source/encodings.ts";
import { escapeRegisterNames } from "../src/toolchain/source/inline-assembly.ts";
import { curun, folderWith, runSource } from "./support/curun.ts";

describe("encodings", () => {
  // The bytes are from Python's codecs.
  test.each([
    ["cp949", "결과가 맞습니다", "b0e1b0fab0a120b8c2bdc0b4cfb4d9"],
    ["cp949", "똠방각하 테스트", "8c63b9e6b0a2c7cf20c5d7bdbac6ae"],
    ["cp949", "합", "c7d5"],
    ["gbk", "矩阵乘法，结果正确", "bed8d5f3b3cbb7a8a3acbde1b9fbd5fdc8b7"],
    ["gbk", "线程索引", "cfdfb3cccbf7d2fd"],
    ["gbk", "耗时", "bac4cab1"],
    ["shift_jis", "結果を表示する", "8c8b89ca82f0955c8ea682b782e9"],
    ["shift_jis", "行列積 性能", "8d7397f190cf2090ab945c"],
    ["cp1251", "Время работы ядра", "c2f0e5ecff20f0e0e1eef2fb20ffe4f0e0"],
    ["cp1252", "Größe, número", "4772f6df652c206efa6d65726f"],
  ])("%s: %s", (_, text, hex) => {
    const bytes = Buffer.concat([Buffer.from('puts("'), Buffer.from(hex, "hex"), Buffer.from('");\r\n')]);
    expect(decodeSource(bytes)).toBe(`puts("${text}");\n`);
  });

  const utf16 = (text) => Buffer.from(text, "utf16le");
  test.each([
    ["UTF-8 with a mark", Buffer.from("\ufeffint 합;\r\n")],
    ["UTF-16LE with a mark", utf16("\ufeffint 합;\r\n")],
    ["UTF-16LE without one", utf16("int 합;\n")],
    ["UTF-16BE", utf16("\ufeffint 합;\r").swap16()],
  ])("%s", (_, bytes) => expect(decodeSource(bytes)).toBe("int 합;\n"));

  test("binary files are not text", () => {
    expect(decodeSource(Buffer.from("\x7fELF\x02\x01\0\0"))).toBeUndefined();
    expect(decodeSource(Buffer.from("\0asm\x01\0\0\0"))).toBeUndefined();
  });
});

test.each([
  ["k << <1, 2 >> > (x);", "k <<< 1, 2 >>>  (x);"],
  ["k< < <1, n<int> > > >();", "k<<<  1, n<int> >>>  ();"],
  ["k <<\n<1, 2>>\n>();", "k <<<\n1, 2>>>\n();"],
  ["friend A operator<< <T>(B<C<D>> >);", undefined],
  ['// k << <1, 1 >> >\nputs("<< < >> >"); R"x()" << <)x";', undefined],
])("chevrons in %j", (source, joined = source) => expect(joinChevrons(source)).toBe(joined));

test("register names in inline PTX get their second percent sign", () => {
  const source = 'asm("mov.u32 %0, %smid; add %0, %%tid.x;" : "=r"(x)); asm("mov %r1, 0;"); f(a ? "%d" : "%s");';
  expect(escapeRegisterNames(source)).toBe(source.replace("%smid", "%%smid"));
});

test("a program from Windows runs, with a note for each thing that nvcc would refuse", async () => {
  const cwd = folderWith({
    "내 폴더/Inc/Value.h": Buffer.from("\ufeff#define VALUE\u00a042\r\n", "utf16le"),
    "내 폴더/main.cu": '#include "inc\\value.H"\r\nvoid main() { printf("%d %d\\n", VALUE, __LINE__); return; }\r\n',
  });
  const { status, stdout, stderr } = await curun(["내 폴더/main.cu", "-arch=sm_35"], { cwd });
  expect([status, stdout]).toEqual([0, "42 2\n"]);
  expect(stderr).toMatch(/note: today's nvcc would refuse sm_35/);
  expect(stderr).toMatch(/main.cu:1:10: note: .* backslashes .* write Inc\/Value.h/);
  expect(stderr).toMatch(/main.cu:2:1: note: .* `void main`/);
  expect(stderr).toMatch(/Value.h:1:14: note: .* non-breaking space/);
});

test.each([
  [
    "curly quotes",
    "int main() {\n  puts(“a b”);\n}",
    /^main.cu:2:\d+: error: this is a curly quote \(U\+201C\).*\n.*\n.*\n$/,
  ],
  ["a missing library", "#include <cudnn.h>", /main.cu:1:10: .*'cudnn.h'[\s\S]*help: curun doesn't have cuDNN/],
  [
    "an undefined device function",
    "__device__ int f(int);\n__global__ void k() { f(1); }\nint main() {}",
    /main.cu:2:\d+: error: `f` is used in device code but never defined/,
  ],
  ["x86 intrinsics", "\n#include <mmintrin.h>", /^main.cu:2: error: curun doesn't have x86 or Arm intrinsics.*\n$/],
  ["deep nesting", `int x = ${"(".repeat(9999)}1${")".repeat(9999)};`, /main.cu:1:\d+: .*nesting level exceeded/],
  ["a binary file", "\x7fELF\0\0", /^curun: error: main.cu is a binary file, not CUDA source\n$/],
  ["a huge file", " ".repeat(33 << 20), /main.cu has 33 MiB, and a source may have 32 MiB/],
])("%s is refused by name", async (_, source, message) => {
  const { status, stderr } = await runSource(source);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});
