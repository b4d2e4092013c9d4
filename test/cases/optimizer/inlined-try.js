// A function with a `try` is inlined with no handler. An exit inside it must give it one.
const log = [];
function check(value) {
  if (value < 0) throw new RangeError(`below zero: ${value}`);
  return value + 1;
}
function caught(value) {
  let stage = 0;
  try {
    stage = 1;
    const result = check(value);
    stage = 2;
    return result * 2 + check(value - 1);
  } catch (error) {
    log.push(`${stage} ${error.message}`);
    return -stage;
  }
}
let depth = 0;
function cleaned(value) {
  depth++;
  try {
    return check(value);
  } finally {
    depth--;
  }
}
function nested(value) {
  try {
    return cleaned(value);
  } catch {
    return -100 - depth;
  }
}

function total(values, which) {
  let sum = 0;
  for (const value of values) sum += which === 0 ? caught(value) : which === 1 ? nested(value) : cleaned(value);
  return sum;
}

const hide = (value) => Reflect.get(Object.fromEntries([[0, value]]), 0);
const throwing = {
  valueOf() {
    throw new Error("no value");
  },
};
for (const odd of [5, 0, -1, 0.5, throwing]) {
  const values = [1, 2, 3, 4];
  hide(values)[2] = odd;
  for (const which of [0, 1, 2]) {
    try {
      console.log(total(values, which), depth, log.splice(0));
    } catch (error) {
      console.log(error.message, depth);
    }
  }
}
