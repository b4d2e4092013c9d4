// Writes numbers as text, in the form that stdlib/es/unicode/decode.ts reads.

const FIRST_DIGIT = 0x23;
const FINAL_DIGITS = 64;
const CONTINUING_DIGITS = 28;

function encodeNumber(value) {
  if (value < FINAL_DIGITS) return String.fromCharCode(FIRST_DIGIT + value);
  const excess = value - FINAL_DIGITS;
  const digit = String.fromCharCode(FIRST_DIGIT + FINAL_DIGITS + (excess % CONTINUING_DIGITS));
  return digit + encodeNumber(Math.floor(excess / CONTINUING_DIGITS));
}

/** `points` is sorted. */
export function encodeSet(points) {
  const bounds = [];
  for (const point of points) {
    if (bounds.at(-1) === point) bounds[bounds.length - 1]++;
    else bounds.push(point, point + 1);
  }
  return bounds.map((bound, i) => encodeNumber(bound - (bounds[i - 1] ?? 0))).join("");
}

/** Takes pairs of a number and a list of numbers. */
export function encodeMap(entries) {
  const numbers = [];
  const previous = [];
  let previousKey = 0;
  for (const [key, values] of [...entries].sort(([a], [b]) => a - b)) {
    numbers.push(key - previousKey, values.length);
    previousKey = key;
    values.forEach((value, i) => {
      const change = value - (previous[i] ?? 0);
      numbers.push(change < 0 ? -2 * change - 1 : 2 * change);
      previous[i] = value;
    });
  }
  return numbers.map(encodeNumber).join("");
}

/** Takes pairs of a list of names and their encoded data. */
export function encodeDirectory(entries) {
  return `${entries.map(([names, data]) => ` ${[...new Set(names)].join(" ")} !${data}`).join("")} `;
}
