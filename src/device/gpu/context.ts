import { cString, decodeText } from "../../base/bytes.ts";
import { UserError } from "../../base/errors.ts";
import { codeOf, ERROR_CODES, type ErrorName, errorNameOf } from "../../cuda/error-codes.ts";
import type { Driver, DriverArgument, DriverFunction } from "./driver.ts";

/** The errors that a kernel causes, after which the context is lost. */
const FAULTS: readonly ErrorName[] = [
  "cudaErrorIllegalAddress",
  "cudaErrorLaunchTimeout",
  "cudaErrorAssert",
  "cudaErrorHardwareStackError",
  "cudaErrorIllegalInstruction",
  "cudaErrorMisalignedAddress",
  "cudaErrorInvalidAddressSpace",
  "cudaErrorInvalidPc",
  "cudaErrorLaunchFailure",
];

/** The first GPU, with this thread attached to it. */
export class GpuContext {
  readonly ordinal: number;
  readonly name: string;
  fault: ErrorName | undefined;

  constructor(readonly driver: Driver) {
    if (!this.attempt("cudaErrorNoDevice", "cuInit", 0))
      throw new UserError("--gpu needs an NVIDIA GPU, and the driver finds none");
    this.ordinal = Number(this.result("cuDeviceGet", 0));
    this.call("cuCtxSetCurrent", this.result("cuDevicePrimaryCtxRetain", this.ordinal));
    const name = new Uint8Array(256);
    this.call("cuDeviceGetName", name, name.length, this.ordinal);
    this.name = decodeText(cString(name, 0));
  }

  /** Returns false if the call ends with the one error that is expected. A kernel's fault is only noted. */
  attempt(expected: ErrorName, name: DriverFunction, ...args: DriverArgument[]): boolean {
    const status = this.driver.call(name, ...args);
    if (status === 0 || status === codeOf(expected)) return status === 0;
    const error = errorNameOf(status);
    if (error && FAULTS.includes(error)) this.fault ??= error;
    if (this.fault) return true;
    throw new UserError(`the NVIDIA driver refuses ${name}: ${error ? ERROR_CODES[error][1] : "error"} (${status})`);
  }

  call(name: DriverFunction, ...args: DriverArgument[]): void {
    this.attempt("cudaSuccess", name, ...args);
  }

  /** For a function that returns an integer through its first parameter. */
  result(name: DriverFunction, ...args: DriverArgument[]): bigint {
    const out = new BigUint64Array(1);
    this.call(name, out, ...args);
    return out[0] ?? 0n;
  }

  attribute(id: number): number | undefined {
    const out = new Int32Array(1);
    return this.attempt("cudaErrorInvalidValue", "cuDeviceGetAttribute", out, id, this.ordinal) ? out[0] : undefined;
  }
}
