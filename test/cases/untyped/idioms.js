// The habits of JavaScript without annotations, each first used as predicted and then not.
function show(name, results) {
  console.log(name, JSON.stringify(results));
}

// Objects that gain properties after they are born, in any order.
function Link(key) {
  this.key = key;
}
Link.prototype.left = Link.prototype.right = null;

function grow(count) {
  var links = [];
  for (var i = 0; i < count; i++) {
    var link = new Link(i);
    if (i & 1) link.left = links[i - 1];
    if (i & 2) link.right = links[i - 2];
    if (i & 4) link.left = link;
    links.push(link);
  }
  return links;
}

function countSides(links) {
  var count = 0;
  for (var i = 0; i < links.length; i++) count += (links[i].left ? 1 : 0) + (links[i].right ? 10 : 0);
  return count;
}

var links = grow(40);
show("grown", [countSides(links), Object.keys(links[6]), Object.keys(links[3])]);
var assigned = 0;
Object.defineProperty(Link.prototype, "right", { get: () => assigned, set() { assigned++; } });
show("through a setter", [countSides(grow(40)), assigned, countSides(links)]);
Object.freeze(Link.prototype);
show("refused", countSides(grow(40)));

// Inheritance through a helper.
function inherits(derived, base) {
  function Bridge() {}
  Bridge.prototype = base.prototype;
  derived.prototype = new Bridge();
  derived.base = base;
}
function Shape(size) {
  this.size = size;
}
Shape.prototype.area = function () {
  return this.size;
};
function Square(size) {
  Square.base.call(this, size);
  this.sides = 4;
}
inherits(Square, Shape);
function Pet(name) {
  this.name = name;
}
Pet.prototype.area = function () {
  return this.name.length;
};
function Cat(name) {
  Cat.base.call(this, name);
}
inherits(Cat, Pet);

function sumSquares(count) {
  var sum = 0;
  for (var i = 0; i < count; i++) sum += new Square(i).area();
  return sum;
}
show("inherited", [sumSquares(10), new Cat("tom").area()]);
Shape.prototype.area = function () {
  return 0.5;
};
show("overridden", sumSquares(10));

// `==`.
function countEqual(pairs) {
  var count = 0;
  for (var i = 0; i < pairs.length; i++) if (pairs[i].a == pairs[i].b) count += 1 << i;
  return count;
}
var shared = { valueOf: () => 7 };
var pairs = [
  { a: shared, b: shared },
  { a: shared, b: {} },
  { a: null, b: undefined },
  { a: shared, b: null },
  { a: undefined, b: shared },
];
show("objects", countEqual(pairs));
show("converted", countEqual(pairs.concat(JSON.parse('[{"a":7,"b":"7"}]')).map((pair) => pair)));

function countZeros(slots) {
  var count = 0;
  for (var i = 0; i < slots.length; i++) if (slots[i].value == 0) count += 1 << i;
  return count;
}
var slots = [{ value: 0 }, { value: null }, { value: undefined }, { value: -0 }, { value: NaN }];
show("numbers", countZeros(slots));
Reflect.set(slots[1], "value", "");
show("a string", countZeros(slots));

// `for…in` and `in`.
function missingFrom(before, after) {
  var missing = [];
  for (var name in before) {
    if (!(name in after)) missing.push(name);
    if (name === "drop") delete before.dropped;
  }
  return missing;
}
show("in", [
  missingFrom({ a: 1, b: 2, toString: 3 }, { b: undefined }),
  missingFrom({ drop: 1, dropped: 2, 0: 3 }, [1]),
  missingFrom({ a: 1, length: 2 }, Object.create(null)),
]);
var Trapped = globalThis["Pro" + "xy"];
var trapped = new Trapped({}, { has: (_, name) => name === "a" });
show("trapped", [missingFrom({ a: 1, b: 2 }, trapped), missingFrom({ a: 1, b: 2 }, Object.create(trapped))]);
try {
  missingFrom({ length: 1 }, JSON.parse('"text"'));
} catch (error) {
  show("not an object", error.name);
}

// `arguments`, `apply` and `Array.isArray`.
function add(a, b) {
  "use strict";
  return [this, a, b, arguments.length];
}
function forward() {
  return add.apply(1, arguments);
}
function forwardRest() {
  return add.apply(2, Array.prototype.slice.call(arguments, 1));
}
function forwardChanged(...list) {
  list[0] = "changed";
  return add.apply(3, list);
}
function forwardAll(count) {
  var results = [];
  for (var i = 0; i < count; i++) results.push(forward(i), forwardRest(), forwardRest(i, 5, 6, 7, 8), forwardChanged(i));
  return results;
}
show("forwarded", forwardAll(2));
Reflect.set(add, "apply", () => "replaced");
show("replaced", forwardAll(1));

function countLeaves(tree) {
  if (!Array.isArray(tree)) return 1;
  var count = 0;
  for (var i = 0; i < tree.length; i++) count += countLeaves(tree[i]);
  return count;
}
show("leaves", [countLeaves([1, [2, [3, "four"]]]), countLeaves(new Trapped([1, 2], {})), countLeaves(/(a)/.exec("a"))]);

// A captured parameter that is converted first.
function sumUnits(input) {
  if (typeof input === "string") input = input.split("").map((unit) => unit.charCodeAt(0));
  const at = (index) => input[index];
  var sum = 0;
  for (var i = 0; i < input.length; i++) sum += at(i);
  return sum;
}
show("converted first", [sumUnits([1, 2, 3]), sumUnits("ab"), sumUnits(JSON.parse('["x"]'))]);

// Tuples, and `new Array`.
function sumWeights(count) {
  var sum = 0;
  for (var i = 0; i < count; i++) {
    var edge = [{ name: "edge" }, i];
    if (i === 5) Reflect.apply(Array.prototype.reverse, edge, []);
    const [, weight] = edge;
    sum += weight;
  }
  return sum;
}
show("tuples", [sumWeights(5), sumWeights(7)]);

function makeTables(lengths) {
  var tables = [];
  for (var i = 0; i < lengths.length; i++) tables.push(Object.keys(new Array(lengths[i])).length, new Array().length);
  return tables;
}
show("tables", makeTables([0, 3, 100]));
try {
  makeTables([-1]);
} catch (error) {
  show("bad length", error.name);
}
