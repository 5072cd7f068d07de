// A worker that lends its call stack to the program's threads, one after another.
import { Mailbox, type Request, SIDE } from "./mailbox.ts";

export interface ThreadSetup {
  /** The program without its data, which is in the memory already. */
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly mailbox: SharedArrayBuffer;
  /** The stack ends here, and the thread-local variables start. */
  readonly stackTop: number;
  readonly threadLocals: Uint8Array;
}

interface ThreadExports {
  /** Runs the scheduler's current thread to its end, and returns the context to switch to. */
  runThread(): number;
  terminate?(): void;
  readonly __stack_pointer: WebAssembly.Global<"i32">;
  readonly __tls_base: WebAssembly.Global<"i32">;
}

export const SWITCH_IMPORT = "__curunSwitchContext";

export function runThreads({ module, memory, mailbox: buffer, stackTop, threadLocals }: ThreadSetup): void {
  const mailbox = new Mailbox<Request, number>(SIDE.thread, buffer);
  const switchTo = (to: number) => mailbox.exchange({ kind: "switch", to });
  const forwarded =
    (name: string) =>
    (...values: (number | bigint)[]) => {
      const args = values.map((value) => (typeof value === "bigint" ? String(value) : value));
      return mailbox.exchange({ kind: "call", name, args, stack: new Error().stack });
    };
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
    const value = kind === "memory" ? memory : name === SWITCH_IMPORT ? switchTo : forwarded(name);
    imports[from] = { ...imports[from], [name]: value };
  }
  const exports = new WebAssembly.Instance(module, imports).exports as unknown as ThreadExports;
  exports.__stack_pointer.value = stackTop;
  exports.__tls_base.value = stackTop;
  mailbox.exchange({ kind: "ready" });
  try {
    for (;;) {
      new Uint8Array(memory.buffer).set(threadLocals, stackTop);
      switchTo(exports.runThread());
    }
  } catch (error) {
    if (!(error instanceof Error)) exports.terminate?.();
    const { name, message, stack } = error as Error;
    mailbox.exchange({ kind: "crash", name, message, stack });
  }
}
