// The flags that make a WASI program look like a Linux one.

/** For every pass, since the device's pass parses the host's code too. */
export const ENVIRONMENT_FLAGS: readonly string[] = ["-D_GNU_SOURCE", "-D_WASI_EMULATED_PROCESS_CLOCKS"];

/** For the passes that emit host code. */
export const HOST_CODE_FLAGS: readonly string[] = ["-O1", "-ffp-contract=off"];

/** Linked after curun's own library, whose functions so take the place of theirs. */
export const SYSTEM_LIBRARIES: readonly string[] = ["-lc++", "-lc++abi", "-lc", "-lwasi-emulated-process-clocks"];
