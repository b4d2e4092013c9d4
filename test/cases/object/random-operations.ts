// Random operations on a pool of objects, with every result folded into a hash that Node must agree with.
const rounds = Number(process.argv[2] ?? 12);
let seed = 1;
function random(bound: number): number {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return (seed >>> 1) % bound;
}
const pick = <T>(items: readonly T[]): T => items[random(items.length)];

class Point {
  x = 1;
  y = 0.5;
}
class Labelled extends Point {
  z = "z";
}
function strictArguments(..._values: unknown[]): IArguments {
  return arguments;
}
const KEYS: PropertyKey[] = ["x", "y", "z", "a", "b", "c", "d", "e", "name", 0, 1, "2", 70000, Symbol("s"), Symbol("t")];
const key = (): PropertyKey => (random(12) ? pick(KEYS) : `made${random(40)}`);
const value = (): unknown => pick([random(100), random(100) / 4, `text${random(9)}`, undefined, [random(9)]]);
const pool: any[] = [];
const any = (): any => pick(pool);

const MAKERS: (() => object)[] = [
  () => ({}),
  () => ({ x: 1, y: 2.5 }),
  () => ({ a: 1, b: 2, c: 3, d: 4, e: 5 }),
  () => new Point(),
  () => new Labelled(),
  () => [1, 2],
  () => strictArguments(1, "two"),
  () => () => seed,
  () => new Map(),
  () => Object.create(null),
];

function descriptor(): PropertyDescriptor {
  const attributes = { enumerable: random(3) > 0, configurable: random(8) > 0 };
  let held = value();
  if (random(2)) return { ...attributes, value: held, writable: random(3) > 0 };
  return { ...attributes, get: random(5) ? () => held : undefined, set: random(3) ? (given) => (held = given) : undefined };
}

function visited(object: object): string[] {
  const keys = [];
  for (const each in object) keys.push(each);
  return keys;
}

function replace(object: object): void {
  pool[random(pool.length)] = object;
}

const OPERATIONS: ((object: any) => unknown)[] = [
  (object) => [object.x, object.y, object.z, object.a, object.name],
  (object) => (object.x = value()),
  (object) => (object.y = value()),
  (object) => (object.a = value()),
  (object) => object[key()],
  (object) => (object[key()] = value()),
  (object) => Reflect.set(object, key(), value(), any()),
  (object) => delete object[key()],
  (object) => [key() in object, Object.hasOwn(object, key())],
  (object) => Reflect.defineProperty(object, key(), descriptor()),
  (object) => Object.values(Object.getOwnPropertyDescriptor(object, key()) ?? {}).map((field) => typeof field === "function" || field),
  (object) => [Reflect.ownKeys(object).map(String), Object.keys(object), Object.entries(object), visited(object)],
  (object) => random(4) || Reflect.setPrototypeOf(object, any()),
  (object) => random(12) || Object.isFrozen(pick([Object.freeze, Object.seal, Object.preventExtensions])(object)),
  (object) => random(3) || Object.keys(Object.assign(object, any())),
  (object) => random(3) || replace(Object.create(object)),
  (object) => random(3) || replace({ ...object, [key()]: value(), ...any() }),
  ({ [key()]: taken, ...rest }) => [taken, random(3) || replace(rest)],
  (object) => object instanceof Point,
  () => replace(pick(MAKERS)()),
];

for (let i = 0; i < 12; i++) pool.push(pick(MAKERS)());
for (let round = 0; round < rounds; round++) {
  let hash = 0;
  for (let step = 0; step < 2000; step++) {
    const operation = pick(OPERATIONS);
    let result;
    try {
      result = JSON.stringify(operation(any())) ?? "";
    } catch (error) {
      result = (error as Error).name;
    }
    for (let i = 0; i < result.length; i++) hash = (hash * 31 + result.charCodeAt(i)) | 0;
  }
  console.log(round, hash);
}
