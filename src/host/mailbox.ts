// How a thread of the program and the runtime's own thread talk. Only one of the two runs at a time.
import { decodeText, encodeText } from "../base/bytes.ts";
import { KiB } from "../base/numbers.ts";

/** What a thread asks of the runtime. A 64-bit argument travels as its digits. */
export type Request =
  | { readonly kind: "ready" }
  | { readonly kind: "call"; readonly name: string; readonly args: (number | string)[]; readonly stack?: string }
  | { readonly kind: "switch"; readonly to: number }
  | { readonly kind: "crash"; readonly name: string; readonly message: string; readonly stack?: string };

const [TURN, LENGTH, HEADER_BYTES] = [0, 1, 8];
const CAPACITY = 256 * KiB;

export const SIDE = { thread: 0, runtime: 1 } as const;

export class Mailbox<Sent, Received> {
  private readonly header: Int32Array;
  private readonly body: Uint8Array;

  constructor(
    private readonly side: number,
    readonly buffer = new SharedArrayBuffer(CAPACITY),
  ) {
    this.header = new Int32Array(buffer, 0, HEADER_BYTES / 4);
    this.body = new Uint8Array(buffer, HEADER_BYTES);
  }

  /** Hands the turn to the other side, and waits to get it back. */
  exchange(message: Sent): Received {
    const bytes = encodeText(JSON.stringify(message));
    this.body.set(bytes);
    this.header[LENGTH] = bytes.length;
    Atomics.store(this.header, TURN, 1 - this.side);
    Atomics.notify(this.header, TURN);
    this.awaitTurn();
    return JSON.parse(decodeText(this.body.slice(0, this.header[LENGTH])));
  }

  /** Returns whether the turn came in time. */
  awaitTurn(milliseconds?: number): boolean {
    while (Atomics.load(this.header, TURN) !== this.side)
      if (Atomics.wait(this.header, TURN, 1 - this.side, milliseconds) === "timed-out") return false;
    return true;
  }
}
