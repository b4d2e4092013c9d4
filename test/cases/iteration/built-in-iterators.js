// The runtime steps its own iterators with no result object, but only where nobody can tell.
/* oxlint-disable no-sparse-arrays, require-yield */
const log = (...values) => console.log(JSON.stringify(values));

const cache = new Map(Array.from({ length: 20 }, (_, key) => [key, key]));
const evicted = [];
for (let key = 20; key < 100; key++) {
  const oldest = cache.keys().next().value;
  evicted.push(oldest);
  cache.delete(oldest);
  cache.set(key, key);
  if (key === 70) cache.clear();
}
log(evicted, [...cache]);

const set = new Set([1, 2, 3, 4]);
const rest = set.values();
for (const value of rest) if (value === 2) break;
set.delete(3);
log([0, ...rest], [...rest], [...set.entries()]);

Array.prototype[1] = "inherited";
log([...[0, , 2]], [..."ab", ...[0.5], ...[1]], [...[0, , 2].entries()]);
delete Array.prototype[1];

function indexed(list) {
  const seen = [];
  for (const [index, value] of list.entries()) {
    seen.push(index, value);
    if (index === 0 && Array.isArray(list)) list.push("added");
  }
  for (const key of list.keys()) seen.push(key);
  for (const [, value] of list.entries()) seen.push(() => value);
  return seen.map((item) => (typeof item === "function" ? item() : item));
}
for (let i = 0; i < 3; i++) log(indexed([i, , 2.5]));
log(indexed(new Map([["k", "v"]])), indexed(new Uint8Array(2)), indexed({ entries: () => ["xy"], keys: () => "z" }));

function* inner() {
  try {
    log("sent", yield 1);
    yield* { [Symbol.iterator]: () => ({ next: () => ({ get done() { log("done"); return false; }, get value() { log("value"); return 2; } }) }) };
  } finally {
    log("inner closed");
  }
}
function* outer() {
  log("result", yield* (function* () { return "at once"; })());
  yield* inner();
}
const [, , third] = outer();
const running = outer();
log(third, running.next(), running.next("x").value, running.return(5));
function* itself() {
  yield* again;
}
const again = itself();
try {
  again.next();
} catch (error) {
  log(error.message, again.next());
}

const MapIterator = Object.getPrototypeOf(cache.keys());
MapIterator.return = () => (log("closed"), {});
for (const key of cache.keys()) if (key > 0) break;
try {
  for (const entry of cache) throw entry;
} catch (entry) {
  log(entry);
}
MapIterator.next = () => ({ done: true });
Object.getPrototypeOf([].keys()).next = () => ({ done: true });
console.log([...cache].length, indexed([1, 2]).length, Array.from(cache.values()).length);
