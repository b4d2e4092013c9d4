// What the programs in this group share: their scale, seeded inputs, and a checksum.
export const scale = process.argv.length > 2 ? Number(process.argv[2]) : 1;

let state = 255989466;
export function randomInt(bound) {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 1) % bound;
}
export const pick = (items) => items[randomInt(items.length)];
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const SYLLABLES = ["ka", "lo", "min", "ter", "ra", "son", "vi", "pe", "dor", "an", "ul", "she", "bri", "co", "nat"];
const WORDS = times(1000, () => times(1 + randomInt(4), () => pick(SYLLABLES)).join(""));
export const word = () => pick(WORDS);
export const words = (count) => times(count, word).join(" ");

let checksum = 0;
export function mix(value) {
  const text = String(value);
  for (let i = 0; i < text.length; i++) checksum = (Math.imul(checksum, 31) + text.charCodeAt(i)) | 0;
}

/** Runs `work` so many times at scale 1, and prints the checksum. */
export function repeat(rounds, work) {
  for (let round = 0; round < rounds * scale; round++) work(round);
  console.log("checksum", checksum);
}
