// A coroutine with no `try` has no handler: a throw closes the iterators that it has open, innermost first.
const events = [];
const flush = () => console.log(events.splice(0).join(", "));

function watched(name, onClose = () => {}) {
  let count = 0;
  const iterator = {
    next: () => ({ value: count++, done: count > 3 }),
    return() {
      events.push(`closed ${name}`);
      onClose();
      return {};
    },
  };
  return { [Symbol.iterator]: () => iterator };
}

function attempt(action) {
  try {
    action();
  } catch (error) {
    events.push(`caught ${error.message ?? error}`);
  }
}

function* pairs(failAt, onClose) {
  for (const a of watched("outer", onClose)) {
    for (const b of watched("inner")) {
      if (a * 3 + b === failAt) throw "failure";
      yield b;
    }
  }
}

for (let round = 0; round < 3; round++) {
  // The throw comes while another generator is suspended within its loops, which must stay open.
  const idle = pairs(-1);
  idle.next();
  attempt(() => {
    for (const value of pairs(round * 2)) events.push(value);
  });
  events.push(idle.next().value);
  attempt(() => (round === 0 ? idle.return() : idle.throw("thrown in")));
  flush();
}

const reentered = pairs(1, () => attempt(() => reentered.next()));
attempt(() => [...reentered]);
events.push(reentered.next().done);
flush();

function* nested(depth) {
  if (depth === 0) throw "bottom";
  for (const _ of watched(depth)) for (const value of nested(depth - 1)) yield value;
}
attempt(() => [...nested(40)]);
flush();

async function waits(name, failAt) {
  for (const value of watched(name)) {
    const [unused = await null] = watched(`${name} pattern`);
    await (value === failAt ? Promise.reject(`${name} rejected`) : unused);
  }
}
Promise.allSettled([waits("a", 1), waits("b", 0), waits("c", 5)]).then((outcomes) => {
  events.push(...outcomes.map(({ status, reason }) => reason ?? status));
  flush();
});
