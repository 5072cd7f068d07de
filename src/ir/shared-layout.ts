import { roundUp } from "../base/numbers.ts";
import type { Module } from "./ir.ts";

export interface SharedLayout {
  /** Where each shared variable starts in its block's shared memory. */
  readonly offsets: ReadonlyMap<string, number>;
  readonly staticBytes: number;
  readonly dynamicOffset: number;
}

const DYNAMIC_ALIGNMENT = 16;

export function layOutSharedMemory(module: Module, used: ReadonlySet<string>): SharedLayout {
  const variables = [...module.variables.values()].filter(({ name }) => used.has(name));
  const offsets = new Map<string, number>();
  let staticBytes = 0;
  for (const { name, size, align } of variables.filter(({ space }) => space === "shared")) {
    offsets.set(name, roundUp(staticBytes, align));
    staticBytes = roundUp(staticBytes, align) + size;
  }
  const dynamic = variables.filter(({ space }) => space === "dynamic");
  const dynamicOffset = roundUp(staticBytes, Math.max(DYNAMIC_ALIGNMENT, ...dynamic.map(({ align }) => align)));
  for (const { name } of dynamic) offsets.set(name, dynamicOffset);
  return { offsets, staticBytes, dynamicOffset };
}
