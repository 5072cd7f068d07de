import { cString, decodeText } from "../base/bytes.ts";

/** Reads and writes a wasm program's memory. Addresses may arrive signed, as wasm passes them. */
export class GuestMemory {
  private cached: { bytes: Uint8Array; view: DataView } | undefined;

  constructor(private readonly memory: () => WebAssembly.Memory) {}

  private get views(): { bytes: Uint8Array; view: DataView } {
    // Growing a memory empties the views of its old buffer.
    if (!this.cached?.bytes.length) {
      const { buffer } = this.memory();
      this.cached = { bytes: new Uint8Array(buffer), view: new DataView(buffer) };
    }
    return this.cached;
  }

  get view(): DataView {
    return this.views.view;
  }

  bytes(address: number, length: number): Uint8Array {
    return this.views.bytes.subarray(address >>> 0, (address >>> 0) + (length >>> 0));
  }

  text(address: number, length?: number): string {
    return decodeText(length === undefined ? cString(this.views.bytes, address >>> 0) : this.bytes(address, length));
  }

  u32(address: number): number {
    return this.view.getUint32(address >>> 0, true);
  }

  setU32(address: number, value: number): void {
    this.view.setUint32(address >>> 0, value, true);
  }

  setU64(address: number, value: number | bigint): void {
    this.view.setBigUint64(address >>> 0, BigInt(value), true);
  }
}
