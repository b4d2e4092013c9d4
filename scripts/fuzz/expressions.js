// Expressions, by the sort of value that they give as long as nothing has lied.

const SMALL_INTEGERS = ["0", "1", "2", "3", "5", "7", "(-1)", "(-4)", "31", "255"];
const EDGE_INTEGERS = ["65536", "2147483647", "(-2147483648)", "4294967295", "4503599627370497", "9007199254740991"];
const FRACTIONS = ["0.5", "(-0.5)", "1.25", "(-2.75)", "0.1", "1e10", "(-0)", "NaN", "Infinity", "1e300"];

/** The variables that code can name, by sort, and the expressions over them. */
export class Scope {
  constructor(random, names) {
    this.random = random;
    this.names = names;
  }

  with(sort, name) {
    return new Scope(this.random, { ...this.names, [sort]: [...(this.names[sort] ?? []), name] });
  }

  has(sort) {
    return this.names[sort]?.length > 0;
  }

  name(sort) {
    return this.random.pick(this.names[sort]);
  }

  counter() {
    return this.has("counter") ? this.name("counter") : this.random.pick(["0", "1", "2"]);
  }

  /** Mostly in bounds. */
  index(array) {
    const { random } = this;
    const counter = this.counter();
    if (random.oneIn(10))
      return random.pick([`${counter} + 1`, `${counter} - 1`, `${counter} * 2`, `${this.int(1)} % 16`]);
    return random.pick([counter, counter, `${counter} % ${array}.length`, `${this.int(0)} & 7`, `${array}.length - 1`]);
  }

  element(sort) {
    const array = this.name(sort);
    return `${array}[${this.index(array)}]`;
  }

  intLeaf() {
    return this.random.either(
      () => this.random.pick(this.random.oneIn(4) ? EDGE_INTEGERS : SMALL_INTEGERS),
      () => this.counter(),
      () => this.name("int"),
      () => this.name("int"),
    );
  }

  int(depth = 2) {
    if (depth <= 0) return this.intLeaf();
    const { random } = this;
    const int = () => this.int(depth - 1 - random.below(2));
    const number = () => this.number(depth - 1);
    return random.either(
      () => `(${int()} ${random.pick(["+", "-"])} ${int()})`,
      () => `(${int()} ${random.pick(["+", "-", "*", "%"])} ${int()})`,
      () => `(${int()} ${random.pick(["&", "|", "^", "<<", ">>", ">>>"])} ${int()})`,
      () => `(${random.pick([number, int])()} ${random.pick(["| 0", ">>> 0", "& 255"])})`,
      () => `((${int()} / ${int()}) | 0)`,
      () => `(${random.pick(["-", "~", "+"])}${int()})`,
      () =>
        `Math.${random.pick(["floor", "ceil", "round", "trunc"])}(${random.pick([number(), `${int()} / ${int()}`])})`,
      () => `Math.${random.pick(["imul", "min", "max"])}(${int()}, ${int()})`,
      () => `Math.${random.pick(["abs", "clz32", "sign"])}(${int()})`,
      () => this.element("ints"),
      () => this.element("view"),
      () => `(${this.element(random.pick(["ints", "view"]))} ${random.pick(["??", "||"])} ${int()})`,
      () => `${this.name(random.pick(["ints", "view", "points", "text"]))}.length`,
      () => `${this.name("text")}.charCodeAt(${this.counter()})`,
      () => `${this.point(depth - 1)}.${random.pick(["n§", "n§", "twice§"])}`,
      () => `(${this.condition(depth - 1)} ? ${int()} : ${int()})`,
      () => (this.has("function") ? `${this.name("function")}(${int()}, ${this.point(depth - 1)})` : int()),
    );
  }

  number(depth = 2) {
    const { random } = this;
    if (depth <= 0)
      return random.pick([random.pick(FRACTIONS), this.name("number"), this.name("number"), this.intLeaf()]);
    const number = () => this.number(depth - 1);
    return random.either(
      () => this.int(depth),
      () => `(${number()} ${random.pick(["+", "-"])} ${number()})`,
      () => `(${number()} ${random.pick(["*", "/", "%"])} ${number()})`,
      () => `Math.${random.pick(["abs", "sqrt", "fround"])}(${number()})`,
      () => `Math.${random.pick(["min", "max"])}(${number()}, ${number()})`,
      () => this.element("numbers"),
      () => `${this.point(depth - 1)}.x§`,
      () => `${this.point(depth - 1)}.size§(${number()})`,
      () => `(${this.point(depth - 1)}?.tag§ ?? ${number()})`,
      () => `[${number()}, ${number()}][${random.pick(["0", "1", `${this.counter()} & 1`])}]`,
    );
  }

  point(depth = 1) {
    const { random } = this;
    if (depth <= 0) return random.oneIn(2) ? this.name("point") : this.element("points");
    return random.either(
      () => this.point(0),
      () => `new ${this.name("class")}(${this.int(depth - 1)}, ${this.number(depth - 1)})`,
      () => `${this.point(0)}.moved§(${this.int(depth - 1)})`,
      () => `(${this.condition(depth - 1)} ? ${this.point(depth - 1)} : ${this.point(0)})`,
    );
  }

  condition(depth = 1) {
    const { random } = this;
    const relation = random.pick(["<", "<=", ">", ">=", "===", "!==", "=="]);
    return random.either(
      () => `${this.int(depth)} ${relation} ${this.int(0)}`,
      () => `${this.number(depth)} ${relation} ${this.number(0)}`,
      () => `${this.counter()} ${relation} ${random.below(9)}`,
      () => `(${this.counter()} & ${1 + random.below(3)})`,
      () => `!${this.number(depth)}`,
      () => `typeof ${this.number(depth)} === "number"`,
      () => `${this.point(0)} instanceof ${this.name("class")}`,
      () => `${this.element("text")} === "a"`,
      () => `(${this.condition(0)} ${random.pick(["&&", "||"])} ${this.int(0)} ${relation} ${this.int(0)})`,
    );
  }

  /** A value that no annotation of a number allows, or one at the edge of what it does. */
  oddity() {
    const effectful = "{ valueOf() { ticks§++; return 3; } }";
    const value = this.random.pick(['"5"', "undefined", "null", "true", "0.5", "-0", "2 ** 53", "NaN", effectful]);
    return this.random.oneIn(4) ? `(${value})` : `hide(${value})`;
  }
}
