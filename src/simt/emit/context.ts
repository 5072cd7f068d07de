import type { PreparedKernel } from "../../ir/prepare-kernel.ts";
import { type Code, call, unreachable, type Variable } from "../../wasm/code.ts";
import { ModuleBuilder } from "../../wasm/module-builder.ts";
import { i32 } from "../../wasm/scalar.ts";
import type { KernelImports, Site } from "../abi.ts";
import type { EngineFeatures } from "../engine-features.ts";
import type { FrameLayout } from "../frame.ts";
import type { Geometry } from "../geometry.ts";
import type { Uniformity } from "../uniformity.ts";

/** A function that runs for one lane at a time. */
export interface Callee {
  readonly analysis: Uniformity;
  readonly geometry: Geometry;
  readonly localBytes: number;
}

export interface Plan {
  readonly kernel: PreparedKernel;
  readonly regions: readonly Uniformity[];
  readonly callees: readonly Callee[];
  readonly geometry: Geometry;
  readonly frame: FrameLayout;
  /** Whether the lanes of a group may be suspended at different places. */
  readonly fragments: boolean;
  readonly features: EngineFeatures;
}

/** What all the functions of one module share. Each worker has its own instance, and so its own globals. */
export class Context {
  readonly module = new ModuleBuilder<keyof KernelImports>({
    fault: { parameters: ["i32", "i32", "i32"] },
    nanoseconds: { parameters: [], result: "f64" },
  });
  readonly launch: Variable = this.module.global();
  readonly frame: Variable = this.module.global();
  readonly scratch: Variable = this.module.global();
  /** The thread in the running code's first lane. */
  readonly thread: Variable = this.module.global();
  /** The first free byte of the stack. */
  readonly stack: Variable = this.module.global();
  readonly sites: Site[] = [];
  /** The index of each function that runs lane by lane. */
  readonly callees = new Map<string, number>();

  constructor(readonly plan: Plan) {}

  site(site: Site): Code {
    return i32.const(this.sites.push(site) - 1);
  }

  fault(site: Code, lane: Code, address: Code = i32.const(0)): Code {
    return [call(this.module.imported("fault"), site, address, i32.add(this.thread.get, lane)), unreachable];
  }
}
