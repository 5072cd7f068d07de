import { at } from "../base/errors.ts";
import { sum } from "../base/numbers.ts";

interface Range {
  start: number;
  end: number;
}

/** Free ranges of addresses, in order. Neighbours merge. */
export class FreeList {
  private readonly ranges: Range[] = [];

  get bytes(): number {
    return sum(this.ranges.map(({ start, end }) => end - start));
  }

  add(start: number, bytes: number): void {
    const found = this.ranges.findIndex((range) => range.start > start);
    const index = found < 0 ? this.ranges.length : found;
    const [before, after] = [this.ranges[index - 1], this.ranges[index]];
    const end = after?.start === start + bytes ? at(this.ranges.splice(index, 1), 0).end : start + bytes;
    if (before?.end === start) before.end = end;
    else this.ranges.splice(index, 0, { start, end });
  }

  /** From the lowest range that has room, or only from the one that starts at an address. */
  takeLowest(bytes: number, from?: number): number | undefined {
    const range = this.ranges.find(({ start, end }) => end - start >= bytes && start === (from ?? start));
    if (!range) return undefined;
    range.start += bytes;
    this.dropIfEmpty(range);
    return range.start - bytes;
  }

  takeHighest(bytes: number, floor: number): number | undefined {
    const range = this.ranges.findLast(({ start, end }) => end - Math.max(start, floor) >= bytes);
    if (!range) return undefined;
    range.end -= bytes;
    this.dropIfEmpty(range);
    return range.end;
  }

  private dropIfEmpty(range: Range): void {
    if (range.start === range.end) this.ranges.splice(this.ranges.indexOf(range), 1);
  }
}
