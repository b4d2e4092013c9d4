// Statements: loops, stores, control flow, and the surprises that break what the optimizer assumed.
import { block } from "./program.js";

/** No array grows past this, so every loop ends. */
const MAX_LENGTH = 24;

function surprise(scope) {
  const { random } = scope;
  const array = scope.name(random.pick(["ints", "numbers", "points"]));
  const [point, odd, at] = [scope.point(0), scope.oddity(), random.below(8)];
  return random.pick([
    `${scope.name("mutable")} = ${odd};`,
    `${scope.name(random.pick(["ints", "numbers"]))}[${at}] = ${odd};`,
    `hide(${array})[${at}] = ${odd};`,
    `delete ${array}[${at}];`,
    `${array}.length = ${random.pick([at + 2, 14])};`,
    `Object.freeze(${random.pick([array, point])});`,
    `Object.setPrototypeOf(${array}, List§.prototype);`,
    `hide(Array.prototype)[${at + 8}] = 7;`,
    `Reflect.set(${point}, "${random.pick(["n§", "x§", "tag§"])}", ${odd});`,
    `${point}.${random.pick(["n§", "x§"])} = ${odd};`,
    `Reflect.deleteProperty(${point}, "n§");`,
    `Object.defineProperty(${point}, "x§", { get() { return ++ticks§; }, set(value) {}, configurable: true });`,
    `Reflect.set(Point§.prototype, "size§", (by) => by + ${at});`,
    `hide(Math).${random.pick(["abs", "floor", "max"])} = (value) => ++ticks§;`,
    `Reflect.set(${scope.name("points")}, ${at}, new Proxy(${point}, {}));`,
    `${scope.name("points")}[${at}] = hide(new Heavy§(${at}, 1.5));`,
  ]);
}

function store(scope) {
  const { random } = scope;
  const operator = random.pick(["=", "=", "+=", "+=", "-=", "^=", "*="]);
  const grown = (sort, value) => {
    const array = scope.name(sort);
    const add = random.oneIn(3) ? `${array}[${array}.length] = ${value}` : `${array}.push(${value})`;
    return `if (${array}.length < ${MAX_LENGTH}) ${add};`;
  };
  return random.either(
    () => `${random.pick(["sum", "bits", "total§"])} ${operator} ${scope.int()};`,
    () => `sum += ${scope.int()};`,
    () => `bits = (bits * 31 + ${scope.int()}) | 0;`,
    () => `real ${operator} ${scope.number()};`,
    () => `real += ${scope.number()};`,
    () => `${scope.name("ints")}[${scope.counter()} & 7] ${operator} ${scope.int()};`,
    () => `${scope.name("numbers")}[${scope.counter()} & 7] ${operator} ${scope.number()};`,
    () => `${scope.element("view")} ${operator} ${scope.number()};`,
    () => `${scope.point(0)}.n§ ${operator} ${scope.int(1)};`,
    () => `${scope.point(0)}.x§ ${operator} ${scope.number(1)};`,
    () => `${random.pick(["last", "kept§", `${scope.name("points")}[${scope.counter()} & 7]`])} = ${scope.point()};`,
    () => `[sum, bits] = [${scope.int(1)}, sum];`,
    () => `sum += ${random.pick(["bits++", "--bits", `${scope.element("view")}++`, `${scope.point(0)}.n§--`])};`,
    () =>
      random.either(
        () => grown("ints", scope.int()),
        () => grown("points", scope.point()),
      ),
    () => `if (${scope.name("ints")}.length > 9) sum += ${scope.name("ints")}.pop();`,
  );
}

export class Statements {
  names = 0;

  fresh(stem) {
    return `${stem}${this.names++}`;
  }

  loop(scope, depth) {
    const { random } = scope;
    const [i, item] = [this.fresh("i"), this.fresh("item")];
    const array = scope.name(random.pick(["ints", "numbers", "view", "points"]));
    const counted = scope.with("counter", i);
    const body = (inner) => this.list(inner.with("loop", i), depth - 1);
    const callback = (inner) => this.list(inner.with("callback", i), depth - 1);
    const limit = random.pick([`${array}.length`, `${array}.length`, `${array}.length - 1`, "8", "20", "count"]);
    const visit = random.pick(["forEach", "map", "filter", "some", "findIndex"]);
    return random.either(
      () => block(`for (let ${i} = 0; ${i} < ${limit}; ${i}++)`, body(counted)),
      () =>
        block(`for (let ${i} = ${random.below(3)}; ${i} <= ${limit}; ${i} += ${1 + random.below(3)})`, body(counted)),
      () => block(`for (let ${i} = ${limit} - 1; ${i} >= ${random.below(3) - 1}; ${i}--)`, body(counted)),
      () => block("", [`let ${i} = -1;`, block(`while (++${i} < ${limit})`, body(counted))]),
      () => block(`for (const ${item} of ${scope.name("points")})`, body(scope.with("point", item))),
      () =>
        block(
          `for (const ${item} of ${random.pick([scope.name("ints"), "steps§(count)"])})`,
          body(scope.with("int", item)),
        ),
      () =>
        block(
          `result = ${scope.name("ints")}.${visit}((${item}, ${i}) =>`,
          [...callback(counted.with("int", item)), `return ${counted.with("int", item).number(1)};`],
          "});",
        ),
      () => `real += ${scope.name("points")}.reduce((all, ${item}) => all + ${scope.with("point", item).number()}, 0);`,
    );
  }

  jump(scope) {
    const leaves = scope.has("loop") && !scope.has("callback") ? ["break;", "continue;", "continue;"] : [];
    return `if (${scope.condition()}) ${scope.random.pick([...leaves, "see(sum);", "if (++ticks§ % 16 === 0) throw new Error();"])}`;
  }

  /** A binding, and statements that may use it. */
  binding(scope, depth) {
    const { random } = scope;
    const name = this.fresh("local");
    const [inner, declaration] = random.either(
      () => [scope.with("int", name), `const ${name}«: number» = ${scope.int()};`],
      () => [scope.with("point", name), `const ${name} = ${scope.point()};`],
      () => [
        scope.with("int", `${name}.a§`).with("mutable", `${name}.a§`),
        `const ${name} = { a§: ${scope.int()}, b§: ${scope.point()} };`,
      ],
      () => [scope.with("number", name), `const { x§: ${name} = 1 } = ${scope.point()};`],
      () => [
        scope.with("function", name),
        `const ${name} = (by, at) => (bits ^= by) + ${scope.with("point", "at").int(1)};`,
      ],
    );
    const escape = random.oneIn(4) ? [`if (${scope.counter()} === 5) result = ${name};`] : [];
    return block("", [declaration, ...this.list(inner, depth), ...escape]);
  }

  one(scope, depth) {
    const { random } = scope;
    const roll = random.below(depth > 0 ? 20 : 12);
    const nested = () => this.list(scope, depth - 1);
    if (roll < 9) return store(scope);
    if (roll < 11)
      return `if (round === ${2 + random.below(3)} && ${scope.counter()} >= ${random.below(5)}) ${surprise(scope)}`;
    if (roll < 12) return this.jump(scope);
    if (roll < 15) return this.binding(scope, depth - 1);
    if (roll < 17) return this.loop(scope, depth);
    if (roll < 19)
      return block(`if (${scope.condition()})`, nested(), random.oneIn(2) ? "}" : `} else ${store(scope)}`);
    return block("try", nested(), random.pick(["} catch { bits += sum; }", "} finally { sum++; }"]));
  }

  list(scope, depth) {
    return scope.random.several(2, 3, () => this.one(scope, depth));
  }
}
