// One site sees objects, prototypes and accessors change under it.
function attempt(action: () => unknown): string {
  try {
    return String(action());
  } catch (error) {
    return `${(error as Error).name}: ${(error as Error).message}`;
  }
}
const read = (object: any): unknown => object.x;
const write = (object: any, value: unknown): unknown => (object.x = value);

const top: any = {};
const middle = Object.create(top);
const bottom = Object.create(middle);
const changes = [
  () => (top.x = 1),
  () => (top.x = 2),
  () => (middle.x = 3),
  () => Object.defineProperty(middle, "x", { get: () => 4, configurable: true }),
  () => delete middle.x,
  () => Object.setPrototypeOf(middle, { x: 5 }),
  () => Object.setPrototypeOf(middle, new Proxy({}, { get: () => 6, has: () => true })),
  () => Object.setPrototypeOf(bottom, null),
];
for (const change of changes) {
  const before = [read(bottom), "x" in bottom];
  change();
  console.log(...before, "->", read(bottom), "x" in bottom, Object.hasOwn(bottom, "x"));
}

// An inherited property that keeps changing, and then goes.
const heir = Object.create(top);
let history = "";
for (let i = 0; i < 20; i++) history += `${write(top, i)}=${read(heir)} `;
console.log(history, Object.hasOwn(heir, "x"), delete top.x, read(heir));

const proto: any = {};
const fresh = (): string => {
  const object = Object.create(proto);
  return attempt(() => (write(object, 1), JSON.stringify(object)));
};
console.log(fresh(), fresh());
Object.defineProperty(proto, "x", { set(value) { this.y = value; }, configurable: true });
console.log(fresh());
Object.defineProperty(proto, "x", { value: 0, writable: false });
console.log(fresh());

const counter = (start: number) => ({ get x() { return start; }, set x(value) { start += value; } });
const counters = [counter(1), counter(10)];
for (const each of counters) write(each, 5);
console.log(counters.map(read).join());

const many = Array.from({ length: 300 }, (_, i) => ({ [`k${i}`]: 0, x: i }));
let sum = 0;
for (let round = 0; round < 3; round++) for (const each of many) sum += write(each, (read(each) as number) + 1) as number;
console.log(sum);

const table: any = { a: 1, x: 2, b: 3 };
delete table.a;
console.log(read(table), write(table, 7), read(table), delete table.x, read(table), write(table, 8), Object.keys(table).join());
for (const closed of [Object.freeze(table), Object.freeze({ x: 1 }), Object.seal({ y: 1 }), Object.freeze([1])])
  console.log(attempt(() => write(closed, 9)), Object.isFrozen(closed), Object.isSealed(closed));

class Secretive {
  #count = 0;
  next(): number {
    return ++this.#count;
  }
}
const frozen = Object.freeze(new Secretive());
console.log(frozen.next(), frozen.next(), JSON.stringify({ ...frozen }));

function Legacy(): void {}
const instance = new (Legacy as any)();
console.log(instance instanceof Legacy, instance instanceof Legacy.bind(null));
Legacy.prototype = {};
console.log(instance instanceof Legacy, new (Legacy as any)() instanceof Legacy);
Object.defineProperty(Legacy, Symbol.hasInstance, { value: () => true });
console.log(instance instanceof Legacy);
