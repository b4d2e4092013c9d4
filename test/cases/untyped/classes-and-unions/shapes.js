// What the flow can follow all the way. main.js then changes what these functions rely on.
function countVisits(nodes) {
  let total = 0;
  for (const node of nodes) {
    switch (node.kind) {
      case "leaf":
        total += ++node.visits;
        break;
      case "pair":
        total += node.weight *= 2;
    }
  }
  return total;
}
const nodes = [
  { kind: "leaf", visits: 0 },
  { kind: "pair", weight: 1 },
];
console.log(countVisits(nodes));

class Body {
  #mass = 1;
  x = 0;
  set mass(mass) {
    this.#mass = mass;
  }
  advance(by) {
    this.x += by * this.#mass;
  }
}
class Rocket extends Body {
  fuel = 8;
  advance(by) {
    super.advance(by / 2);
  }
}
class Rock extends Body {}

function simulate(bodies) {
  for (const body of bodies) {
    if (body instanceof Rocket) body.fuel--;
    body.mass = 3;
    body.advance(1);
  }
}
const bodies = [new Rocket(), new Rock()];
simulate(bodies);

function sumCaptured(list) {
  let count = 0;
  for (let i = 0; i < 4; i++) count += list.findIndex((item) => item === i);
  return count;
}
console.log(sumCaptured([1, 2, 3]));

function widest(items, isWider) {
  let best = items[0];
  for (const item of items) if (isWider(item, best)) best = item;
  return best;
}
const byWidth = (a, b) => a.width > b.width;
console.log(widest([1, 3, 2], (a, b) => a > b), widest([{ width: 1 }, { width: 2.5 }], byWidth));

module.exports = { countVisits, nodes, Rocket, Rock, simulate, bodies, sumCaptured, widest, byWidth };
