import type { Device } from "../device/device.ts";
import { Handles } from "./handles.ts";

export interface Stream {
  readonly flags: number;
  readonly priority: number;
  /** Its work is done when this ticket is. */
  ticket: number;
}

export const STREAM_NON_BLOCKING = 1;
const [LEGACY, PER_THREAD] = [1, 2];

/** The device does all work in the order given, which is one of the orders that any set of streams allows. */
export class Streams {
  readonly created = new Handles<Stream>("stream");
  private readonly legacy: Stream = { flags: 0, priority: 0, ticket: 0 };
  private readonly perThread: Stream = { flags: 0, priority: 0, ticket: 0 };

  constructor(private readonly device: Device) {}

  get(handle: number): Stream {
    return handle <= LEGACY ? this.legacy : handle === PER_THREAD ? this.perThread : this.created.get(handle);
  }

  /** Gives the device some work on behalf of a stream. Arguments have been checked by then. */
  submit(handle: number, work: () => void): void {
    const stream = this.get(handle);
    work();
    stream.ticket = this.device.ticket;
    // The default stream also waits for every blocking stream.
    if (!(stream.flags & STREAM_NON_BLOCKING)) this.legacy.ticket = stream.ticket;
  }
}
