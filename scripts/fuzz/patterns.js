// Programs that have the shape that one rewrite looks for, or that shape with one thing wrong: a `break`, a second
// use, an alias, an operand just out of range. Each kernel runs on honest arguments, and then on ones that lie.
import { block } from "./program.js";
import { VIEWS } from "./surprises.js";

const EDGES = ["0", "1", "-1", "7", "255", "2147483647", "-2147483648", "4294967295", "9007199254740991"];
const ODD = ["0.5", "-0", "NaN", "undefined", '"3"', "null", "true", "{ valueOf: () => 2 }", "1n"];

const loop = (from, body) => block(`for (let i = ${from}; i < count; i++)`, body);
/** Usually nothing, so that the rewrite fires. */
const spoiler = (random, ...choices) => (random.oneIn(3) ? [random.pick(choices)] : []);

function vectorSum(random) {
  const step = random.pick([
    "sum += a[i];",
    "sum += a[i];",
    "sum = (sum + a[i]) | 0;",
    "sum += a[i] & n;",
    "sum -= a[i];",
    `sum += a[i] ${random.pick(["===", "<", ">="])} ${random.pick(["b[i]", "n", "b[i] / n"])} ? ${random.pick(["0 : 1", "1 : 0", "1 : 2"])};`,
  ]);
  const body = [...spoiler(random, "if (!a[i]) break;", "if (a[i] === 7) continue;", "b[i] = sum;", "sum += i;"), step];
  const each = random.oneIn(3)
    ? block(
        "for (const item of a)",
        body.map((line) => line.replace(/a\[i\]|\bi\b/g, "item")),
      )
    : loop(random.below(3), body);
  return [`let sum = ${random.pick(["0", "0", "n"])};`, each, "return sum;"];
}

function elementWise(random) {
  const [left, right] = [
    random.pick(["a[i]", "a[i]", "a[i - 1]", "a[i + 1]"]),
    random.pick(["b[i]", "n", "3", "b[i - 1]"]),
  ];
  const value = `${left} ${random.pick(["+", "-", "*", "&", "|", "^", "/", ">>"])} ${right}`;
  return [
    loop(1, [`${random.pick(["a", "b", "b"])}[i] = ${value};`, ...spoiler(random, "a[0]++;", "if (b[i] > 90) break;")]),
    "return 0;",
  ];
}

function carriedElement(random) {
  const store = `a[i] = ${random.pick(["a[i - 1] + b[i]", "Math.min(a[i - 1] + 1, b[i] + n)", "a[i - 1] * 3"])};`;
  return [
    loop(1, [random.oneIn(4) ? `if (i & 1) ${store}` : store, ...spoiler(random, "b[i] = i;", "a[i] >>= 1;")]),
    "return a[1];",
  ];
}

function division(random) {
  const dividend = random.pick([
    "i * 7",
    "(n >>> 0) * i",
    "(n & 0xffff) + i",
    "(n >>> 0) * (m >>> 0)",
    "n * m",
    "i - 3",
  ]);
  const quotient = `(${dividend}) / ${random.pick(["3", "10", "1024", "1000003", "1", "-7", "0.5"])}`;
  const rounded = random.pick([
    `Math.floor(${quotient})`,
    `Math.trunc(${quotient})`,
    `(${quotient}) | 0`,
    `(${quotient}) % 64`,
  ]);
  return ["const all = [];", loop(0, [`all.push(${rounded});`]), "return all;"];
}

function hash(random) {
  const by = 1 + random.below(31);
  const [back, shift] = [random.oneIn(4) ? 31 - by : 32 - by, random.oneIn(5) ? ">>" : ">>>"];
  const turned = `((bits << ${by}) ${random.pick(["|", "^", "+"])} (${random.oneIn(5) ? "m" : "bits"} ${shift} ${back}))`;
  const body = [
    `const mixed = ${turned} + a[i] + n;`,
    `bits = ${random.pick(["mixed | 0", "mixed >>> 0", "Math.imul(mixed, 31)"])};`,
  ];
  return [
    "let bits = m | 0, wide = 0;",
    loop(0, [...body, ...spoiler(random, "wide = mixed;")]),
    "return [bits, wide];",
  ];
}

function appended(random) {
  const body = [
    `all.push(${random.pick(["i", "a[i]", "n + i", "[i]"])});`,
    ...spoiler(random, "if (i === 5) break;", "all.pop();"),
  ];
  return ["const all = [];", loop(random.pick(["0", "0", "m & 15"]), body), "return all;"];
}

function characters(random) {
  const read = random.pick(["text[i]", "text.charAt(i)", "text[i + 9]", "text.charAt(i - 2)"]);
  const test = `${read} ${random.pick(["===", "<", ">=", "!=="])} ${random.pick(['"b"', '"é"', '""', '"ab"', "text[i + 1]"])}`;
  return ['const text = "abécédaire" + n;', "let found = 0;", loop(0, [`if (${test}) found += i;`]), "return found;"];
}

function concatenation(random) {
  const body = [
    'const head = word + "," + i;',
    ...spoiler(random, "see(head);", "word += a[i];", "n = a[i];"),
    'word = head + ":" + n + ";";',
  ];
  return ['let word = "";', loop(0, body), "return word;"];
}

function optional(random) {
  const taken = random.pick(["stack.pop()", "stack[i]", "i & 1 ? i : null"]);
  const use = random.pick([
    "sum += item ?? 5;",
    "if (item !== undefined) sum += item;",
    "sum += item;",
    "if (item) sum++;",
  ]);
  return ["const stack = [1, 2, 3];", "let sum = 0;", loop(0, [`const item = ${taken};`, use]), "return sum;"];
}

function boundedIndex(random) {
  const index = random.pick(["i + n", "i + n + m", "i * 2", "count - i", "(i + n) & 7"]);
  return [
    "let sum = 0;",
    loop(0, [...spoiler(random, "if (i > 3) break;", "count--;"), `sum += a[${index}];`]),
    "return sum;",
  ];
}

function enumSwitch(random) {
  const cases = ["A", "B", "C", "D", "E"].map((name, at) => `case Kind§.${name}§: sum += ${10 ** at}; break;`);
  const change = spoiler(random, "if (i === m) Kind§.B§ = 4;", "if (n < 0) delete Kind§.C§;", "Kind§[i] = n;");
  return [
    "let sum = 0;",
    loop(0, [...change, block(`switch (${random.pick(["i % 6", "a[i] & 7", "n"])})`, cases)]),
    "return sum;",
  ];
}

/** `generatePattern` assigns the variables, perhaps only after the first call. */
function constantVars(random) {
  const step = random.pick([
    "sum += (a[i] & MASK§) * STEP§;",
    "if (i % STEP§ === MASK§) sum++;",
    "sum = (Math.imul(sum, MASK§) + a[i]) | 0;",
  ]);
  return [
    "let sum = 0;",
    loop(0, [...spoiler(random, "if (i === m) STEP§ = n;", "sum += LAST§;"), step]),
    "return sum;",
  ];
}

function writtenIterator(random) {
  const result = random.pick(["{ done: false, value: a[i++] }", "{ value: a[i++] + n, done: 0 }"]);
  const odd = ["if (i === m) return n;", "if (i === m) return { get done() { return i++ > 5; }, value: 1 };"];
  const next = [...spoiler(random, ...odd), `return i < count ? ${result} : { done: true, value: undefined };`];
  const iterator = [block("next()", next, "},"), ...spoiler(random, "return() { b[0]++; return {}; },")];
  const body = [...spoiler(random, "if (item === 7) break;", "iterator.next = null;", "i++;"), "sum += item;"];
  return [
    "let sum = 0, i = 0;",
    block("const iterator =", iterator, "};"),
    block("for (const item of { [Symbol.iterator]: () => iterator })", body),
    "return sum;",
  ];
}

function unknownCounter(random) {
  const start = random.pick(["hide(0)", "hide(n)", "hide(m)"]);
  return [
    `let at = ${start}, sum = 0;`,
    loop(0, [`sum += a[${random.pick(["at++", "++at", "at--"])}] | 0;`]),
    "return [sum, at];",
  ];
}

/** One kind of object is born with the key, and the other gains it. */
function mixedKinds(random) {
  const odd = [
    'if (i === m) Object.defineProperty(other, "load§", { get: () => n, set() {} });',
    "if (i === m) Object.freeze(items[0]);",
    "if (i === m) delete hide(items[0]).load§;",
    "if (i === m) items[0] = hide(n);",
  ];
  const body = ["const item = items[i & 1];", ...spoiler(random, ...odd), "sum += item.load§ ?? 1;"];
  return [
    "const other = { name§: n }, items = [new Loaded§(m), other];",
    "let sum = 0;",
    loop(0, [...body, "if (i % 3 === 0) items[i & 1].load§ = a[i];"]),
    "return sum;",
  ];
}

const KERNELS = [
  vectorSum,
  elementWise,
  carriedElement,
  division,
  hash,
  appended,
  characters,
  concatenation,
  optional,
  boundedIndex,
  enumSwitch,
  constantVars,
  writtenIterator,
  unknownCounter,
  mixedKinds,
];

const ENUM = [
  "var Kind§;",
  block(
    "(function (Kind)",
    ["A", "B", "C", "D", "E"].map((name, at) => `Kind[(Kind["${name}§"] = ${at})] = "${name}§";`),
    "})(Kind§ || (Kind§ = {}));",
  ),
];

export function generatePattern(random) {
  const kernel = random.pick(KERNELS);
  const [view, length] = [random.pick([...VIEWS, "Uint8Array", "Int32Array"]), random.pick([9, 20, 41, 70])];
  const filled = () =>
    `${view}.from({ length: ${length} }, (_, i) => (i * ${random.pick([1, 37, 500000003])}) % ${random.pick([11, 256, 2 ** 32])})`;
  const call = (...args) => `try { see(kernel§(${args.join(", ")})); } catch (error) { see(error.name); }`;
  const edge = () => random.pick(EDGES);
  const lie = () =>
    random.either(
      () => call("first§", "first§", length - 1, 1, 2),
      () => call("first§", `first§.subarray(${1 + random.below(5)})`, length - 6, 1, 2),
      () => call("first§", "second§", length + 2, 1, 2),
      () => call("first§", "second§", length - 1, `hide(${random.pick(ODD)})`, edge()),
      () => call(`hide([...first§, ${random.pick(ODD)}])`, "second§", length, edge(), 3),
    );
  const typed = `«: ${view}»`;
  return [
    ...(kernel === enumSwitch ? ENUM : []),
    ...(kernel === mixedKinds ? ["class Loaded§ { load§; constructor(load) { this.load§ = load; } }"] : []),
    block(`function kernel§(a${typed}, b${typed}, count«: number», n«: number», m«: number»)`, kernel(random)),
    `const first§ = new ${view}(${filled()}), second§ = new ${view}(${filled()});`,
    ...(kernel === constantVars
      ? [
          ...spoiler(random, call("first§", "second§", 3, 1, 2)),
          `var STEP§ = ${edge()}, MASK§ = ${random.pick(["31", "STEP§ - 1", edge()])};`,
        ]
      : []),
    call("first§", "second§", length - 1, 1, 2),
    ...(kernel === constantVars ? [`var LAST§ = ${random.pick([edge(), '"3"', "0.5"])};`] : []),
    call("first§", "second§", random.below(length), edge(), edge()),
    ...random.several(1, 3, lie),
    "see([first§.join(), second§.join()]);",
  ];
}
