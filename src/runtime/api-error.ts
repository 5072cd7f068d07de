import type { ErrorName } from "../cuda/error-codes.ts";

/** Fails a CUDA call. The reason is shown if the program never looks at the error. */
export class ApiError {
  constructor(
    readonly name: ErrorName,
    readonly reason?: string,
  ) {}
}

export function demand(
  condition: unknown,
  reason: string | (() => string),
  name: ErrorName = "cudaErrorInvalidValue",
): asserts condition {
  if (!condition) throw new ApiError(name, typeof reason === "string" ? reason : reason());
}

/** Functions by their C names. Arguments arrive as unsigned words, even those of 64 bits; a function that returns nothing has succeeded. */
// biome-ignore lint/suspicious/noConfusingVoidType: most calls have no result
export type Api = Readonly<Record<string, (...args: number[]) => ErrorName | void>>;
