// One program from a seed: a kernel with a loop or two, what it names, and a driver that runs it in rounds.
// The first round keeps the annotations' promises. Later ones break them.
//
// A program declares only what it uses, and its driver is straight-line code at the top level, which stays generic.
import { withDeclarations } from "./declarations.js";
import { Scope } from "./expressions.js";
import { generateFamilies } from "./families.js";
import { generateLocals } from "./locals.js";
import { generatePackage } from "./packages.js";
import { generatePattern } from "./patterns.js";
import { block, namesIn } from "./program.js";
import { Random } from "./random.js";
import { Statements } from "./statements.js";
import { lie, ROUNDS, VIEWS } from "./surprises.js";

/** The kernel's parameters, each with its type and its first value. */
function inputsOf({ random, names }) {
  const list = (make) => `[${Array.from({ length: 9 }, (_, index) => make(index)).join(", ")}]`;
  const view = random.pick(VIEWS);
  const [step, viewStep] = [random.pick([1, 7, 300000007, 2 ** 50 - 1]), random.pick([3, 101, -500000003])];
  return {
    count: ["number", "8"],
    ints: ["number[]", list((index) => index * step - 2)],
    numbers: ["number[]", list((index) => index * 0.75 - 2)],
    view: [view, `new ${view}(${list((index) => index * viewStep)})`],
    points: ["Point§[]", list((index) => `new ${random.pick(names.class)}(${index - 3}, ${index + 0.5})`)],
    text: ["string", '"abracadabra"'],
  };
}

function localsOf(random) {
  return {
    sum: random.pick(["0", "0", "2147483640", "9007199254740980", "-9007199254740980"]),
    bits: "1",
    real: "0.5",
    last: "origin§",
    word: '""',
    result: "undefined",
  };
}

function kernelScope({ random, names }) {
  return new Scope(random, {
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
    function: ["helper§"],
  });
}

const guarded = (statements) => block("try", statements, "} catch (error) { see(error.name); }");

/** The kernel is a function or a generator, and each round is a call of it. */
function calledInRounds({ scope, inputs, body, results, lies }) {
  const { random } = scope;
  const honest = random.oneIn(4) ? (name) => `hide(${name})` : (name) => name;
  const parameters = ["round«: number»", ...inputs.map(([name, [type]]) => `${name}«: ${type}»`)];
  const round = (_, number) => {
    const call = `kernel§(${[number, ...inputs.map(([name]) => honest(name))].join(", ")})`;
    const run = scope.has("generator") ? `drain(${call}, ${1 + random.below(24)});` : `see(${call});`;
    return [...lies.flatMap(([when, text]) => (when === number ? text : [])), guarded([run])];
  };
  const head = `function${scope.has("generator") ? "*" : ""} kernel§(${parameters.join(", ")})`;
  return [block(head, [...body, `return ${results};`]), ...Array.from({ length: ROUNDS }, round).flat()];
}

/** The kernel is the body of a loop at the top level. */
function loopedInRounds({ body, results, lies }) {
  const told = lies.map(([when, text]) => `if (round === ${when}) ${text}`);
  return [guarded([block(`for (let round = 0; round < ${ROUNDS}; round++)`, [...told, ...body, `see(${results});`])])];
}

function generateKernel(random) {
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
  const form = random.oneIn(14) ? "top level" : random.oneIn(7) ? "generator" : "function";
  const scope = form === "generator" ? kernelScope(globals).with("generator", "kernel§") : kernelScope(globals);
  const statements = new Statements();
  const loops = random.several(1, random.oneIn(4) ? 2 : 1, () => statements.loop(scope, random.oneIn(3) ? 2 : 1));

  const isUsed = namesIn(loops);
  const inputs = Object.entries(inputsOf(globals)).filter(([name]) => isUsed(name));
  const locals = Object.entries(localsOf(random)).filter(([name]) => isUsed(name));
  const kernel = {
    scope,
    inputs,
    body: [...locals.map(([name, value]) => `let ${name} = ${value};`), ...loops],
    results: `[${locals.map(([name]) => name).join(", ")}]`,
    lies: random.several(1, 3, () => [1 + random.below(ROUNDS - 1), lie(scope, isUsed)]),
  };
  const driver = [
    ...inputs.map(([name, [, value]]) => `let ${name} = ${value};`),
    ...(form === "top level" ? loopedInRounds(kernel) : calledInRounds(kernel)),
    ...inputs.map(([name]) => `see(${name});`),
  ];
  return withDeclarations(globals, driver);
}

export function generate(seed) {
  const random = new Random(Math.imul(seed, 0x2545f491));
  if (seed % 4 === 2) return generatePattern(random);
  if (seed % 10 === 3 || seed % 20 === 19) return generatePackage(random);
  if (seed % 10 === 7) return generateFamilies(random);
  return seed % 5 === 0 ? generateLocals(random) : generateKernel(random);
}
