// `instanceof` remembers its answers by shape, and must forget them.
function Base() {}
function Middle() {}
function Leaf() {}
Object.setPrototypeOf(Middle.prototype, Base.prototype);
Object.setPrototypeOf(Leaf.prototype, Middle.prototype);
function Stranger() {}

const classes = [Base, Middle, Leaf, Stranger];
const [first, second] = [new Leaf(), new Leaf()];
function census(value) {
  let marks = "";
  for (let round = 0; round < 2; round++) for (const each of classes) marks += value instanceof each ? "1" : "0";
  return marks;
}

let asked = 0;
const trapped = new Proxy({}, { getPrototypeOf: () => (asked++ & 1 ? Base.prototype : null) });
for (const change of [
  () => {},
  () => Object.setPrototypeOf(Middle.prototype, Stranger.prototype),
  () => Object.setPrototypeOf(second, Base.prototype),
  () => (Middle.prototype = {}),
  () => Object.setPrototypeOf(Leaf.prototype, Middle.prototype),
  () => Object.defineProperty(Base, Symbol.hasInstance, { value: () => true }),
  () => Object.setPrototypeOf(Leaf.prototype, trapped),
]) {
  change();
  console.log(census(first), census(second), asked);
}
