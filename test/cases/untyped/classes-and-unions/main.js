// oxlint-disable no-sparse-arrays
// Every change goes through Reflect, where the flow cannot see it.
const { countVisits, nodes, Rocket, Rock, simulate, bodies, sumCaptured, widest, byWidth } = require("./shapes.js");
const hide = (value) => Reflect.get([value], 0);

Reflect.set(nodes[0], "kind", "pair");
Reflect.set(nodes[1], "kind", "leaf");
console.log(countVisits(nodes), nodes);

function show() {
  simulate(bodies);
  console.log(bodies);
}
show();
const orphanage = { advance: () => console.log("another parent") };
Reflect.setPrototypeOf(Rocket.prototype, orphanage);
show();
function seesReceiver() {
  console.log("a getter of", this.fuel);
  return () => {};
}
hide(Reflect)[hide("defineProperty")](orphanage, "advance", hide({ [hide("get")]: seesReceiver }));
show();
Reflect.setPrototypeOf(Rocket.prototype, Object.getPrototypeOf(Rock.prototype));
hide(Reflect)[hide("defineProperty")](Rock.prototype, "mass", { value: 0, writable: true });
show();
hide(Reflect)[hide("defineProperty")](Rocket, Symbol.hasInstance, { value: () => true });
show();

console.log(Reflect.apply(sumCaptured, undefined, [[0, "1", , 3, 2.5]]));

function capture(list) {
  const kept = [];
  let count = 0;
  for (let i = 0; i < 4; i++) if (list.some((item) => item === i++)) count += i;
  for (let i = 0; i < 4; i++) if (list.find((item) => item > i)) kept.push(() => i);
  for (let i = 0, first = () => i; i < 2; i++) kept.push(first);
  return [count, kept.map((read) => read())];
}
console.log(capture([1, 2, 3]), capture([0, 1]));

const describe = (...items) => `${items.length}: ${items[0]} ${items[1]}`;
function spreadAll(lists) {
  for (const list of lists) console.log(describe(...list));
}
spreadAll([[1, 2]]);
const sparse = Object.assign([7], { 40000: 1 });
Reflect.apply(spreadAll, undefined, [[[, 1], sparse, Object.freeze([3]), new Set([4]), "ab"]]);
Reflect.set(Array.prototype, 0, "inherited");
Reflect.apply(spreadAll, undefined, [[[, 1]]]);
Reflect.deleteProperty(Array.prototype, 0);

Reflect.set(Number.prototype, "width", 9);
console.log(widest([{ width: 1 }, 4], byWidth));
