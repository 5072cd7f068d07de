// The program's threads take turns, as lib/host/system/scheduler.cpp decides. WebAssembly can't set a call stack aside, so
// each thread that is under way has a worker for a context. The runtime stays here, and serves their calls.
import { at, must, UserError } from "../base/errors.ts";
import { MiB, roundUp } from "../base/numbers.ts";
import type { AddressSpace } from "../device/address-space.ts";
import type { Imports } from "../runtime/imports.ts";
import { PAGE_BYTES } from "../wasm/encoding.ts";
import { Mailbox, type Request, SIDE } from "./mailbox.ts";
import type { StackTraces } from "./stack-traces.ts";
import { SWITCH_IMPORT, type ThreadSetup } from "./thread.ts";
import { type ThreadImage, threadImageOf } from "./thread-image.ts";

export type StartThread = (setup: ThreadSetup) => void;

const NEW_CONTEXT_IMPORT = "__curunNewContext";
export const THREAD_IMPORTS = [NEW_CONTEXT_IMPORT, SWITCH_IMPORT];

const MAIN = 0;
const STACK_BYTES = 8 * MiB;
const STARTUP_MILLISECONDS = 60_000;

type Call = (...args: (number | bigint)[]) => number | undefined;

export class Threads {
  /** All of the program's imports, by name. */
  calls: Record<string, unknown> = {};
  private readonly contexts: Mailbox<number, Request>[] = [];
  private image: ThreadImage | undefined;

  constructor(
    private readonly wasm: Uint8Array,
    private readonly space: AddressSpace,
    private readonly traces: StackTraces,
    private readonly startThread: StartThread | undefined,
  ) {}

  get imports(): Imports {
    return {
      [NEW_CONTEXT_IMPORT]: () => this.newContext(),
      [SWITCH_IMPORT]: (first) => {
        for (let context = first; context !== MAIN; ) context = this.serve(at(this.contexts, context - 1));
        return undefined;
      },
    };
  }

  private newContext(): number {
    const refuse = (cause: string) =>
      new UserError(`curun can't start another thread: ${cause}`, this.traces.callSite().location());
    if (!this.startThread) throw refuse("there are no workers here");
    this.image ??= threadImageOf(this.wasm);
    const bytes = STACK_BYTES + roundUp(this.image.threadLocals.length, PAGE_BYTES);
    // The first page stays forbidden, to stop a stack that overflows.
    const start = this.space.extendLow(PAGE_BYTES + bytes);
    if (start === undefined) throw refuse("there is no memory left for its stack");
    this.space.letHost(start + PAGE_BYTES, bytes, true);
    const mailbox = new Mailbox<number, Request>(SIDE.runtime);
    const stackTop = start + PAGE_BYTES + STACK_BYTES;
    this.startThread({ ...this.image, memory: this.space.memory, mailbox: mailbox.buffer, stackTop });
    if (!mailbox.awaitTurn(STARTUP_MILLISECONDS)) throw refuse("its worker didn't start");
    return this.contexts.push(mailbox);
  }

  /** Lets a context run until it switches, and returns to which. */
  private serve(mailbox: Mailbox<number, Request>): number {
    for (let result = 0; ; ) {
      const request = mailbox.exchange(result);
      if (request.kind === "switch") return request.to;
      if (request.kind === "crash") {
        const Kind = request.name === "RuntimeError" ? WebAssembly.RuntimeError : RangeError;
        throw Object.assign(new Kind(request.message), { stack: request.stack });
      }
      if (request.kind !== "call") continue;
      const args = request.args.map((value) => (typeof value === "string" ? BigInt(value) : value));
      const call = must(this.calls[request.name], request.name) as Call;
      result = this.traces.onBehalfOf(request, () => call(...args)) ?? 0;
    }
  }
}
