// Drives addon.c, which the test builds into a package. main.out is what Node prints.
const addon = require("native");

function failure(action) {
  try {
    return action();
  } catch ({ name, code, message }) {
    return [name, code, message];
  }
}

/** Makes garbage until the condition holds. */
async function churn(isDone) {
  for (const kept = []; !isDone(); await new Promise(setImmediate)) {
    if (kept.push(new Uint8Array(4 << 20)) > 8) kept.length = 0;
    for (let i = 0; i < 100; i++) void new addon.Counter();
  }
}

async function main() {
  console.log(
    addon.tripled(2 ** 32 + 14.5),
    failure(() => addon.tripled("1")),
  );
  console.log([undefined, null, true, 1, "", Symbol.iterator, {}, main, addon.external(), 1n].map(addon.typeOf).join());
  console.log(addon.clip("abcdefgh"), addon.clip("ab€€"), addon.negate(2n ** 70n), addon.escaped());
  console.log(addon.keys({ b: 1, 2: 2, [Symbol.iterator]: 3, __proto__: { a: 4, b: 5 } }));
  console.log(
    addon.attempt((number) => number + 1, 1),
    addon.attempt(JSON.parse, "{")[0],
  );
  console.log(addon.attempt(() => addon.tripled())[1].stack.includes("main.cjs"));
  const recurse = () => addon.attempt(recurse);
  console.log([recurse()].flat(Infinity).at(-1).name);

  class Subclass extends addon.Counter {}
  const counter = new Subclass();
  console.log(
    counter.next(),
    counter.upcoming,
    counter,
    failure(() => counter.next.call({})),
  );
  console.log(addon.foreignBuffer().toString());

  const filled = addon.startFill(new Uint8Array(4));
  addon.remember({});
  await churn(() => addon.recall() === undefined && addon.finalized() > 0);
  addon.openGate();
  console.log(await filled, counter.next());

  let sum = 0;
  const ended = addon.stream((number) => (sum += number));
  console.log(await ended.catch(String), sum);
}

main();
