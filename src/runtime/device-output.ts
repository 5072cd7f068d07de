// Reads the records that lib/device/output.cu writes.
import { cString, fromByteString, toByteString, viewOf } from "../base/bytes.ts";
import { formatBytes, MiB, times } from "../base/numbers.ts";
import { formatPrintf } from "./format-printf.ts";
import type { Host } from "./notice.ts";

export const OUTPUT_BYTES = 64 * MiB;

const BUFFER = { used: 0, capacity: 1, dropped: 2, bytes: 16 } as const;
const RECORD = { bytes: 0, isAssertion: 4, arguments: 6, size: 8 } as const;
const BATCH_LENGTH = 1 << 16;

export class DeviceOutput {
  /** Whether a failed assertion has been printed. */
  sawAssertion = false;
  private readonly header: Uint32Array;
  private readonly records: Uint8Array;
  private printed = 0;

  constructor(
    buffer: Uint8Array,
    private readonly host: Host,
  ) {
    this.header = new Uint32Array(buffer.buffer, buffer.byteOffset, BUFFER.bytes / 4);
    this.records = buffer.subarray(BUFFER.bytes);
    // Room is left for the length of one more record, which stays zero.
    this.header[BUFFER.capacity] = this.records.length - RECORD.size;
  }

  get isFillingUp(): boolean {
    return Atomics.load(this.header, BUFFER.used) > this.records.length / 4;
  }

  /** Prints the finished records. Returns whether any went to stdout. */
  flush(isDeviceIdle: boolean): boolean {
    if (Atomics.load(this.header, BUFFER.used) === 0) return false;
    const view = viewOf(this.records);
    const pending = { stdout: "", stderr: "" };
    const emit = (stream: keyof typeof pending) => {
      if (pending[stream]) this.host.print(stream, fromByteString(pending[stream]));
      pending[stream] = "";
    };
    let printedAny = false;
    for (let bytes = view.getUint32(this.printed, true); bytes > 0; bytes = view.getUint32(this.printed, true)) {
      const stream = view.getUint16(this.printed + RECORD.isAssertion, true) ? "stderr" : "stdout";
      pending[stream] += this.format(view, this.printed);
      if (pending[stream].length > BATCH_LENGTH) emit(stream);
      printedAny ||= stream === "stdout";
      this.sawAssertion ||= stream === "stderr";
      this.printed = Math.min(this.printed + bytes, this.records.length - RECORD.size);
    }
    emit("stdout");
    emit("stderr");
    if (isDeviceIdle) this.startAfresh();
    return printedAny;
  }

  private format(view: DataView, record: number): string {
    const first = record + RECORD.size;
    const args = times(view.getUint16(record + RECORD.arguments, true), (i) => view.getBigUint64(first + 8 * i, true));
    let position = first + 8 * args.length;
    const nextText = () => {
      const text = cString(this.records, position);
      position += text.length + 1;
      return toByteString(text);
    };
    return formatPrintf(nextText(), args, nextText);
  }

  private startAfresh(): void {
    const dropped = Atomics.exchange(this.header, BUFFER.dropped, 0);
    this.records.fill(0, 0, Atomics.exchange(this.header, BUFFER.used, 0));
    this.printed = 0;
    if (dropped === 0) return;
    this.host.notify({
      severity: "warning",
      message: `the output of ${dropped} printf calls on the device was lost`,
      notes: [
        `the device's buffer holds ${formatBytes(OUTPUT_BYTES)} between synchronisations, which is more than a GPU's does`,
      ],
    });
  }
}
