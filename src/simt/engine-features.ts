import { float } from "../ir/ir.ts";
import { MOST_PAGES } from "../wasm/encoding.ts";
import { ModuleBuilder } from "../wasm/module-builder.ts";
import { f32 } from "../wasm/scalar.ts";
import { f32x4 } from "../wasm/simd.ts";

export interface EngineFeatures {
  /** Relaxed SIMD is there, and its multiply-add rounds once. */
  readonly relaxedSimd: boolean;
}

/** Tries a multiply-add whose result shows whether it was fused. */
export function detectEngineFeatures(
  memory = new WebAssembly.Memory({ initial: 0, maximum: MOST_PAGES, shared: true }),
): EngineFeatures {
  const builder = new ModuleBuilder({});
  builder.export("square", { parameters: ["f32"], result: "f32" }, (locals) => {
    const x = f32x4.splat(locals.parameter(0).get);
    return f32x4.extract(f32x4.relaxed_madd(x, x, f32x4.splat(f32.const(float("f32", -1).bits))), 0);
  });
  try {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(builder.finish()), { env: { memory } });
    const tiny = 2 ** -13;
    return { relaxedSimd: (exports.square as (x: number) => number)(1 + tiny) === 2 * tiny + tiny * tiny };
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) return { relaxedSimd: false };
    throw error;
  }
}
