// JSON: exact numbers and strings, every kind of object, callbacks that change things, and V8's messages.
function attempt(action: () => unknown): void {
  try { console.log(action()); } catch (error) { console.log(`${error}`); }
}
const again = (text: string): string => JSON.stringify(JSON.parse(text));
console.log(again("[0,-0,1.50,-12.25,1e21,1E-7,0.1234567890123456789,123456789012345678,1e999,4294967296]"), 1 / JSON.parse("-0"));
console.log(again(' { "b":1, "2":2, "b":3, "__proto__":[ ], "":{ }, "a long key with an \\u0041":null }\r\n'));
console.log(again('["\\"\\\\\\/\\b\\f\\n\\r\\t\\u0001", "café, and then some", "\\ud83d\\ude00\\ud83d", {"€":"é","k":1e2}]'));
const wide = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`k${i}`, i]));
console.log([62, 63, 129].map((count) => JSON.stringify(wide, Object.keys(wide).slice(0, count))).every((text) => again(text) === text));
let depth = 0;
for (let node = JSON.parse(`${'[{"a":'.repeat(50_000)}0${"}]".repeat(50_000)}`); node; node = node[0].a) depth++;
console.log(depth);

for (const text of ["", "undefined", "[1,]", "[1 2]", '{"a":1,}', "{a", '{"a" 1}', '{"a":1,"b" 1}', '{"a":1\n]', "01", "-", "1.", "1e+", "tru", 'nu"l', "1 1",
  '"a', '"\\', '"\\x"', '"\\u12g"', '"\n"', '[x, "and much more after it"]', '["much before it", x, "and after it"]', '["a great deal before it", x]']) {
  attempt(() => JSON.parse(text));
}
console.log(JSON.stringify(JSON.parse('{"a":1.0,"b":[2.50,"\\u0041"],"c":0,"d":3}', function (this: any, key, value, context?: any) {
  if (key === "a") this.b[0] = 7;
  return key === "c" ? undefined : (context.source ?? value);
})));

class Point { x = 0.5; y = 1; get z(): number { return 2; } }
const odd = [new Point(), new Date(0), Object(1), Object("s"), Object(false), new Map(), new Proxy([1], {}), Object.create(null),
  Object.defineProperty({ [Symbol("s")]: 1, get live() { return 1; }, skipped: undefined, method() {} }, "hidden", { value: 1 }),
  Array(2), NaN, Symbol("s"), (JSON as any).rawJSON("1e1000")];
console.log(JSON.stringify(odd), JSON.stringify(undefined), JSON.stringify(() => {}));
console.log(JSON.stringify({ a: [1, { b: [] }], c: {}, d: { gone: undefined } }, null, "→\u0001"));
console.log(JSON.stringify([[1], { a: 2 }], (key, value) => (typeof value === "number" ? key + value : value), 12));
const shifting: any = { first: { toJSON() { delete shifting.second; shifting.third = JSON.stringify([3]); return 1; } }, second: 2, third: 0 };
console.log(JSON.stringify(shifting));

const ring: any = { a: [{ b: { c: new Point() } }] };
ring.a[0].b.c.y = ring;
for (const value of [ring, { inner: ring.a }, { big: 1n }]) attempt(() => JSON.stringify(value));
attempt(() => JSON.stringify(1, () => [1]));
for (const text of ["", " 1", "1 ", "{}"]) attempt(() => (JSON as any).rawJSON(text));
