// Statements that break what the optimizer assumed. Each is listed under a name that the kernel must use for it to matter.

export const ROUNDS = 4;
export const VIEWS = [
  "Uint8Array",
  "Int8Array",
  "Uint8ClampedArray",
  "Int16Array",
  "Uint16Array",
  "Int32Array",
  "Uint32Array",
  "Float32Array",
  "Float64Array",
];

function pickRelevant(random, byName, isUsed) {
  const relevant = Object.entries(byName).flatMap(([name, texts]) => (isUsed(name) ? texts : []));
  return relevant.length > 0 ? random.pick(relevant) : "ticks§++;";
}

function ofArray(scope, array) {
  const { random } = scope;
  const at = random.below(8);
  return [
    `${array}[${at}] = ${scope.oddity()};`,
    `hide(${array})[${at}] = ${scope.oddity()};`,
    `delete ${array}[${at}];`,
    `${array}.length = ${random.pick([at + 2, 14])};`,
    random.pick([
      `Object.freeze(${array});`,
      `Object.setPrototypeOf(${array}, List§.prototype);`,
      `hide(Array.prototype)[${at + 8}] = 7;`,
    ]),
  ];
}

function ofPoint(scope, point) {
  const { random } = scope;
  return [
    `Reflect.set(${point}, "${random.pick(["n§", "x§", "tag§"])}", ${scope.oddity()});`,
    `${point}.${random.pick(["n§", "x§"])} = ${scope.oddity()};`,
    random.pick([
      `Object.freeze(${point});`,
      `Reflect.deleteProperty(${point}, "n§");`,
      `Object.defineProperty(${point}, "x§", { get() { return ++ticks§; }, set(value) {}, configurable: true });`,
    ]),
  ];
}

/** Changes to objects, which can be made between rounds or in the middle of a loop. */
function changes(scope) {
  const { random } = scope;
  const at = random.below(8);
  const intruder = random.pick(["new Heavy§(2, 1.5)", "Object.create(origin§)", "new Proxy(origin§, {})", "null"]);
  const patch = (holder, name) => [`Reflect.set(${holder}, "${name}", (value) => ++ticks§);`];
  return {
    ints: ofArray(scope, "ints"),
    numbers: ofArray(scope, "numbers"),
    "table§": ofArray(scope, "table§"),
    points: [
      ...ofPoint(scope, `(points[${at}] ?? {})`),
      `hide(points)[${at}] = ${intruder};`,
      `points.length = ${at};`,
    ],
    "origin§": ofPoint(scope, "origin§"),
    "total§": [`total§ = ${scope.oddity()};`],
    "size§": patch("Point§.prototype", "size§"),
    "map§": [`map§.set(${at}, ${scope.oddity()});`, "map§.clear();"],
    abs: patch("Math", "abs"),
    floor: patch("Math", "floor"),
    imul: patch("Math", "imul"),
    charCodeAt: patch("String.prototype", "charCodeAt"),
    pop: patch("Array.prototype", "pop"),
  };
}

/** For the middle of a loop. */
export function surprise(scope, isUsed) {
  const { random } = scope;
  const assignments = ["sum", "bits", "real"].map((name) => [name, [`${name} = ${scope.oddity()};`]]);
  const all = { ...changes(scope), ...Object.fromEntries(assignments), last: ofPoint(scope, "last") };
  const when = `round === ${1 + random.below(ROUNDS - 1)} && ${scope.counter()} >= ${random.below(5)}`;
  return `if (${when}) ${pickRelevant(random, all, isUsed)}`;
}

/** For between rounds, when an input can also be replaced by one that its annotation does not allow. */
export function lie(scope, isUsed) {
  const { random } = scope;
  const replace = (name, values) => [`${name} = hide(${random.pick(values)});`];
  const arrays = (name) => [`List§.from(${name})`, `new Proxy(${name}, {})`, `new Float64Array(${name})`, "[]"];
  const replacements = {
    count: replace("count", ['"6"', "4.5", "-1", "12", "undefined"]),
    ints: replace("ints", [...arrays("ints"), "[0.5, 2, -0, 4]", "[1, , 3, , 5]"]),
    numbers: replace("numbers", [...arrays("numbers"), "[1, 2, 3]"]),
    view: replace("view", [`new ${random.pick(VIEWS)}(view)`, "[1, 2, 3]", "view.slice(3)", '["5", 1]']),
    text: replace("text", ['"añ€b" + text', '""', "new String(text)"]),
  };
  const canReplace = Object.keys(replacements).some(isUsed);
  const text = pickRelevant(random, canReplace && random.oneIn(2) ? replacements : changes(scope), isUsed);
  return `try { ${text} } catch {}`;
}
