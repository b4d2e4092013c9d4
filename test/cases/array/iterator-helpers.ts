// Iterator helpers are lazy, and close their sources when they stop early.
function* count(name: string, limit = Infinity): Generator<number> {
  try {
    for (let i = 0; i < limit; i++) yield i;
  } finally {
    console.log("closed", name);
  }
}

const pipeline = count("outer").drop(1).filter((x) => x % 2 === 1).flatMap((x) => count(`inner ${x}`, x));
console.log(pipeline.map((x, i) => `${i}:${x}`).take(3).toArray().join());
console.log(count("find").find((x) => x > 2), count("every").every((x) => x < 2), count("sum", 5).reduce((a, b) => a + b));
console.log([...Iterator.concat([1], new Uint8Array(2), ["a"].entries())].join(" "));
console.log(Iterator.from({ next: () => ({ value: 1, done: false }) }).take(2).toArray().join());
console.log(count("huge limit", 2).take(Number.MAX_VALUE).toArray().join());

try {
  count("thrower").map((x) => BigInt(x + 0.5)).next();
} catch (error) {
  console.log((error as Error).name);
}

const reentrant: IteratorObject<unknown> = [1].values().map(() => reentrant.next());
try {
  reentrant.next();
} catch (error) {
  console.log((error as Error).message, reentrant.next().done);
}

void Array.fromAsync(count("async", 3), async (x) => x * 2).then((doubled) => console.log(doubled.join()));
