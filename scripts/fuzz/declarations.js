// The classes, functions and variables that a kernel may name.
import { block, namesIn } from "./program.js";

function helper(globals) {
  const { random } = globals;
  const scope = globals.with("int", "value").with("point", "point");
  return block("function helper§(value«: number», point«: Point§»)«: number»", [
    ...random.several(0, 1, () =>
      random.pick([
        "ticks§++;",
        `point.n§ = ${scope.int(1)};`,
        `if (${scope.condition(0)}) return ${scope.number(1)};`,
        `if (value === ${random.below(9)}) throw new Error();`,
        `for (let k = 0; k < 3; k++) value += ${scope.with("counter", "k").int(0)};`,
        "if (value > 0 && value < 6) return helper§(value - 1, origin§) + 1;",
      ]),
    ),
    `return ${scope.int(1)};`,
  ]);
}

/** By name. Each may name only those before it. `ifUsed` gives a member of a class, if the program names it. */
function declarationsOf(globals, ifUsed) {
  const { random } = globals;
  return {
    "ticks§": () => "let ticks§ = 0;",
    "total§": () => "let total§ = 0;",
    "kept§": () => "let kept§;",
    "table§": () => "const table§ = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3];",
    "map§": () => "const map§ = new Map([[1, 2], [3, 4]]);",
    "key§": () => 'let key§ = "x§";',
    "Point§": () => {
      const declaresFields = random.oneIn(3);
      const callsMethod = declaresFields ? ["this.note§();"] : [];
      return block("class Point§", [
        ...(declaresFields ? ["n§«: number»;", "x§«: number»;", "note§() { return this.x§ ?? this.n§; }"] : []),
        block("constructor(n«: number», x«: number»)", [
          "this.n§ = n;",
          ...callsMethod,
          ...(random.oneIn(5) ? ["if (n === 7) kept§ = this;"] : []),
          "this.x§ = x;",
          ...callsMethod,
        ]),
        ...ifUsed("twice§", "get twice§()«: number» { return this.n§ * 2; }"),
        ...ifUsed("size§", "size§(by«: number»)«: number» { return this.n§ + this.x§ * by; }"),
        ...ifUsed("moved§", "moved§(by«: number»)«: Point§» { return new Point§(this.n§ + by, this.x§); }"),
      ]);
    },
    "Heavy§": () =>
      block("class Heavy§ extends Point§", [
        "tag§ = 4;",
        ...ifUsed("size§", "size§(by«: number»)«: number» { return super.size§(by) - this.tag§; }"),
      ]),
    "Counter§": () =>
      block("class Counter§", [
        "#count = 0;",
        "add§(by«: number») { return (this.#count += by); }",
        "set level§(value«: number») { this.#count = value; }",
      ]),
    "List§": () => "class List§ extends Array {}",
    "origin§": () => "const origin§ = new Point§(1, 0.5);",
    "counter§": () => "const counter§ = new Counter§();",
    "steps§": () => "function* steps§(count) { for (let i = 0; i < count; i++) yield i * i; }",
    "closing§": () => "function* closing§() { try { yield 1; yield 2; yield 3; } finally { ticks§++; } }",
    "spread§": () =>
      random.pick([
        "function spread§(first«: number», ...rest«: number[]») { return first - rest.length + rest[0]; }",
        "function spread§() { return arguments[arguments.length - 1] - arguments[0]; }",
        "function spread§(first«: number», second = first + 1, third = 2) { return first * third - second; }",
      ]),
    "helper§": () => helper(globals),
  };
}

const STATE = ["ticks§", "total§", "kept§", "table§", "origin§"];

/** Puts what the statements name ahead of them, and prints after them what they may have changed. */
export function withDeclarations(globals, statements) {
  let program = statements;
  const isUsed = (name) => namesIn(program)(name);
  const declarations = declarationsOf(globals, (name, member) => (isUsed(name) ? [member] : []));
  for (const [name, declare] of Object.entries(declarations).toReversed())
    if (isUsed(name)) program = [declare(), ...program];
  return [...program, ...STATE.filter(isUsed).map((name) => `see(${name});`)];
}
