import fc from "fast-check";
import { expect, test } from "vitest";
import { FreeList } from "../src/device/free-list.ts";
import { formatPrintf } from "../src/runtime/format-printf.ts";
import { signed, unsigned } from "../src/wasm/encoding.ts";
import { ByteReader } from "../src/wasm/reader.ts";

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 });
const formatDouble = (format, value) =>
  formatPrintf(format, [...new BigUint64Array(Float64Array.of(value).buffer)], () => "");

test("LEB128 numbers read back", () => {
  holds(fc.integer(), (value) => {
    expect(new ByteReader(Uint8Array.from(signed(BigInt(value)))).signed()).toBe(value);
    expect(new ByteReader(Uint8Array.from(unsigned(value))).unsigned()).toBe(value >>> 0);
  });
});

test("%.17g names a double exactly", () => {
  holds(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
    expect(Number(formatDouble("%.17g", value))).toBe(value);
  });
});

test("ranges from a free list never overlap, and merge again", () => {
  holds(fc.array(fc.tuple(fc.integer({ min: 1, max: 40 }), fc.boolean())), (requests) => {
    const list = new FreeList();
    list.add(0, 200);
    const taken = requests
      .map(([bytes, isHigh]) => ({ bytes, start: isHigh ? list.takeHighest(bytes, 0) : list.takeLowest(bytes) }))
      .filter(({ start }) => start !== undefined);
    const cells = taken.flatMap(({ start, bytes }) => Array.from({ length: bytes }, (_, i) => start + i));
    expect(new Set(cells).size + list.bytes).toBe(200);
    for (const { start, bytes } of taken) list.add(start, bytes);
    expect(list.takeLowest(200)).toBe(0);
  });
});
