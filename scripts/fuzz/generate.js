// One program from a seed: a few classes, a kernel of loops, and a driver that calls the kernel in rounds.
// The first rounds keep the annotations' promises. Later ones break them.
import { Scope } from "./expressions.js";
import { generateLocals } from "./locals.js";
import { block } from "./program.js";
import { Random } from "./random.js";
import { Statements } from "./statements.js";

const ROUNDS = 6;
/** The other seeds give small programs about local values, which are quicker to build. */
const LARGE_EVERY = 4;
const VIEWS = [
  "Uint8Array",
  "Int8Array",
  "Uint8ClampedArray",
  "Int16Array",
  "Int32Array",
  "Uint32Array",
  "Float64Array",
];

function declarations(random) {
  const fields = random.oneIn(2) ? ["n§«: number»;", "x§«: number»;"] : [];
  const hook = random.oneIn(5) ? ["if (n === 7) kept§ = this;"] : [];
  return [
    "let ticks§ = 0, total§ = 0, kept§;",
    block("class Point§", [
      ...fields,
      block("constructor(n«: number», x«: number»)", ["this.n§ = n;", ...hook, "this.x§ = x;"]),
      "get twice§()«: number» { return this.n§ * 2; }",
      "size§(by«: number»)«: number» { return this.n§ + this.x§ * by; }",
      "moved§(by«: number»)«: Point§» { return new Point§(this.n§ + by, this.x§); }",
    ]),
    block("class Heavy§ extends Point§", [
      "tag§ = 4;",
      "size§(by«: number»)«: number» { return super.size§(by) - this.tag§; }",
    ]),
    "class List§ extends Array {}",
    "function* steps§(count) { for (let i = 0; i < count; i++) yield i * i; }",
    "const table§ = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3];",
    "const origin§ = new Point§(1, 0.5);",
  ];
}

function helper(globals, name) {
  const { random } = globals;
  const scope = globals.with("int", "value").with("point", "point");
  return block(`function ${name}(value«: number», point«: Point§»)«: number»`, [
    ...random.several(0, 2, () =>
      random.pick([
        "ticks§++;",
        `point.n§ = ${scope.int(1)};`,
        `if (${scope.condition()}) return ${scope.number(1)};`,
        `for (let k = 0; k < 3; k++) value += ${scope.with("counter", "k").int(1)};`,
        `if (value > 0 && value < 6) return ${name}(value - 1, origin§) + 1;`,
      ]),
    ),
    `return ${scope.int()};`,
  ]);
}

function kernel(globals, view) {
  const { random, names } = globals;
  const scope = new Scope(random, {
    ...names,
    int: ["sum", "bits", "count", "total§"],
    number: ["real"],
    mutable: ["sum", "bits", "real", "total§"],
    ints: ["ints", "ints", "table§"],
    numbers: ["numbers"],
    view: ["view"],
    points: ["points"],
    point: ["last", "origin§"],
    text: ["text"],
  });
  const statements = new Statements();
  const parameters = `ints«: number[]», numbers«: number[]», view«: ${view}», points«: Point§[]», text«: string»`;
  return block(`function kernel§(round«: number», count«: number», ${parameters})`, [
    `let sum = ${random.pick(["0", "0", "2147483640", "9007199254740900"])}, bits = 1, real = 0.5, last = origin§, result;`,
    ...random.several(3, 4, () => statements.loop(scope, 1 + random.below(2))),
    "return [sum, bits, real, last, result];",
  ]);
}

function lie(globals) {
  const { random } = globals;
  return random.pick([
    `count = hide(${random.pick(['"6"', "4.5", "-1", "undefined"])});`,
    `ints = hide(${random.pick(["List§.from(ints)", "new Proxy(ints, {})", "numbers", "view", "[]", "[1, , 3, , 5]"])});`,
    `hide(${random.pick(["ints", "numbers"])})[${random.below(8)}] = ${globals.oddity()};`,
    `view = hide(${random.pick([`new ${random.pick(VIEWS)}(numbers)`, "ints", "view.subarray(3)", '["5", 1]'])});`,
    `hide(points)[${random.below(8)}] = ${random.pick(["new Heavy§(2, 3)", "Object.create(origin§)", "null"])};`,
    `Reflect.set(points[${random.below(8)}] ?? {}, "${random.pick(["n§", "x§", "tag§"])}", ${globals.oddity()});`,
    `text = hide(${random.pick(['"añ€b" + text', '""', "new String(text)"])});`,
  ]);
}

function driver(globals, view) {
  const { random } = globals;
  const honest = random.oneIn(5) ? (text) => `hide(${text})` : (text) => text;
  return block("function run()", [
    block(`for (let round = 0; round < ${ROUNDS}; round++)`, [
      `let count = 9, ints = [], numbers = [], points = [], view = new ${view}(10), text = "abracadabra";`,
      block("for (let i = 0; i < 10; i++)", [
        `ints.push(i * ${random.pick([1, 7, 300000007])} - round);`,
        "numbers.push(i * 0.75 - 2);",
        `points.push(new ${globals.name("class")}(i - 3, i + 0.5));`,
        `view[i] = i * ${random.pick([3, 101, -500000003])};`,
      ]),
      ...random.several(1, 4, () => `if (round === ${1 + random.below(ROUNDS - 1)}) ${lie(globals)}`),
      block(
        "try",
        [`see(kernel§(round, ${["count", "ints", "numbers", "view", "points", "text"].map(honest).join(", ")}));`],
        "} catch (error) { see(error.name); }",
      ),
      "see([ticks§, total§, kept§, origin§, table§, ints, numbers, view, points]);",
    ]),
  ]);
}

export function generate(seed) {
  const random = new Random(Math.imul(seed, 0x2545f491));
  if (seed % LARGE_EVERY !== 1) return generateLocals(random);
  const view = random.pick(VIEWS);
  const globals = new Scope(random, {
    int: ["total§"],
    number: ["origin§.x§"],
    ints: ["table§"],
    numbers: ["table§"],
    view: ["table§"],
    points: ["[origin§]"],
    point: ["origin§"],
    text: ['"banana"'],
    class: random.oneIn(3) ? ["Point§", "Heavy§"] : ["Point§"],
  });
  const withHelper = globals.with("function", "helper§");
  return [...declarations(random), helper(globals, "helper§"), kernel(withHelper, view), driver(globals, view)];
}
