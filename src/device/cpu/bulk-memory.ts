import { ModuleBuilder } from "../../wasm/module-builder.ts";
import { memoryCopy, memoryFill } from "../../wasm/scalar.ts";

export interface BulkMemory {
  copy(to: number, from: number, bytes: number): void;
  fill(to: number, byte: number, bytes: number): void;
}

/** JavaScript copies shared memory a word at a time, while WebAssembly uses memmove. */
export function bulkMemory(memory: WebAssembly.Memory): BulkMemory {
  const builder = new ModuleBuilder({});
  for (const [name, instruction] of Object.entries({ copy: memoryCopy, fill: memoryFill })) {
    builder.export(name, { parameters: ["i32", "i32", "i32"] }, ({ parameters }) =>
      instruction(...parameters.map(({ get }) => get)),
    );
  }
  return new WebAssembly.Instance(new WebAssembly.Module(builder.finish()), { env: { memory } })
    .exports as unknown as BulkMemory;
}
