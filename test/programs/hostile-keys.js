// Prints how many keys each kind of table holds, given 2^N keys that would collide under a hash that is known.
const ROUNDS = Number(process.argv[2]);

function fnv(hash, text) {
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/** Each round finds two blocks that lead from one state of FNV-1a to the same next one. */
function collidingTexts() {
  let texts = [""];
  for (let round = 0, state = 0x811c9dc5, seed = 1; round < ROUNDS; round++) {
    for (const seen = new Map(); ;) {
      seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
      const block = seed.toString(36).padStart(7, "0");
      const hash = fnv(state, block);
      if (!seen.has(hash)) {
        seen.set(hash, block);
        continue;
      }
      texts = texts.flatMap((text) => [text + seen.get(hash), text + block]);
      state = hash;
      break;
    }
  }
  return texts;
}

/** Doubles whose bits, once their halves are folded and multiplied by the golden ratio, agree in the upper half. */
function collidingNumbers() {
  const GOLDEN_INVERSE = 0xf1de83e19937733dn;
  const BOXING_OFFSET = 1n << 49n;
  const bits = BigUint64Array.from({ length: 2 ** ROUNDS }, (_, index) => {
    const folded = BigInt.asUintN(64, BigInt(index) * GOLDEN_INVERSE);
    return (folded ^ (folded >> 32n)) - BOXING_OFFSET;
  });
  return new Float64Array(bits.buffer).filter(Number.isFinite);
}

const texts = collidingTexts();
const numbers = collidingNumbers();
const parsed = JSON.parse(`{${texts.map((text) => `"${text}":1`).join(",")}}`);
console.log(Object.keys(parsed).length, new Set(texts).size, new Set(numbers).size === numbers.length);
