// Each option of inspect, which console.dir takes, and the arrangement of long lists.
Error.stackTraceLimit = 0;
const data = { z: [1, [2, [3, [4]]]], text: "a long line of text\n".repeat(5), m: new Map([["k", { a: null }]]), n: 1234567.891 };
for (const options of [
  {},
  { depth: 0 },
  { depth: null, sorted: true },
  { compact: true },
  { compact: false, depth: 1 },
  { compact: 1, maxStringLength: 5, numericSeparator: true },
  { breakLength: Infinity, colors: true, maxArrayLength: 1 },
])
  console.dir(data, options);

class Box {
  size = 2;
  get area() {
    return { units: this.size ** 2 };
  }
  get broken() {
    throw new Error("no");
  }
}
console.dir([new Box(), new Uint8Array(1)], { showHidden: true, getters: true });
console.dir(new Proxy({ a: 1 }, {}), { showProxy: true });

console.log(Array.from({ length: 120 }, (_, i) => i * i));
console.log(Array.from({ length: 26 }, (_, i) => "abc日本"[i % 5].repeat(1 + (i % 4))));
console.log(Array.from({ length: 7 }, (_, id) => ({ id })), new Int16Array(30));
