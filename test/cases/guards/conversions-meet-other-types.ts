// Conversions that become single ops, with arguments that they were not built for.
function convert(value: number, text: string): unknown[] {
  const results: unknown[] = [];
  for (let i = 0; i < 2; i++) {
    results.length = 0;
    results.push(Number(value), Number(value > i), String(value), Boolean(text), value / 8, 1 / (value / 8));
    results.push(String.fromCodePoint(value).length);
  }
  return results;
}

function mix(values: any[]): number {
  let bits = 0;
  for (const value of values) bits = (bits << 1) ^ value;
  return bits;
}

function sortOf(value: unknown): number {
  const name = typeof value;
  return name === "object" ? 1 : "function" == name ? 2 : name === "other" ? 3 : name.length;
}

const lies = JSON.parse('[65, 0, -0, 65535, 65536, 1114112, -1, 5e-324, "66", null, true]');
for (const value of [7, ...lies]) {
  try {
    console.log(convert(value, value));
  } catch (error) {
    console.log((error as Error).name);
  }
}
console.log(mix(lies), mix(Reflect.get([[2 ** 32 + 5, 1e300, undefined, "0x10", { valueOf: () => 9 }]], 0)));
for (const value of [1n, Symbol()]) {
  try {
    mix(Reflect.get({ list: [value] }, "list"));
  } catch (error) {
    console.log((error as Error).name);
  }
}
console.log([null, mix, [], 1n, "", undefined].map(sortOf));
