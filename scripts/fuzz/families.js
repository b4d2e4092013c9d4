// A small program about objects of several kinds: the members of a tagged union, subclasses with `super` and accessors,
// literals with accessors, subclasses as tsc writes them, and iterables. Its loop's counter is often captured. After
// the first round, one thing about them is changed.
import { block } from "./program.js";
import { inRounds } from "./rounds.js";

function declarationsOf(random) {
  const step = random.pick(["1", "0.5", "2147483647"]);
  return {
    "bodies§": [
      block("class Base§", [
        "#level = 1; x§ = 0;",
        "get level§() { return this.#level; }",
        "set level§(level) { this.#level = level & 7; }",
        "move§(by) { return (this.x§ += by * this.#level); }",
      ]),
      block("class Fast§ extends Base§", [
        "fuel§ = 9;",
        `move§(by) { return super.move§(by * ${step}) + ${random.pick(["1", "super.level§", "this.fuel§"])}; }`,
      ]),
      `class Slow§ extends ${random.pick(["Base§", "Fast§"])} {}`,
      "const bodies§ = [new Fast§(), new Slow§(), new Base§()];",
    ],
    "nodes§": [
      `const nodes§ = [{ kind§: "leaf", n§: 1 }, { kind§: "pair", m§: ${step}, n§: 2 }, { kind§: 3, list§: [1, 2] }];`,
    ],
    "range§": [
      block("const range§ =", [
        "end§: 3,",
        random.pick([
          "*[Symbol.iterator]() { for (let at = 0; at < this.end§; at++) yield at; },",
          "[Symbol.iterator]() { let at = 0; return { next: () => ({ done: at >= this.end§, value: at++ }) }; },",
        ]),
      ]),
    ],
    "gauges§": [
      block("function gauge§(level)", [
        `return { base§: 1, get level§() { return level + this.base§; }, set level§(next) { level = next * ${step}; } };`,
      ]),
      `const gauges§ = [gauge§(1), ${random.pick(["gauge§(2)", "{ base§: 2, get level§() { return this.base§; }, set level§(next) {} }"])}];`,
    ],
    "Heir§": [
      `function Root§(x) { ${random.pick(["this.x§ = x;", "var self = this; self.x§ = x; self.read§ = () => self.x§;", "this.x§ = x; if (x === 7) return { x§: 0.5 };"])} }`,
      "let root§ = Root§;",
      block("function Heir§(x)", [
        `var _this = ${random.pick(["root§.call(this, x)", "(root§ !== null && root§.apply(this, arguments))"])} || this;`,
        `_this.y§ = ${step}; return _this;`,
      ]),
      "Heir§.prototype = Object.create(Root§.prototype);",
    ],
    "last§": ["const last§ = (list) => list[list.length - 1];"],
    "weak§": ["const weak§ = new WeakMap();"],
    "total§": ["const total§ = (first = 4, ...others) => first + others.length + (others[0] ?? 0);"],
  };
}

function statement(random) {
  const int = () => random.pick(["i", "i", "2", "data[i & 3]", "(sum & 3)"]);
  const [body, node] = ["bodies§[i % 3]", "nodes§[i % 3]"];
  const search = random.pick(["find", "findIndex", "findLast", "some"]);
  return random.pick([
    `sum += ${body}.move§(${int()});`,
    `${body}.level§ = ${int()}; sum += bodies§[0].level§;`,
    `{ const body = ${body}; if (body instanceof ${random.pick(["Fast§", "Slow§"])}) sum += body.fuel§--; else body.x§++; }`,
    `{ const node = ${node}; if (node.kind§ === "pair") node.m§ += ${int()}; else if (node.kind§ !== 3) sum += node.n§++; }`,
    `{ const node = ${node}; switch (node.kind§) { case 3: sum += node.list§[0]; break; case "leaf": node.n§ ^= i; default: sum += node.n§; } }`,
    `gauges§[i & 1].level§ = ${int()}; sum += gauges§[0].level§;`,
    `{ const heir = new Heir§(${int()}); ${random.pick(["", "if (i === 4) delete heir.y§;", "kept.push(() => heir.x§);"])} sum += heir.x§ + heir.y§; }`,
    `sum = (sum + hide(data)[i & 3] - last§(data)) ${random.pick(["& 255", "* 0.5", ">> 1"])}; last§(["a"]);`,
    `{ const key = {}; weak§.set(key, [${int()}]).set({}, key); kept.push(() => weak§.get(key)); }`,
    `for (const item of range§) sum += item * ${int()};`,
    `sum += total§(...${random.pick(["data", "range§", `[${int()}]`, "data.slice(i)"])});`,
    `sum += data.${search}((item) => item > ${random.pick(["i", "i", "i++", "(sum & 3)"])}) | 0;`,
    `if ((${int()} & 3) === 1) kept.push(() => i);`,
    `sum += (() => i + ${int()})();`,
    `if ((${int()} & 3) === 2) ${random.pick(["i++", "continue"])};`,
  ]);
}

function changesOf(random) {
  const odd = `hide(${random.pick(["0.25", '"5"', "undefined", "2 ** 53"])})`;
  return {
    data: [`hide(data)[${random.below(4)}] = ${odd};`, "delete hide(data)[1];", "Object.freeze(hide(data));"],
    "bodies§": [
      `hide(bodies§)[${random.below(3)}].x§ = ${odd};`,
      `hide(Base§).prototype.move§ = () => ${odd};`,
      "Object.setPrototypeOf(hide(Fast§).prototype, hide({ move§: (by) => by, level§: 3 }));",
      "Object.setPrototypeOf(hide(bodies§)[2], hide(Slow§).prototype);",
      'Object.defineProperty(hide(Slow§).prototype, hide("level§"), { value: 2, writable: true });',
    ],
    "nodes§": [
      `Reflect.set(nodes§[${random.below(3)}], "kind§", ${random.pick(['"leaf"', '"pair"', "3"])});`,
      `Reflect.set(nodes§[${random.below(3)}], "n§", ${odd});`,
    ],
    "gauges§": [
      `Reflect.defineProperty(gauges§[0], "level§", ${random.pick([`{ get: () => ${odd} }`, "{ get: undefined }", "{ set: undefined }", "{ value: 2, writable: true }"])});`,
      'Reflect.deleteProperty(gauges§[0], "level§"); Reflect.setPrototypeOf(gauges§[0], gauges§[1]);',
    ],
    "Heir§": [
      `root§ = hide(${random.pick(["null", "() => ({ x§: 1 })", 'function () { this.x§ = "1"; }'])});`,
      'Reflect.defineProperty(Root§.prototype, "y§", { get: () => 3, set() {} });',
      'Reflect.set(Heir§, "prototype", { x§: 2 });',
    ],
    "range§": [`Reflect.set(range§, Symbol.iterator, hide(function* () { yield ${odd}; }));`],
  };
}

export function generateFamilies(random) {
  const body = random.several(2, 3, () => statement(random));
  return inRounds(random, body, declarationsOf(random), changesOf(random), ["bodies§", "nodes§"]);
}
