// What the host program is told, and how it ends. Each source is built once, and an argument picks its part.
import { describe, expect, test } from "vitest";
import { curun, folderWith } from "./support/curun.ts";

function program(source) {
  const cwd = folderWith({ "main.cu": source });
  const lineOf = (mark) => source.split("\n").findIndex((line) => line.endsWith(`// ${mark}`)) + 1;
  return { lineOf, run: (part, options) => curun(["main.cu", "--", part], { cwd, ...options }) };
}

describe("long and size_t", () => {
  const { lineOf, run } = program(`
    typedef long Count;
    #define MEGA (1 << 20)
    const size_t fits = 1000 * MEGA * sizeof(int), elements = 5;
    const size_t large = 2048UL * MEGA * sizeof(float); // constant
    const long long wide = 8192LL * MEGA;
    __global__ void kernel(long long *out, int n, int step) {
      long factorial = 1;
      for (int i = 2; i <= n; i++) factorial *= i; // device
      size_t width = n;
      out[threadIdx.x * width] = factorial;
      out[1] = 100 + step * width;
    }
    int main(int count, char **arguments) {
      int n = 50000 * count;
      long long *out;
      if (*arguments[1] == 'a') cudaMalloc(&out, n * sizeof(float) * n); // allocation
      if (*arguments[1] == 's') printf("%lu", 1UL << (38 + count)); // shift
      Count side = n, square = side * side; // product
      long narrowed = (long long)n * n; // conversion
      size_t sum = 0;
      for (int i = 0; i < n; i++) sum += i; // sum
      long parsed = atol("5000000000"); // text
      printf("%zu", sizeof(float *)); // size
      free(malloc(n * sizeof(long)));
      unsigned hash = n;
      hash = hash * hash + (hash << 20);
      printf("%ld %ld %zu %ld %u", square, narrowed, sum, parsed, hash);
      cudaMalloc(&out, 64);
      kernel<<<1, 1>>>(out, 20, -1);
      cudaDeviceSynchronize();
    }`);

  test("each result that needed 64 bits is named, and nothing else", async () => {
    const { stderr, status } = await run("run");
    const lines = [...stderr.matchAll(/^main\.cu:(\d+):.*32 bits/gm)].map(([, line]) => Number(line));
    expect(lines).toEqual(["constant", "size", "product", "conversion", "sum", "text", "device"].map(lineOf));
    expect(status).toBe(0);
  });

  test.each(["allocation", "shift"])("an overflowing %s stops the program", async (part) => {
    const { stderr, status } = await run(part);
    expect(stderr).toMatch(new RegExp(`main.cu:${lineOf(part)}:\\d+: error: .*32 bits`));
    expect(status).toBe(2);
  });
});

describe("threads", () => {
  const { lineOf, run } = program(`
    #include <pthread.h>
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    void *work(void *part) {
      if (*(char *)part == 'c') *(volatile int *)8 = 1; // crash
      if (*(char *)part == 't') throw 5; // throw
      if (*(char *)part == 'e') exit(9);
      pthread_mutex_lock(&mutex); // deadlock
      return nullptr;
    }
    int main(int, char **arguments) {
      pthread_t thread;
      pthread_mutex_lock(&mutex);
      pthread_create(&thread, nullptr, work, arguments[1]);
      pthread_join(thread, nullptr);
    }`);

  test.each([
    ["deadlock", 2, "deadlocked"],
    ["crash", 139, "null pointer"],
    ["throw", 134, "instance of 'int'"],
  ])("a %s is reported at its line", async (part, expected, cause) => {
    const { stderr, status } = await run(part);
    expect(stderr).toMatch(new RegExp(`main.cu:${lineOf(part)}:\\d+: error: .*${cause}`));
    expect(status).toBe(expected);
  });

  test("any of them can end the program", async () => expect((await run("exit")).status).toBe(9));
});

test("habits from Windows work, with a note each", async () => {
  const { run } = program(`
    #include <conio.h>
    int main() {
      char word[4], line[32];
      unsigned __int64 large = 1LL << 40;
      int number;
      printf("name? ");
      scanf_s("%d %s", &number, word, (unsigned)sizeof word);
      sprintf_s(line, "%I64d %d ", large, number);
      strcat_s(line, word);
      printf("%s %c", line, _getch());
      system("pause");
    }`);
  const { stdout, stderr } = await run("", { input: "7 abcdef" });
  expect(stdout).toBe("name? 1099511627776 7 abc d");
  for (const name of ["<conio.h>", "`__int64`", "`scanf_s`"]) expect(stderr).toContain(`nvcc would refuse ${name}`);
  expect(stderr).toContain("`pause` was skipped");
});
