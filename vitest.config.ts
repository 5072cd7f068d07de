import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    // One process keeps one warm Clang for all the files, and its passes already use every core.
    isolate: false,
    fileParallelism: false,
    maxConcurrency: 2,
    testTimeout: 180_000,
  },
});
