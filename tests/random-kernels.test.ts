// Vector code, lane-by-lane code and a simulation must agree. FIRST_SEED picks other kernels.
import { beforeAll, expect, test } from "vitest";
import { curun, folderWith } from "./support/curun.ts";
import { INPUT_WORDS, OUTPUTS_PER_THREAD, randomKernel, simulate } from "./support/random-kernels.ts";

const KERNELS = 40;
const [BLOCKS, N] = [3, 45];
const SHAPES = [
  [64, 1, 1],
  [77, 1, 1],
  [16, 5, 1],
  [8, 4, 3],
  [12, 7, 1],
  [5, 3, 7],
  [32, 3, 1],
  [3, 1, 1],
  [2, 33, 1],
  [160, 1, 1],
];

const seeds = Array.from({ length: KERNELS }, (_, i) => Number(process.env.FIRST_SEED ?? 1) + i);
const launches = seeds.flatMap((seed) => {
  const kernel = randomKernel(seed);
  return [seed, 3 * seed + 1].map((choice) => ({ seed, kernel, shape: SHAPES[choice % SHAPES.length] }));
});

const hash = (words) => words.reduce((total, word) => (Math.imul(total, 31) + word) >>> 0, 0);

const source = `
${[...new Set(launches.map(({ kernel }) => kernel.cuda))].join("\n")}

unsigned *words, *results;

void run(int seed, void (*kernel)(const unsigned *, unsigned *, unsigned *, unsigned), dim3 block) {
    unsigned outputs = ${OUTPUTS_PER_THREAD * BLOCKS} * block.x * block.y * block.z, hash = 0;
    cudaMemset(results, 0, 4 * (outputs + 8));
    kernel<<<${BLOCKS}, block>>>(words, results, results + outputs, ${N});
    int status = cudaDeviceSynchronize();
    for (unsigned i = 0; i < outputs + 8; i++) hash = hash * 31 + results[i];
    printf("seed %d block %u,%u,%u status %d hash %u\\n", seed, block.x, block.y, block.z, status, hash);
}

int main() {
    cudaMallocManaged(&words, 4 * ${INPUT_WORDS});
    cudaMallocManaged(&results, 1 << 16);
    for (unsigned i = 0; i < ${INPUT_WORDS}; i++) words[i] = (i + 1) * 2654435761u ^ i >> 3;
    ${launches.map(({ seed, shape }) => `run(${seed}, kernel${seed}, dim3(${shape}));`).join("\n")}
}`;

let cwd = "";
let expected = [];
beforeAll(() => {
  cwd = folderWith({ "main.cu": source });
  expected = launches.map(
    ({ seed, kernel, shape }) =>
      `seed ${seed} block ${shape} status 0 hash ${hash(simulate(kernel, BLOCKS, shape, N))}`,
  );
});

test.each([
  ["lane by lane", { CURUN_LANES: "1" }],
  ["a warp at a time", { CURUN_LANES: "32" }],
  ["eight lanes at a time, without relaxed SIMD", { CURUN_LANES: "8", CURUN_NO_RELAXED_SIMD: "1" }],
])("random kernels run %s", async (_, env) => {
  const { stdout, stderr } = await curun(["main.cu", "-w"], { cwd, env });
  expect(stderr).toBe("");
  expect(stdout.trim().split("\n")).toEqual(expected);
});
