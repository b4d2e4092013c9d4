// The order in which continuations run, with plain promises and with ones that a program can watch.
const order = [];
const note = (name) => () => void order.push(name);

async function race(title) {
  const pending = Promise.withResolvers();
  for (const name of ["first", "second", "third"]) pending.promise.then(note(name));
  const tasks = [
    (async () => order.push(await 1))(),
    (async () => order.push(await Promise.resolve(2)))(),
    (async () => Promise.resolve())().then(note("returned a promise")),
    (async () => order.push(await { then: (resolve) => resolve("thenable") }))(),
    (async () => ({ get then() { throw "getter"; } }))().catch((reason) => order.push(reason)),
    (async (value = missing) => value)().catch(({ name }) => order.push(name)),
    Promise.reject("rejected").then(note("never")).catch((reason) => order.push(reason)),
    (async () => {
      for await (const value of (async function* () { yield* ["a", Promise.resolve("b")]; })()) order.push(value);
    })(),
  ];
  pending.resolve({});
  for (let tick = 0; tick < 12; tick++) order.push(`.${await tick}`);
  await Promise.all(tasks);
  console.log(title, order.splice(0).join(" "));
}

async function main() {
  await race("plain");
  const { then } = Promise.prototype;
  Promise.prototype.then = function (...handlers) {
    order.push("then");
    return then.apply(this, handlers);
  };
  await race("patched");
  Promise.prototype.then = then;
  const odd = Object.defineProperty(Promise.resolve(), "constructor", { get: () => { throw "constructor"; } });
  console.log(await (async () => await odd)().catch((reason) => reason));
}
main();
