// Fast code calls a hand-written `next` directly and reads its result by shape. Each run breaks one assumption.
function counter(limit, trick) {
  let at = 0;
  const iterator = {
    next() {
      if (at === 50 && trick) return trick(at++, iterator);
      return at < limit ? { done: false, value: at++ } : { done: true, value: undefined };
    },
    return() {
      console.log("closed at", at);
      return {};
    },
  };
  return { [Symbol.iterator]: () => iterator };
}

function total(iterable) {
  let sum = 0;
  for (const item of iterable) {
    if (item === "stop") break;
    sum += item;
  }
  return sum;
}

const tricks = JSON.parse("[]").concat([
  undefined,
  () => 7,
  () => ({ value: 0.5 }),
  () => ({ done: "yes", value: 1 }),
  () => ({ done: false, value: "stop" }),
  (at) => Object.create({ done: false, value: at * 1000 }),
  () => new Proxy({}, { get: (_, key) => (console.log("read", key), key === "value" && -1) }),
  (at, iterator) => ((iterator.next = null), { done: false, value: at }),
  () => null.thrown,
]);
for (const trick of tricks) {
  try {
    console.log(total(counter(100, trick)));
  } catch (error) {
    console.log(error.name, error.message);
  }
}
console.log(total(JSON.parse("[1, 2, 3]")));

function walk(at, steps) {
  while (steps-- > 0) at++;
  return at;
}
for (const start of JSON.parse('[1, 0.5, "7", null, 9007199254740990, -0]')) console.log(walk(start, 5), walk(start, 0));
