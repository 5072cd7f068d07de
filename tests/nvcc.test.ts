// nvcc's command line, and the build systems that write it.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseArguments } from "../src/cli/arguments.ts";
import { curun, execute, folderWith } from "./support/curun.ts";

const parse = (line) => parseArguments(line.split(" "));
const has = (command) => process.platform !== "win32" && !spawnSync(command, ["--version"]).error;

describe("flags", () => {
  test.each(["-Ia -Ib", "-I a -I=b", "-I a,b", "--include-path=a --include-path b", "-Xcompiler -Ia,-Ib"])(
    "%s",
    (line) => expect(parse(line).compile.preprocessor).toEqual(["-I", "a", "-I", "b"]),
  );

  test.each([
    "-O3 -O 2 -g -lineinfo -m64 -m 64 --machine=64 -t0 -t=0 --threads 0 --use_fast_math -v -link -w",
    "-ccbin g++ -ccbin=/usr/bin/g++ -Xptxas -v --ptxas-options=-v,-O3 -Xlinker -rpath -Xcudafe --display_error_number",
    "-gencode arch=compute_80,code=sm_80 --generate-code=arch=compute_90,code=[compute_90,sm_90] -code sm_90 -arch native",
    "-maxrregcount 32 --maxrregcount=32 -Werror all-warnings -Wno-deprecated-gpu-targets --cudart shared -rdc false",
    "-forward-unknown-to-host-compiler -Wall -Werror -fPIC -march=native -pthread -Wl,-rpath,x -O -framework GLUT",
  ])("%s names no file and draws no note", (line) =>
    expect(parse(line)).toMatchObject({ inputs: [], libraries: [], notes: [] }),
  );

  test.each([
    ["-std c++14 --std=c99", { compile: { standard: "c++14", cStandard: "gnu99" } }],
    ["-Xcompiler=-Wall,-fopenmp", { compile: { openmp: true } }],
    ["-DF(a,b)=a,G -dc", { compile: { preprocessor: ["-D", "F(a,b)=a", "-D", "G", "-D", "__CUDACC_RDC__"] } }],
    [
      "-arch=sm_80 -lm,z --x=cu -o out",
      { compile: { architecture: 80 }, libraries: ["m", "z"], language: "cuda", output: "out" },
    ],
    ["-run --run-args a,b", { phase: "run", programArguments: ["a", "b"] }],
  ])("%s", (line, expected) => expect(parse(line)).toMatchObject(expected));

  test("options files", () => {
    const path = join(folderWith({ options: '-I"a b" -DTEXT=\\"x\\"\nmain.cu' }), "options");
    expect(parseArguments(["--options-file", path])).toMatchObject({
      inputs: ["main.cu"],
      compile: { preprocessor: ["-I", "a b", "-D", 'TEXT="x"'] },
    });
  });

  test.each(["--no-such-flag", "-o", "-std=c++99", "-arch=pentium", "-cubin"])("%s is refused", (line) =>
    expect(() => parse(line)).toThrow(),
  );
});

const PROJECT = {
  "include/project.h": 'int onDevice(int x);\nextern "C" int seed(void);\n',
  "twice.cu": "__device__ int twice(int x) { return 2 * x; }\n",
  "kernels.cu": `#include "project.h"
    __device__ int twice(int x);
    __managed__ int value;
    __global__ void kernel(int x) { value = twice(x) + __CUDACC_RDC__; }
    int onDevice(int x) { kernel<<<1, 1>>>(x); cudaDeviceSynchronize(); return value; }`,
  "seed.c": "int seed(void) { int class = 20; return class; }\n",
  "main.cpp": `#include <stdio.h>
    #include "project.h"
    int main(int argc, char **argv) { printf("%d %s\\n", onDevice(seed()), argv[argc - 1]); return 3; }`,
};

test.runIf(has("make") && has("ar"))("a Makefile that uses g++, gcc and ar", async () => {
  const Makefile = `CUDA_PATH = /usr/local/cuda
app: main.o seed.o link.o libkernels.a
\tg++ -o $@ main.o seed.o link.o -L. -lkernels -L$(CUDA_PATH)/lib64 -lcudart
link.o: kernels.o twice.o
\tnvcc -dlink $^ -o $@
libkernels.a: kernels.o twice.o
\tar rcs $@ $^
%.o: %.cu
\t$(CUDA_PATH)/bin/nvcc -Iinclude -I$(CUDA_PATH)/include -MMD -dc $<
CPPFLAGS = -Iinclude -Wall
`;
  const cwd = folderWith({ ...PROJECT, Makefile });
  expect(await curun(["make", "-sj2"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(await execute(["./app", "a b"], { cwd })).toMatchObject({ status: 3, stdout: "41 a b\n" });
  expect(readFileSync(join(cwd, "kernels.d"), "utf8")).toBe("kernels.o : kernels.cu \\\n    include/project.h\n");

  const incomplete = await curun(["nvcc", "main.o", "seed.o"], { cwd });
  expect(incomplete.stderr).toMatch(/^main.cpp:3:\d+: error: `onDevice` is used but never defined/);
  expect(incomplete.status).toBe(2);

  expect((await curun(["nvcc", "-lib", "kernels.o", "twice.o", "seed.o", "-o", "all.a"], { cwd })).status).toBe(0);
  expect((await curun(["nvcc", "main.o", "all.a"], { cwd })).status).toBe(0);
  expect((await curun(["a.out", "--", "x"], { cwd })).stdout).toBe("41 x\n");
  writeFileSync(join(cwd, "a.out"), readFileSync(join(cwd, "a.out")).subarray(0, 5000));
  expect(await curun(["a.out"], { cwd })).toMatchObject({ status: 2, stderr: expect.stringMatching(/damaged/) });
});

test.runIf(has("cmake") && has("make"))("a CMake project", async () => {
  const lists = `cmake_minimum_required(VERSION 3.18)
    project(app LANGUAGES C CXX CUDA)
    find_package(CUDAToolkit REQUIRED)
    add_executable(app main.cpp seed.c kernels.cu twice.cu)
    set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
    target_include_directories(app PRIVATE include)
    target_link_libraries(app CUDA::cudart)`;
  const cwd = folderWith({ ...PROJECT, "CMakeLists.txt": lists });
  const toolchain = join((await curun(["home"])).stdout.trim(), "toolchain.cmake");
  for (const args of [
    ["-B", "build", `-DCMAKE_TOOLCHAIN_FILE=${toolchain}`],
    ["--build", "build", "-j2"],
  ])
    expect(await execute(["cmake", ...args], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect((await execute(["build/app"], { cwd })).stdout).toBe("41 build/app\n");
});

test("-E and --version print what scripts look for", async () => {
  const cwd = folderWith({ "a.c": "int x = VALUE;" });
  expect((await curun(["nvcc", "-E", "-DVALUE=7", "a.c"], { cwd })).stdout).toContain("int x = 7;");
  expect((await curun(["nvcc", "--version"])).stdout).toMatch(/release 13\.0, V13\.0\.\d+/);
});
