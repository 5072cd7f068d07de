// What the compiler takes on. Each is far above what programs need, and low enough that a refusal comes in seconds.
import { GiB, MiB } from "../base/numbers.ts";

export const MOST_SOURCE_BYTES = 32 * MiB;
/** Of parentheses, brackets and braces. */
export const MOST_NESTING = 512;
export const MOST_COMPILER_MEMORY = GiB;
