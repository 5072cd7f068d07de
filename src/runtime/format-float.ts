// C's %f, %e, %g and %a for a finite magnitude, exactly: ties go to even, which JavaScript's toFixed doesn't do.

/** The number is `mantissa * 2 ** exponent`. */
function decompose(magnitude: number): { mantissa: bigint; exponent: number } {
  const [bits = 0n] = new BigUint64Array(Float64Array.of(magnitude).buffer);
  const [biased, fraction] = [Number(bits >> 52n), BigInt.asUintN(52, bits)];
  return { mantissa: biased === 0 ? fraction : fraction | (1n << 52n), exponent: Math.max(biased, 1) - 1075 };
}

function roundedQuotient(numerator: bigint, denominator: bigint): bigint {
  const [quotient, twiceRest] = [numerator / denominator, 2n * (numerator % denominator)];
  return twiceRest > denominator || (twiceRest === denominator && quotient & 1n) ? quotient + 1n : quotient;
}

/** The digits of the number times a power of ten, rounded to a whole number. */
function scaledDigits(magnitude: number, power: number): string {
  const { mantissa, exponent } = decompose(magnitude);
  const factor = (two: number, ten: number) => 2n ** BigInt(Math.max(two, 0)) * 10n ** BigInt(Math.max(ten, 0));
  return roundedQuotient(mantissa * factor(exponent, power), factor(-exponent, -power)).toString();
}

const withPoint = (whole: string, fraction: string, keepPoint: boolean) =>
  fraction || keepPoint ? `${whole}.${fraction}` : whole;
const signedPower = (power: number, digits: number) =>
  (power < 0 ? "-" : "+") + String(Math.abs(power)).padStart(digits, "0");

function fixed(magnitude: number, precision: number, keepPoint: boolean): string {
  const digits = scaledDigits(magnitude, precision).padStart(precision + 1, "0");
  return withPoint(digits.slice(0, digits.length - precision), digits.slice(digits.length - precision), keepPoint);
}

function significant(magnitude: number, count: number): { digits: string; power: number } {
  if (magnitude === 0) return { digits: "0".repeat(count), power: 0 };
  for (let power = Math.floor(Math.log10(magnitude)) - 1; ; power++) {
    const digits = scaledDigits(magnitude, count - 1 - power);
    if (digits.length <= count) return { digits, power };
  }
}

function scientific(magnitude: number, precision: number, keepPoint: boolean): string {
  const { digits, power } = significant(magnitude, precision + 1);
  return `${withPoint(digits.slice(0, 1), digits.slice(1), keepPoint)}e${signedPower(power, 2)}`;
}

function general(magnitude: number, precision: number, keepZeros: boolean): string {
  const count = Math.max(precision, 1);
  const { power } = significant(magnitude, count);
  const text =
    power < -4 || power >= count
      ? scientific(magnitude, count - 1, keepZeros)
      : fixed(magnitude, count - 1 - power, keepZeros);
  return keepZeros || !text.includes(".") ? text : text.replace(/\.?0*(?=e|$)/, "");
}

const HEX_DIGITS = 13;

function hexadecimal(magnitude: number, precision: number | undefined, keepPoint: boolean): string {
  const { mantissa, exponent } = decompose(magnitude);
  const kept = Math.min(precision ?? HEX_DIGITS, HEX_DIGITS);
  const digits = roundedQuotient(mantissa, 16n ** BigInt(HEX_DIGITS - kept))
    .toString(16)
    .padStart(kept + 1, "0");
  const fraction =
    precision === undefined ? digits.slice(1).replace(/0+$/, "") : digits.slice(1).padEnd(precision, "0");
  return `${withPoint(digits.slice(0, 1), fraction, keepPoint)}p${signedPower(magnitude === 0 ? 0 : exponent + 52, 1)}`;
}

/** In lower case, with no sign and no `0x`. */
export function formatMagnitude(
  magnitude: number,
  conversion: string,
  precision: number | undefined,
  isAlternate: boolean,
): string {
  if (conversion === "a") return hexadecimal(magnitude, precision, isAlternate);
  return (conversion === "f" ? fixed : conversion === "e" ? scientific : general)(
    magnitude,
    precision ?? 6,
    isAlternate,
  );
}
