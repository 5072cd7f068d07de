import { createRequire } from "node:module";
import type * as Koffi from "koffi";
import { getOrAdd } from "../base/collections.ts";
import { UserError } from "../base/errors.ts";
import { DRIVER_FUNCTIONS, type Driver, type DriverArgument } from "../device/gpu/driver.ts";

const LIBRARY = process.platform === "win32" ? "nvcuda.dll" : "libcuda.so.1";

function orElse<T>(load: () => T, problem: string): T {
  try {
    return load();
  } catch {
    throw new UserError(problem);
  }
}

export function loadDriver(): Driver {
  const koffi: typeof Koffi = orElse(
    () => createRequire(import.meta.url)("koffi"),
    '--gpu needs the optional package "koffi", which isn\'t installed',
  );
  const library = orElse(
    () => koffi.load(LIBRARY),
    `--gpu needs an NVIDIA driver, and there is no ${LIBRARY} here; leave --gpu out to run on the CPU`,
  );
  const bound = new Map<string, (...args: DriverArgument[]) => number>();
  return {
    call(name, ...args) {
      const bind = () =>
        library.func(
          name,
          "int",
          DRIVER_FUNCTIONS[name].map((type) => (type === "buffer" ? "void *" : type)),
        );
      return getOrAdd(bound, name, () => orElse(bind, `the NVIDIA driver is too old: it lacks ${name}`))(...args);
    },
    addressOf: (buffer) => koffi.address(buffer),
  };
}
