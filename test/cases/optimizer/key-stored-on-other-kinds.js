// A read tries the one kind of object that is born with the key. The others may have it too, in any way.
class Link {
  constructor(weight) {
    this.weight = weight;
  }
}

function totalOf(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) total += items[i].weight;
  return total;
}

const [label, inheriting] = [{ text: "a" }, { kind: 1 }];
const items = [new Link(1), label, new Link(2), inheriting];
// No prediction follows a value through this.
const hidden = (value) => Reflect.apply(Array.of, null, [value]);
const changes = [
  () => {},
  () => items.forEach((item, index) => (item.weight = index)),
  () => Object.defineProperty(label, "weight", { get: () => 100 }),
  () => Object.setPrototypeOf(inheriting, { weight: 1000 }) && delete inheriting.weight,
  () => hidden(items[0]).forEach((link) => delete link.weight),
];
for (const change of changes) {
  change();
  for (let round = 0; round < 2; round++) console.log(totalOf(items));
}
