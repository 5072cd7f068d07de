// The commands that the host thread gives the workers, in shared memory.
//
// A command is cut into items, numbered on from those of the command before. Any thread may claim the next item, and
// whoever finishes a command's last one opens the next command.
import { KiB } from "../../base/numbers.ts";
import { LAUNCH } from "../../simt/abi.ts";

export const COMMAND = { kernel: 0, copy: 1, fill: 2, timestamp: 3 } as const;

/** The words of a command's slot. The launch record that kernels read comes first. */
const FIRST = 8;
export const SLOT = {
  gridX: LAUNCH.gridX / 4,
  gridY: LAUNCH.gridY / 4,
  gridZ: LAUNCH.gridZ / 4,
  globalStart: LAUNCH.globalStart / 4,
  globalBytes: LAUNCH.globalBytes / 4,
  sharedBytes: LAUNCH.sharedBytes / 4,
  arguments: LAUNCH.arguments / 4,
  command: FIRST,
  firstItem: FIRST + 1,
  items: FIRST + 2,
  module: FIRST + 3,
  frames: FIRST + 4,
  frameBytes: FIRST + 5,
  spareFrames: FIRST + 6,
  to: FIRST + 7,
  toPitch: FIRST + 8,
  from: FIRST + 9,
  fromPitch: FIRST + 10,
  width: FIRST + 11,
  height: FIRST + 12,
  /** A double. */
  time: FIRST + 14,
} as const;

/** The queue's own words. Those that different threads write are a cache line apart. */
export const QUEUE = {
  issued: 0,
  completed: 16,
  nextItem: 32,
  finishedItems: 48,
  signal: 64,
  sleepers: 65,
  faulted: 80,
} as const;

/** What the first thread to fault leaves. The last word is set once the others are. */
export const FAULT = {
  module: 81,
  site: 82,
  address: 83,
  thread: 84,
  frame: 85,
  sharedBytes: 86,
  x: 87,
  y: 88,
  z: 89,
  recorded: 90,
} as const;

export const SLOTS = 256;
export const ARGUMENTS_OFFSET = 128;
export const MOST_ARGUMENT_BYTES = 32 * KiB;
const SLOT_BYTES = ARGUMENTS_OFFSET + MOST_ARGUMENT_BYTES;
const HEADER_BYTES = 1 * KiB;
export const QUEUE_BYTES = HEADER_BYTES + SLOTS * SLOT_BYTES;

/** Waking a thread takes tens of microseconds, so it looks this many times before it sleeps. */
const LOOKS_BEFORE_SLEEP = 20_000;

export class Queue {
  readonly words: Int32Array;
  readonly doubles: Float64Array;

  constructor(
    memory: WebAssembly.Memory,
    readonly address: number,
  ) {
    this.words = new Int32Array(memory.buffer, address, QUEUE_BYTES / 4);
    this.doubles = new Float64Array(memory.buffer, address, QUEUE_BYTES / 8);
  }

  /** The index of the first word of a command's slot. */
  slotOf(command: number): number {
    return (HEADER_BYTES + (command & (SLOTS - 1)) * SLOT_BYTES) / 4;
  }

  /** A word that no other thread is changing. */
  field(index: number): number {
    return (this.words[index] ?? 0) >>> 0;
  }

  load(index: number): number {
    return Atomics.load(this.words, index);
  }

  /** Sets `issued` or `completed`, and wakes whoever waits for that. */
  publish(index: number, value: number): void {
    Atomics.store(this.words, index, value);
    if (this.load(QUEUE.sleepers) === 0) return;
    Atomics.add(this.words, QUEUE.signal, 1);
    Atomics.notify(this.words, QUEUE.signal);
  }

  /** Returns when the word may have changed. */
  waitWhile(index: number, value: number): void {
    for (let look = 0; look < LOOKS_BEFORE_SLEEP; look++) if (this.load(index) !== value) return;
    const signal = this.load(QUEUE.signal);
    Atomics.add(this.words, QUEUE.sleepers, 1);
    if (this.load(index) === value) Atomics.wait(this.words, QUEUE.signal, signal);
    Atomics.sub(this.words, QUEUE.sleepers, 1);
  }
}
