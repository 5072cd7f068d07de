import { writeSync } from "node:fs";

export const INTERNAL_ERROR_STATUS = 70;

export function describeInternalError(error: unknown): string {
  const text =
    error instanceof Error ? (process.env.CURUN_DEBUG ? error.stack : error.message.split("\n")[0]) : String(error);
  return `curun: internal error: ${text} (this is a bug in curun; set CURUN_DEBUG=1 for details)\n`;
}

/** For a kernel's thread. The host's thread may be waiting for it, so only ending the process avoids a hang. */
export function exitOnInternalError(error: unknown): void {
  writeSync(2, describeInternalError(error));
  process.kill(process.pid, "SIGKILL");
}
