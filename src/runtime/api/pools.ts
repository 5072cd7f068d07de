// Stream-ordered allocation.
import { MiB, roundUp } from "../../base/numbers.ts";
import type { Allocation } from "../allocations.ts";
import { type Api, demand } from "../api-error.ts";
import { Handles } from "../handles.ts";
import type { Runtime } from "../runtime.ts";
import { demandDevice } from "./devices.ts";
import { allocate, freeable } from "./memory.ts";
import { readWords } from "./structs.ts";

/** By `cudaMemPoolAttr`. Those before the threshold are `int`s, and the rest have 64 bits. */
const ATTRIBUTES = { firstPolicy: 1, threshold: 4, reserved: 5, mostReserved: 6, used: 7, mostUsed: 8 } as const;
const POOL_GRANULE = 32 * MiB;
const LOCATION_DEVICE = 1;

/** Freed memory goes straight back to the device, so a pool only keeps the accounts. */
class Pool {
  readonly policies = [1, 1, 1];
  threshold = 0n;
  used = 0;
  mostUsed = 0;
  mostReserved = 0;

  constructor(readonly kind: Allocation["kind"] = "device") {}

  get reserved(): number {
    return roundUp(this.used, POOL_GRANULE);
  }

  account(bytes: number): void {
    this.used += bytes;
    this.mostUsed = Math.max(this.mostUsed, this.used);
    this.mostReserved = Math.max(this.mostReserved, this.reserved);
  }
}

export function poolApi(runtime: Runtime): Api {
  const { streams, memory, allocations, device, graphs } = runtime;
  const pools = new Handles<Pool>("memory pool", "cudaErrorInvalidValue");
  let standard = new Pool();
  let current = standard;
  runtime.onReset.push(() => {
    pools.clear();
    current = standard = new Pool();
  });

  const isCapturing = (stream: number) => streams.captureOf(streams.get(stream)) !== undefined;

  function allocateFrom(pool: Pool, result: number, bytes: number, stream: number): void {
    if (isCapturing(stream)) {
      streams.submit(stream, { type: "memAlloc", address: graphs.memory.allocate(result, bytes) });
    } else {
      allocate(runtime, result, bytes, pool.kind, { onFree: () => pool.account(-bytes) });
      pool.account(bytes);
    }
  }

  function demandAttribute(attribute: number): void {
    demand(attribute >= ATTRIBUTES.firstPolicy && attribute <= ATTRIBUTES.mostUsed, "that is not a cudaMemPoolAttr");
  }

  return {
    cudaMallocAsync: (result, bytes, stream) => allocateFrom(current, result, bytes, stream),
    cudaMallocFromPoolAsync: (result, bytes, pool, stream) => allocateFrom(pools.get(pool), result, bytes, stream),
    cudaFreeAsync(pointer, stream) {
      if (pointer === 0) return;
      const isPooledOnHost = allocations.containing(pointer)?.kind === "pinned";
      const allocation = freeable(runtime, pointer, isPooledOnHost ? "cudaFreeHost" : "cudaFree");
      const isGraphs = graphs.memory.release(allocation);
      demand(isGraphs || !isCapturing(stream), "a graph can only free what a graph allocates");
      streams.submit(stream, { type: "memFree", address: pointer });
      if (isGraphs) return;
      device.wait(device.ticket);
      allocations.free(allocation);
    },

    cudaDeviceGetDefaultMemPool(result, ordinal) {
      demandDevice(ordinal);
      runtime.answer(result, pools.add(standard));
    },
    cudaDeviceGetMemPool(result, ordinal) {
      demandDevice(ordinal);
      runtime.answer(result, pools.add(current));
    },
    cudaDeviceSetMemPool(ordinal, pool) {
      demandDevice(ordinal);
      current = pools.get(pool);
    },
    cudaMemPoolCreate(result, properties) {
      const [allocationType, , locationType, ordinal = 0] = readWords(runtime, properties, 4);
      demand(allocationType && locationType, "allocType and location.type must be set");
      if (locationType === LOCATION_DEVICE) demandDevice(ordinal);
      runtime.answer(result, pools.add(new Pool(locationType === LOCATION_DEVICE ? "device" : "pinned")));
    },
    cudaMemPoolDestroy(handle) {
      demand(pools.get(handle) !== standard, "the default pool can't be destroyed");
      if (pools.remove(handle) === current) current = standard;
    },
    cudaDeviceGraphMemTrim(ordinal) {
      demandDevice(ordinal);
      graphs.memory.trim();
    },
    cudaMemPoolTrimTo: (pool) => void pools.get(pool),
    cudaMemPoolSetAttribute(handle, attribute, pointer) {
      const pool = pools.get(handle);
      demandAttribute(attribute);
      if (attribute < ATTRIBUTES.threshold) {
        pool.policies[attribute - ATTRIBUTES.firstPolicy] = memory.u32(runtime.output(pointer));
      } else if (attribute === ATTRIBUTES.threshold) {
        pool.threshold = memory.view.getBigUint64(runtime.output(pointer, 8), true);
      } else if (attribute === ATTRIBUTES.mostUsed) {
        pool.mostUsed = pool.used;
      } else {
        demand(attribute === ATTRIBUTES.mostReserved, "this attribute can only be read");
        pool.mostReserved = pool.reserved;
      }
    },
    cudaMemPoolGetAttribute(handle, attribute, result) {
      const { policies, threshold, reserved, mostReserved, used, mostUsed } = pools.get(handle);
      demandAttribute(attribute);
      const values = [...policies, threshold, reserved, mostReserved, used, mostUsed];
      const value = values[attribute - ATTRIBUTES.firstPolicy] ?? 0;
      if (attribute < ATTRIBUTES.threshold) runtime.answer(result, Number(value));
      else memory.setU64(runtime.output(result, 8), value);
    },
  };
}
