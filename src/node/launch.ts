import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { tuneForRunning } from "./engine.ts";
import { inDist } from "./installation.ts";

export interface RunRequest {
  readonly program: Uint8Array;
  /** With the program's name first. */
  readonly args: readonly string[];
  readonly gpu: boolean;
  readonly quiet: boolean;
}

const STACK_MEGABYTES = 256;

/** Starts the program's thread, which can boot while the program is built. Returns the way to run it and get its status. */
export function prepareToRun(): (request: RunRequest) => Promise<number> {
  const worker = new Worker(inDist("program-worker.js"), { resourceLimits: { stackSizeMb: STACK_MEGABYTES } });
  const ended = once(worker, "message");
  return async (request) => {
    tuneForRunning();
    worker.postMessage(request);
    const [status] = await ended;
    return status;
  };
}
