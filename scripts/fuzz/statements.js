// Statements: loops, stores and control flow.
import { idiom } from "./idioms.js";
import { block, namesIn } from "./program.js";
import { surprise } from "./surprises.js";

/** No array grows past this, so every loop ends. */
const MAX_LENGTH = 24;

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
    const body = (inner) => this.loopBody(inner.with("loop", i), depth - 1);
    const callback = (inner) => this.loopBody(inner.with("callback", i), depth - 1);
    const limit = random.pick([`${array}.length`, `${array}.length`, `${array}.length - 1`, "8", "12", "count"]);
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
    const roll = random.below(depth > 0 ? 24 : 14);
    const nested = () => this.list(scope, depth - 1);
    if (roll < 9) return store(scope);
    if (roll < 12) return idiom(scope);
    if (roll < 14) return this.jump(scope);
    if (roll < 17) return this.binding(scope, depth - 1);
    if (roll < 20) return this.loop(scope, depth);
    if (roll < 22)
      return block(`if (${scope.condition()})`, nested(), random.oneIn(2) ? "}" : `} else ${store(scope)}`);
    return block("try", nested(), random.pick(["} catch { bits += sum; }", "} finally { sum++; }"]));
  }

  list(scope, depth) {
    return scope.random.several(1, 2, () => this.one(scope, depth));
  }

  /** A surprise keeps much from being hoisted, so most bodies have none. */
  loopBody(scope, depth) {
    const { random } = scope;
    const body = this.list(scope, depth);
    const insert = (statement) => body.splice(random.below(body.length + 1), 0, statement);
    if (random.oneIn(3)) insert(surprise(scope, namesIn(body)));
    if (scope.has("generator") && !scope.has("callback") && !random.oneIn(4))
      insert(`bits ^= yield ${scope.number(1)};`);
    return body;
  }
}
