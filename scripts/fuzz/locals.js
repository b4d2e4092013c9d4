// A small program about values that never leave a function, or only sometimes: objects and pairs that are replaced,
// aliased, changed and compared, captured variables, optional numbers, characters and rows of a table.
import { block, namesIn } from "./program.js";

const OBJECTS = ["a", "b"];

class Locals {
  loops = 0;

  constructor(random) {
    this.random = random;
    // Any one use of an object can keep it from being optimized, so each program has only some of the kinds.
    this.enabled = new Set(Array.from({ length: 20 }, (_, kind) => kind).filter(() => random.below(5) < 2));
  }

  int() {
    const { random } = this;
    const object = random.pick(OBJECTS);
    return random.pick(["i", "sum", "2", "data[i & 7]", "data[i & 7]", `${object}.n§`, `${object}.n§`, "pair[1]"]);
  }

  fresh() {
    return `{ n§: (${this.int()} + ${this.int()}) & 1023, x§: ${this.random.pick(OBJECTS)}.x§ * 0.5 + i }`;
  }

  condition() {
    return `(${this.int()} & ${1 + this.random.below(3)}) === 1`;
  }

  character() {
    return this.random.pick(["text[i & 3]", "text.charAt(i)", '(text[i] ?? "")', '"b"', '"1"', '""']);
  }

  simple() {
    const { random } = this;
    const [object, other] = random.oneIn(2) ? OBJECTS : OBJECTS.toReversed();
    const kinds = [
      `${object} = ${other};`,
      `${object}.n§ = ${this.int()} ^ 5;`,
      `if (${this.condition()}) kept.push(${object});`,
      `if (${this.condition()}) return [sum, ${object}];`,
      `if (a === b) sum++;`,
      `[a, b] = [b, a];`,
      `pair = [pair[1], ${this.int()} & 255];`,
      `{ const [first, second] = ${this.condition()} ? pair : [i, 3]; sum += first - second; }`,
      `data.forEach((item) => { captured += item ^ i; }); sum ^= captured;`,
      `{ const local = ${this.fresh()}; if (${this.condition()}) local.n§++; sum += local.n§; }`,
      `{ const local = ${this.fresh()}; sum += ${this.int()}; if (${this.condition()}) kept.push(local, local); }`,
      `{ const local = ${this.fresh()}, box = { item§: local }; if (${this.condition()}) kept.push(box); sum += local.n§; }`,
      `{ const some = ${this.condition()} ? ${this.int()} : undefined; sum += ${random.pick(["some ?? 7", "some | 0"])}; }`,
      `if (${this.character()} ${random.pick(["===", "<", ">="])} ${this.character()}) sum += 3;`,
      `for (let j = 1; j < ${7 + random.below(3)}; j++) row[j] = Math.${random.pick(["min", "max"])}(row[j - 1] + 1, data[j] + i);`,
      `sum += depth§(${this.int()} & 3, ${random.pick([object, "undefined"])});`,
      `{ const list = []; for (let j = 0; j < (${this.int()} & 7); j++) list.push(j); sum += list.length; }`,
      `if (kept.length > 0) kept[0].n§ += 1;`,
      `{ let count = 0; const add = (by) => (count += by); add(${this.int()}); if (${this.condition()}) add(1); sum += count; }`,
      `sum += new Array(${this.int()} & 3).fill(${random.pick(["i", "0.5", object])}).length;`,
    ];
    const always = [`${object} = ${this.fresh()};`, `sum = (sum + ${this.int()}) | 0;`];
    return random.pick([...always, ...kinds.filter((_, kind) => this.enabled.has(kind))]);
  }

  statements(depth) {
    const { random } = this;
    return random.several(depth > 0 ? 2 : 1, depth > 0 ? 3 : 2, () => {
      const roll = random.below(depth > 0 ? 8 : 1);
      if (roll < 5) return this.simple();
      if (roll < 7) return block(`if (${this.condition()})`, this.statements(depth - 1), `} else { ${this.simple()} }`);
      const k = `k${this.loops++}`;
      return block(`for (let ${k} = 0; ${k} < 3; ${k}++)`, this.statements(depth - 1));
    });
  }
}

export function generateLocals(random) {
  const locals = new Locals(random);
  const oddity = random.pick(["0.5", '"5"', "2 ** 53", "undefined", "{ valueOf: () => 3 }"]);
  const body = locals.statements(random.oneIn(4) ? 2 : 1);
  const recursive = block("function depth§(n, object)", [
    `if (n ${random.pick(["< 1", "=== 0 || !object"])}) return ${random.pick(["1", "object?.n§ ?? 0"])};`,
    "return depth§(n - 1, object) + depth§(n >> 1, object);",
  ]);
  const round = (number) =>
    block("", [
      `const data = [3, 1, 4, 1, 5, 9, 2, 6], row = [${number}, 0, 0, 0, 0, 0, 0, 0], kept = [];`,
      ...(number > 0 ? [`hide(data)[${random.below(8)}] = hide(${oddity});`] : []),
      'see(kernel§(data, row, "ab1b", kept));',
      "see([row, kept, new Set(kept).size]);",
    ]);
  return [
    ...(namesIn(body)("depth§") ? [recursive] : []),
    block("function kernel§(data, row, text, kept)", [
      "let sum = 0, captured = 0, a = { n§: 1, x§: 0.5 }, b = { n§: 2, x§: 1.5 }, pair = [1, 2];",
      block("for (let i = 0; i < 9; i++)", body),
      `return [sum, a.n§, b.x§, ${random.pick(["0", "a", "pair", "a === b", "kept.includes(b)"])}];`,
    ]),
    round(0),
    round(1),
  ];
}
