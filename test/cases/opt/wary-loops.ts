// Loops whose predictions fail on nearly every iteration, so that their wary versions take over.

/** Passes a value where the compiler's analysis cannot follow it. */
const hide = (value: unknown): any => Reflect.get(Object.fromEntries([[0, value]]), 0);

const COUNT = 20_000;

function squares(seed: number, modulus: number): number {
  let state = seed;
  for (let i = 0; i < COUNT; i++) state = (state * state + i) % modulus;
  return state;
}
console.log("past 2^53", squares(12345, 1_000_000_007));

function neighbours(bytes: Uint8Array): number {
  let total = 0;
  for (let i = 0; i < COUNT; i++) {
    total += bytes[i & 15] | 0;
    bytes[(i & 15) + 1] = i;
  }
  return total;
}
console.log("out of range", neighbours(new Uint8Array(4)));

function rounded(values: number[], results: number[]): number {
  let negative = 0;
  for (let i = 0; i < COUNT; i++) {
    results[i & 3] = Math.round(values[i & 3] / 10);
    if (1 / results[i & 3] < 0) negative++;
  }
  return negative;
}
const results = [0, 0, 0];
console.log("negative zero", rounded([-1, 2, -3, 44], results), results);

const spoiled = [-1, 2, -3, 4];
hide(spoiled)[1] = hide("-2");
console.log("not even numbers", rounded(spoiled, results), rounded([-1, 2], results), results);
