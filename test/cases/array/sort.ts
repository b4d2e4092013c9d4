// Sorting is stable, adapts to order that is already there, and survives any comparator.
let seed = 99;
function random(bound: number): number {
  seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
  return (seed >>> 8) % bound;
}

const orders: Record<string, (i: number, length: number) => number> = {
  shuffled: (_, length) => random(length),
  "few keys": () => random(4),
  ascending: (i) => i,
  descending: (i) => -i,
  "nearly sorted": (i, length) => (random(30) ? i : random(length)),
  sawtooth: (i) => i % 173,
};

for (const [name, key] of Object.entries(orders)) {
  const calls: number[] = [];
  for (const length of [2, 5, 7, 8, 20, 63, 64, 65, 300, 5000]) {
    const records = Array.from({ length }, (_, id) => ({ id, key: key(id, length) }));
    let count = 0;
    records.sort((a, b) => (count++, a.key - b.key));
    const inOrder = records.every((r, i) => i === 0 || (records[i - 1].key - r.key || records[i - 1].id - r.id) < 0);
    calls.push(inOrder ? count : -1);
  }
  console.log(name, calls.join(" "));
}

for (const length of [6, 40, 3000]) {
  const shuffled = Array.from({ length }, (_, i) => i).sort(() => random(3) - 1);
  console.log(shuffled.slice(0, 6).join(), shuffled.toSorted((a, b) => a - b).every((value, i) => value === i));
}

const holey = [10, 9, undefined, 1, 1, "b", -1, 2.5, null];
delete holey[3];
console.log(JSON.stringify(holey.sort()), Object.keys(holey).join(""));

const shrinking = [3, 2, 1];
console.log(shrinking.sort((a, b) => ((shrinking.length = 0), a - b)).join());

for (const Type of [Int8Array, Uint8ClampedArray, Int16Array, Uint32Array, Float16Array, Float32Array, Float64Array]) {
  const values = [NaN, 0, -0, -Infinity, Infinity, -1.5];
  const long = new Type([...values, ...Array.from({ length: 500 }, () => (random(2 ** 20) - 2 ** 19) / 16)]).sort();
  const show = (view: Iterable<number>) => Array.from(view, (x) => (Object.is(x, -0) ? "-0" : x)).join();
  console.log(Type.name, show(new Type(values).sort()), show(long.filter((_, i) => i % 101 === 0)));
}
console.log(new BigInt64Array([5n, -(2n ** 63n), -1n, 0n]).sort().join());
