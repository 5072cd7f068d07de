import type { Location } from "../base/location.ts";

/** Something that curun tells the user about a running program. */
export interface Notice {
  readonly severity: "error" | "warning" | "note";
  readonly message: string;
  readonly location?: Location;
  readonly notes?: readonly string[];
  readonly help?: string;
}

/** A call that the host program is making. Finding out about it takes time, so that waits until asked. */
export interface CallSite {
  location(): Location | undefined;
  isResultIgnored(): boolean;
}

/** What the runtime needs of the program that calls it. */
export interface Host {
  callSite(): CallSite;
  /** Writes after whatever the program itself has buffered. */
  print(stream: "stdout" | "stderr", bytes: Uint8Array): void;
  notify(notice: Notice): void;
  /** Calls a `cudaHostFn_t`. */
  callFunction(pointer: number, data: number): void;
}
