import { Executor, type ExecutorSetup } from "./executor.ts";

export interface ModuleMessage {
  readonly id: number;
  readonly module: WebAssembly.Module;
}

/** Starts a thread that runs `serve`, and returns the way to send it messages. */
export type StartWorker = (setup: ExecutorSetup) => (message: ModuleMessage) => void;

/** A worker's whole life. Returns its message handler, which works until a command needs a module that hasn't come. */
export function serve(setup: ExecutorSetup): (message: ModuleMessage) => void {
  const executor = new Executor(setup);
  return ({ id, module }) => {
    executor.addModule(id, module);
    while (executor.step());
  };
}
