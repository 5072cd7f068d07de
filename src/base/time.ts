/** Milliseconds on a clock that all threads share. */
export const now = (): number => performance.timeOrigin + performance.now();

let neverSignalled: Int32Array | undefined;

/** Blocks this thread. */
export function sleep(milliseconds: number): void {
  neverSignalled ??= new Int32Array(new SharedArrayBuffer(4));
  Atomics.wait(neverSignalled, 0, 0, milliseconds);
}
