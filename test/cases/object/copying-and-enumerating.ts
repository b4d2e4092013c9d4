// Spread, rest, assign, keys and for-in agree for every way that an object can be stored.
const tag = Symbol("tag");
function show(object: any): string {
  return Reflect.ownKeys(object).map((key) => `${String(key)}=${object[key]}`).join();
}
function visited(object: unknown): string {
  const keys = [];
  for (const key in object as object) keys.push(key);
  return keys.join();
}
function grown(): object {
  const object: any = {};
  for (const key of "abcdefg") object[key] = key;
  return object;
}
function holed(): object {
  const object: any = grown();
  delete object.c;
  return object;
}

const sources: any[] = [
  { a: 1, b: 2.5 },
  grown(),
  holed(),
  { b: 1, 2: 2, [tag]: 3, a: 4, 1: 5 },
  Object.freeze({ a: 1, b: 2 }),
  Object.defineProperty({ a: 1 }, "hidden", { value: 2 }),
  { a: 1, get b() { delete (this as any).c; return 2; }, c: 3 },
  Object.assign(Object.create({ inherited: 1, a: 0 }), { a: 2 }),
  Object.assign([7, 8], { a: 9 }),
  "hi",
  new Proxy({ a: 1, b: 2 }, { ownKeys: () => ["b", "a", "ghost"] }),
];
for (const source of sources) {
  const copy = { ...source, z: 0 };
  const { a: _a, ...rest } = source;
  copy.b = "changed";
  console.log(show(copy), "|", show(rest), "|", show(Object.assign({ z: 0 }, source)));
  console.log("  ", Object.entries(source).join(";"), "|", Object.values(source).join(), "|", visited(source));
}

const changing = { a: 1, b: 2 };
console.log(show(Object.assign({ set a(_: number) { changing.b = 3; } }, changing)));

const parent: any = {};
const child = Object.assign(Object.create(parent), { own: 1 });
console.log(visited(child), (parent.late = 1), visited(child));
Object.defineProperty(parent, "late", { enumerable: false });
console.log(visited(child), (Object.setPrototypeOf(parent, { far: 1 }), visited(child)));

// A proxy's descriptors decide what `for…in` visits, and its `has` trap does not.
const virtual = new Proxy({}, {
  ownKeys: () => ["a", "hidden", "b"],
  getOwnPropertyDescriptor: (_, key) => ({ enumerable: key !== "hidden", configurable: true }),
});
const traps: string[] = [];
const spy = new Proxy({}, { get: (_, trap: string) => (...args: unknown[]) => (traps.push(trap), (Reflect as any)[trap](...args)) });
console.log(visited(virtual), visited(Object.create(virtual)), visited(new Proxy(child, spy)), traps.join());

const shrinking: any = grown();
let seen = "";
for (const key in shrinking) {
  seen += key;
  delete shrinking.d;
}
console.log(seen);

// Each of these has a layout of its own, so most become tables.
let total = 0;
for (let i = 0; i < 30000; i++) {
  const map = { [`p${i}`]: 1, [`q${i}`]: 2 };
  total += Object.values({ ...map, last: 3 }).reduce((sum, value, index) => sum + value * index, 0);
}
const churned: any = {};
for (let i = 0; i < 5000; i++) churned[i % 2 ? `k${i}` : i] = i;
for (let i = 2; i < 4997; i++) delete churned[i % 2 ? `k${i}` : i];
console.log(total, show(churned));

function inspectArguments(..._values: unknown[]): void {
  const list = arguments;
  console.log(list.length, list[1], list[5], 1 in list, [...list].join(), Math.max.apply(null, list as any));
  list[0] = 9;
  delete list[1];
  console.log(visited(list), Array.prototype.join.call(list), Object.prototype.toString.call(list));
}
inspectArguments(1, 2, 3);
