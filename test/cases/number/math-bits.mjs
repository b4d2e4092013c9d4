// Math's functions agree with V8's to the last bit. Each line is a hash of one function's results.
const ROUNDS = Number(process.argv[2] ?? 4000);
const number = new Float64Array(1);
const words = new Uint32Array(number.buffer);

let seed = 1;
function randomWord() {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return seed >>> 0;
}

function ofWords(upper, lower = randomWord()) {
  words.set([lower, upper]);
  return number[0];
}

const signed = (x) => (randomWord() & 1 ? x : -x);
const withExponent = (least, count) => ofWords(((1023 + least + (randomWord() % count)) << 20) | (randomWord() >>> 12));

/** A method changes at a round number, or at an upper word that is near one. */
const BORDERS = [0.3, 0.4375, 0.5, 0.6744, 0.6875, 0.78125, 0.975, 1, 1.1875, 2, 2.4375, 22, 709.782, 710.4758, 745.133];
BORDERS.push(Math.LN2 / 2, Math.LN2 * 1.5, Math.LN2 * 56, Math.SQRT2, Math.SQRT2 - 1, 1 - Math.SQRT1_2, Math.SQRT1_2);
BORDERS.push(1.38, 1.42, Math.PI / 4, Math.PI * 0.75, Math.PI * 2 ** 18, 2 ** 28, 2 ** 53, 2 ** -27, 2 ** -28, 2 ** -54);

function nearBorder() {
  number[0] = BORDERS[randomWord() % BORDERS.length];
  const reach = randomWord() & 1 ? 2 : 100;
  return ofWords(words[1] + (randomWord() % (2 * reach + 1)) - reach);
}

const inputs = [0, -0, 1, -1, 2, 10, 1000, 0.5, 27, NaN, Infinity, -Infinity, Number.MIN_VALUE, Number.MAX_VALUE, Math.E];
// The double that is nearest to a multiple of π/2.
inputs.push(6381956970095103 * 2 ** 797, ...BORDERS, ...BORDERS.map((x) => -x));
const fixedCount = inputs.length;
for (let i = 0; i < ROUNDS; i++) {
  inputs.push(ofWords(randomWord()), signed(withExponent(-3, 6)), signed(withExponent(-60, 130)), signed(nearBorder()));
  inputs.push(signed(withExponent(3, 7)), ((randomWord() >>> (randomWord() % 32)) * Math.PI) / 2);
  inputs.push(1 + signed(withExponent(-53, 50)), ofWords(randomWord() >>> 12), i, Number(`1e${(i % 600) - 300}`));
}

function hashOf(results) {
  let hash = 0;
  for (const result of results) {
    number[0] = result;
    if (!Number.isNaN(result)) hash = Math.imul(Math.imul(hash ^ words[0], 0x9e3779b1) ^ words[1], 0x85ebca6b);
    hash = (hash << 13) | (hash >>> 19);
  }
  return (hash >>> 0).toString(16);
}

const UNARY = "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 cbrt sqrt";
for (const name of UNARY.split(" ")) console.log(name, hashOf(inputs.map((x) => Math[name](x))));

const fixed = inputs.slice(0, fixedCount);
const pairs = [...fixed.flatMap((x) => fixed.map((y) => [x, y])), ...inputs.map((x) => [x, inputs[randomWord() % inputs.length]])];
console.log("atan2", hashOf(pairs.map(([y, x]) => Math.atan2(y, x))));
console.log("hypot", hashOf(pairs.flatMap(([x, y]) => [Math.hypot(x, y), Math.hypot(x, y, x / 3), Math.hypot(x, y, y, 1)])));
// Other powers come from the C library, under Node too.
console.log("pow", hashOf(inputs.flatMap((x) => [x ** 2, x ** 0.5, Math.pow(x, 0.5)])));
