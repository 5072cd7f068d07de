export const KiB = 1024;
export const MiB = 1024 * KiB;
export const GiB = 1024 * MiB;

export const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** The number of low zero bits of a 32-bit value; 32 for zero. */
export const trailingZeros = (value: number): number => (value === 0 ? 32 : 31 - Math.clz32(value & -value));

export const hex = (address: number): string => `0x${(address >>> 0).toString(16)}`;

export function formatBytes(bytes: number): string {
  if (bytes >= GiB) return `${(bytes / GiB).toFixed(1)} GiB`;
  if (bytes >= 10 * MiB) return `${Math.round(bytes / MiB)} MiB`;
  return bytes === 1 ? "1 byte" : `${bytes} bytes`;
}
