// Common ways to make objects, each of which once had a shape predicted that its objects never took.
const EventEmitter = require("node:events");
const { inherits } = require("node:util");

function report(name, step) {
  let total = 0;
  for (let i = 0; i < 1000; i++) total += step(i);
  console.log(name, total);
}

function Emitting() {
  EventEmitter.call(this);
  this.level = 1;
}
inherits(Emitting, EventEmitter);
const emitting = new Emitting();
report("a borrowed built-in constructor", () => emitting.level);

function Aliased(count) {
  var self = this;
  self.count = count;
  self.read = function () {
    return self.count;
  };
}
report("an alias of this", (i) => new Aliased(i).read());

function addMiddle(object, middle) {
  object.middle = middle;
}
class Helped {
  constructor(middle) {
    this.first = 1;
    addMiddle(this, middle);
    this.last = 2;
  }
}
report("a helper of the constructor", (i) => {
  const helped = new Helped(i);
  return helped.first + helped.middle + helped.last;
});

class Configured {
  constructor(options) {
    this.size = 1;
    for (const key in options) this[key] = options[key];
  }
}
const configured = new Configured({ weight: 2 });
report("copied options", () => configured.size + configured.weight);

class Labelled {
  count = 0;
  configure(options) {
    this.label = options.label;
  }
}
const labelled = new Labelled();
labelled.configure({ isQuiet: true });
report("an option that is never given", () => labelled.count++);

class Marked {
  depth = 3;
}
const [marked, mark] = [new Marked(), Symbol("mark")];
marked[mark] = true;
report("a key that is a symbol", () => marked.depth);

function scaledBy(factor) {
  return class {
    constructor(amount) {
      this.amount = amount * factor;
    }
  };
}
const [Once, Twice] = [scaledBy(1), scaledBy(2)];
report("a factory of classes", (i) => new Once(i).amount + new Twice(i).amount);

function Copied(id) {
  this.id = id;
}
Copied.prototype.copy = function () {
  return new this.constructor(this.id);
};
const copied = new Copied(4);
report("the constructor property", () => copied.copy().id);

function Written() {}
Written.prototype = { unit: 5, twice: (n) => 2 * n };
const written = new Written();
report("a literal as a prototype", (i) => written.unit + Written.prototype.twice(i));

const defaults = { width: 1, height: 2 };
report("a copy with more keys", (i) => ({ ...defaults, ...(i & 1 ? { depth: 1 } : {}) }).width);

const named = [1, 2, 3];
named.title = "three";
report("an array with a name", () => named.indexOf(2));

const target = { hits: 6 };
new Proxy(target, {}).misses = 0;
report("the target of a proxy", () => target.hits);

if (!Math.trunc) Math.trunc = (n) => n | 0;
report("a polyfill", (i) => Math.trunc(i / 3));
report("a unit past the end", (i) => "ab".charCodeAt(i % 3) || 0);
