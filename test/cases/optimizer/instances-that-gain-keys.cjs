// Instances that gain keys share one guard, until something is done to them that the guard must notice.
function Parser(text) {
  this.text = text;
  this.at = 0;
  if (text.length > 3) this.isLong = true;
}
Parser.prototype.next = function () {
  if (this.at === 2) this.inWord = true;
  return this.at++;
};

function run(parser) {
  let sum = 0;
  for (let i = 0; i < 50; i++) sum += parser.next() + parser.at + (parser.inWord ? 1 : 0) + (parser.unset ?? 0);
  return [sum, parser.isLong];
}

const hide = (value) => Reflect.get(Object.fromEntries([[0, value]]), 0);
const changes = [
  () => {},
  (parser) => (parser[hide("next")] = () => 100),
  (parser) => (parser[hide("unset")] = 1000),
  (parser) => Object.freeze(parser),
  (parser) => delete parser[hide("text")],
  (parser) => Reflect.defineProperty(parser, "at", { get: () => 7, set() {} }),
  (parser) => Reflect.defineProperty(parser, "inWord", { get: () => false, set() {} }),
  (parser) => Reflect.setPrototypeOf(parser, { next: () => -1 }),
  (parser) => [..."abcdefgh"].forEach((key) => (parser[key] = key)),
];
for (const change of changes) {
  for (const text of ["ab", "abcdef"]) {
    const parser = new Parser(text);
    hide(change)(hide(parser));
    console.log(run(parser), Object.keys(parser).join());
  }
}

// An instance that meets a Map gains no key from that.
function Table() {
  this.size = 0;
}
Table.prototype.set = Table.prototype.has = () => true;
for (const table of [new Table(), new Map()]) for (let i = 0; i < 2; i++) console.log(table.set(i, i) && table.size);

// The answers of `instanceof` are kept by shapes.
const [first, count] = [new Parser(""), (value) => Array.from({ length: 5000 }).filter(() => hide(value) instanceof hide(Parser)).length];
console.log(count(first), count({}), count(1));
const { prototype } = Parser;
Parser.prototype = Object.prototype;
console.log(count(first), count({}), count(1));
Object.setPrototypeOf(prototype, null);
console.log(count(first), count({}));
Object.defineProperty(Parser, Symbol.hasInstance, { value: (value) => value === 1 });
console.log(count(first), count({}), count(1));

// Each evaluation of a class has private names of its own.
function counterClass() {
  return class {
    #count = 0;
    static add(counter) {
      return ++counter.#count;
    }
  };
}
const classes = [counterClass(), counterClass()];
for (const Adder of classes) {
  for (const Counter of classes) {
    const counter = new Counter();
    try {
      for (let i = 0; i < 9; i++) Adder.add(counter);
      console.log(Adder.add(counter));
    } catch (error) {
      console.log(error.message);
    }
  }
}
