// What a plain run tells a learner.
import { describe, expect, test } from "vitest";
import { curun, folderWith } from "./support/curun.ts";

const SOURCE = `#include <cstdio>
__global__ void store(int *p, int i) { p[i + threadIdx.x] = 1; }
__global__ void onChip(int *p, int i) { __shared__ int s[32]; s[i] = 1; __syncthreads(); *p = s[0]; }
__global__ void wide(float4 *p) { p[0] = p[1]; }
__global__ void say() { printf("hello\\n"); }
__device__ int descend(volatile int *p) { return *p ? 0 : descend(p) ^ descend(p + 1); }
__global__ void recurse(int *p) { *p = descend(p); }
int main(int, char **argv) {
    int *device, host[64], *null = (int *)argv[2];
    cudaMalloc(&device, 256);
    auto is = [&](const char *name) { return !strcmp(argv[1], name); };
    if (is("ignored")) for (int i = 0; i < 3; i++) cudaMemcpy(host, device, 4, cudaMemcpyHostToDevice);
    if (is("checked")) return cudaMemcpy(host, device, 4, cudaMemcpyHostToDevice) == cudaSuccess;
    if (is("launch")) store<<<1, 2048>>>(device, 0);
    if (is("read later")) { store<<<0, 1>>>(device, 0); return cudaGetLastError() == cudaSuccess; }
    if (is("host pointer")) store<<<2, 3>>>(host, 0);
    if (is("far")) store<<<1, 32>>>(device, -(1 << 22));
    if (is("near")) store<<<1, 32>>>(device, 100);
    if (is("shared")) onChip<<<1, 1>>>(device, 40);
    if (is("misaligned")) wide<<<1, 1>>>((float4 *)(device + 1));
    if (is("recursion")) recurse<<<1, 1>>>(device);
    if (is("device pointer")) printf("%d", device[3]);
    if (is("null")) { puts("before"); *null = 1; }
    if (is("too large")) cudaMalloc(&device, 4000000000u);
    if (is("unsynchronised")) return say<<<1, 1>>>(), 0;
    return cudaDeviceSynchronize() / 100;
}`;

const cwd = folderWith({ "main.cu": SOURCE });
const run = (scenario, ...flags) => curun(["main.cu", ...flags, "--", scenario], { cwd });

describe("a notice names the line and the cause", () => {
  test.each([
    [
      "ignored",
      0,
      /^main.cu:12:\d+: warning: cudaMemcpy failed with cudaErrorInvalidValue.*this copy is cudaMemcpyDeviceToHost/s,
    ],
    ["launch", 0, /^main.cu:14:\d+: warning: this launch failed.*store<<<1, 2048>>>.*at most 1024 threads/s],
    ["too large", 0, /^main.cu:24:\d+: warning: cudaMalloc failed with cudaErrorMemoryAllocation.*3.7 GiB/s],
    [
      "host pointer",
      7,
      /^main.cu:2:\d+: error: kernel `store` stopped with cudaErrorIllegalAddress.*thread \(0,0,0\).*host memory/s,
    ],
    ["far", 7, /^main.cu:2:\d+: error: kernel `store`.*16 MiB before the 256 bytes allocated at main.cu:10/s],
    ["shared", 7, /^main.cu:3:\d+: error: kernel `onChip`.*byte 160 of the block's shared memory/s],
    ["misaligned", 7, /^main.cu:4:\d+: error: kernel `wide` stopped with cudaErrorMisalignedAddress.*multiple of 16/s],
    ["recursion", 7, /^main.cu:6:\d+: error: kernel `recurse`.*ran out of stack/s],
    ["device pointer", 139, /^main.cu:22:\d+: error: the host reads device memory.*allocated at main.cu:10/s],
    ["null", 139, /^main.cu:23:\d+: error: the host writes through a null pointer/],
    ["unsynchronised", 0, /^curun: note: .*without waiting.*cudaDeviceSynchronize/s],
  ])("%s", async (scenario, expectedStatus, notice) => {
    const { status, stderr } = await run(scenario);
    expect(stderr).toMatch(notice);
    expect(stderr.match(/: (error|warning): |^curun: /gm)).toHaveLength(1);
    expect(status).toBe(expectedStatus);
  });
});

test.each(["checked", "read later", "near"])("there is nothing to say about %s", async (scenario) => {
  expect(await run(scenario)).toMatchObject({ status: 0, stderr: "" });
});

test("--quiet keeps the output and the status, and says nothing", async () => {
  expect(await run("null", "--quiet")).toMatchObject({ status: 139, stdout: "before\n", stderr: "" });
  expect(await run("unsynchronised", "--quiet")).toMatchObject({ status: 0, stdout: "hello\n", stderr: "" });
});
