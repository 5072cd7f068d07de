// Computes the tables with which cuRAND's generators skip ahead. lib/device/curand_jumps.h reads them.

const [WORDS, BITS] = [5, 160];
const [DIGIT_BITS, DIGITS] = [7, 10];
const XORWOW_SUBSEQUENCE_LOG = 67;
/** Its sequences are 2^127 apart, and a skip has 64 bits. */
const MRG_POWERS = 127 + 64;

const times = (count, item) => Array.from({ length: count }, (_, i) => item(i));
const braces = (item) => (Array.isArray(item) ? `{${item.map(braces).join(",")}}` : `${item}u`);

function* iterate(value, next) {
  for (let current = value; ; current = next(current)) yield current;
}

function take(count, values) {
  return times(count, () => values.next().value);
}

function xorshift([oldest, ...rest]) {
  const [t, newest] = [oldest ^ (oldest >>> 2), rest.at(-1)];
  return [...rest, (newest ^ (newest << 4) ^ t ^ (t << 1)) >>> 0];
}

/** The first linear relation among successive states, as a polynomial over GF(2) with a bit for each power. */
function characteristicPolynomial() {
  const basis = [];
  for (const state of iterate([1, 0, 0, 0, 0], xorshift)) {
    let vector = state.reduce((bits, word) => (bits << 32n) | BigInt(word), 0n);
    let polynomial = 1n << BigInt(basis.length);
    for (const known of basis) {
      if ((vector ^ known.vector) < vector)
        [vector, polynomial] = [vector ^ known.vector, polynomial ^ known.polynomial];
    }
    if (vector === 0n) return polynomial;
    basis.push({ vector, polynomial });
  }
}

/** For steps and for subsequences, each digit's place and each value of it: x to that many steps. */
function xorwowJumps() {
  const modulus = characteristicPolynomial();
  function multiply(a, b) {
    let product = 0n;
    for (let bit = BigInt(BITS - 1); bit >= 0n; bit--) {
      product = (product << 1n) ^ (((b >> bit) & 1n) * a);
      if (product >> BigInt(BITS)) product ^= modulus;
    }
    return product;
  }
  const squares = take(
    XORWOW_SUBSEQUENCE_LOG + DIGITS * DIGIT_BITS,
    iterate(2n, (x) => multiply(x, x)),
  );
  // Bit i of word w is the coefficient of x^(5i + w).
  const interleaved = (polynomial) =>
    times(WORDS, (w) =>
      times(32, (i) => ((polynomial >> BigInt(WORDS * i + w)) & 1n) << BigInt(i)).reduce((a, b) => a | b),
    );
  const powersOf = (base) =>
    take(
      2 ** DIGIT_BITS,
      iterate(1n, (x) => multiply(x, base)),
    ).map(interleaved);
  return [0, XORWOW_SUBSEQUENCE_LOG].map((unit) =>
    times(DIGITS, (place) => powersOf(squares[unit + place * DIGIT_BITS])),
  );
}

/** The matrices that advance a recurrence by each power of two. */
function mrgJumps(modulus, coefficients) {
  const square = (m) =>
    times(3, (i) => times(3, (j) => (m[i][0] * m[0][j] + m[i][1] * m[1][j] + m[i][2] * m[2][j]) % modulus));
  const step = [[0n, 1n, 0n], [0n, 0n, 1n], coefficients.map((value) => (value + modulus) % modulus)];
  return take(MRG_POWERS, iterate(step, square));
}

export function randomJumps() {
  const mrg = [mrgJumps(4294967087n, [-810728n, 1403580n, 0n]), mrgJumps(4294944443n, [-1370589n, 0n, 527612n])];
  return [
    `constexpr int JumpDigitBits = ${DIGIT_BITS};`,
    `constexpr unsigned XorwowJumps[2][${DIGITS}][1 << JumpDigitBits][${WORDS}] = ${braces(xorwowJumps())};`,
    `constexpr unsigned MrgJumps[2][${MRG_POWERS}][3][3] = ${braces(mrg)};`,
    "",
  ].join("\n");
}
