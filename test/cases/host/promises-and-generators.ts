// Jobs interleave as the specification says, and a generator that threw is done.
const order: string[] = [];
async function trace(name: string, value: unknown) {
  try {
    order.push(`${name}: ${JSON.stringify(await value)}`);
  } catch (error: any) {
    order.push(`${name} threw ${error.errors ?? error}`);
  }
}
class Subclass<T> extends Promise<T> {}
const poisoned = Object.defineProperty(Promise.resolve(), "constructor", { get() { throw "poison"; } });

trace("returned promise", (async () => Promise.resolve(1))());
trace("subclass", Subclass.resolve(2));
trace("finally", Promise.reject(3).finally(() => 0));
trace("all", Promise.all([4, Subclass.resolve(5)]));
trace("allSettled", Promise.allSettled([6, Promise.reject(7)]));
trace("any", Promise.any([Promise.reject(8), Promise.reject(9)]));
trace("race", Promise.race([new Promise(() => {}), 10]));
trace("poisoned", poisoned);
trace("plain", 11);
async function* numbers() {
  try {
    yield* [Promise.resolve(12), 13];
  } finally {
    await null;
  }
}
const queued = numbers();
trace("queued", Promise.allSettled([queued.next(), queued.return(undefined), queued.throw(14), queued.next()]));
setTimeout(() => console.log(order.join("\n")));

function* failing(): Generator<number> {
  yield 1;
  reentrant.next();
}
const reentrant = failing();
reentrant.next();
try {
  reentrant.next();
} catch (error: any) {
  console.log(error.message, reentrant.next());
}
