// The edges of what generic code has inline: int32 limits, caches that meet other shapes, switches and calls.
const show = (values) => console.log(values.map((value) => (Object.is(value, -0) ? "-0" : String(value))).join(" "));
const whole = (number) => new Float64Array([number])[0];
const VALUES = [0, -0, 1, -1, 31, 2 ** 31 - 1, -(2 ** 31), 2 ** 31, whole(7), 0.5, NaN, "7", "", null, undefined, true];

const OPERATORS = [
  (a, b) => [a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b],
  (a, b) => [a < b, a <= b, a > b, a >= b, a === b, a == b, a & b ? "some" : "none", !(a & b)],
  (a) => [a + 1, a - 1, a * -1, a >>> 0, a === 7, a === "7", ~a, !a, a++, a, --a, typeof a === "object", a ?? "absent"],
];
for (const operator of OPERATORS) {
  let hash = 0;
  for (const a of VALUES)
    for (const b of VALUES)
      for (const result of operator(a, b))
        for (const unit of Object.is(result, -0) ? "-0" : String(result)) hash = (hash * 31 + unit.charCodeAt(0)) | 0;
  show([hash, ...operator(2 ** 31 - 1, 1), ...operator(-(2 ** 31), -1), ...operator(0, -1)]);
}

function sparse(value) {
  switch (value) {
    case -2147483648:
      return "least";
    case -1:
    case 0:
      return "low";
    case 7:
      return "seven";
    case 31:
    case 2147483647:
      return "high";
    case "7":
      return "text";
    default:
      return "other";
  }
}
const dense = Function(
  "value",
  "switch (value) { case -1: case 0: case 1: case 2: case 3: case 4: case 5: case 6: return 'a'; case 7: case 9: " +
    "case 10: case 11: case 12: case 13: case 14: case 15: case 16: case 31: return 'b'; case 7: return 'c'; } return '-'",
);
show(VALUES.map(sparse));
show([...VALUES, 8, 32, -2].map(dense));

// One site meets the key at several places, behind a getter, inherited, deleted and missing.
const kindOf = (node) => node.kind;
const deleted = { a: 1, kind: "gone" };
const nodes = [{ kind: "first" }, { a: 1, kind: "second" }, { a: 1, b: "other" }, deleted, "text", 5, [], () => {}];
nodes.push(Object.create({ kind: "inherited" }), Object.defineProperty({ a: 1 }, "kind", { get: () => "getter" }));
show([...nodes, ...nodes].map(kindOf));
delete deleted.kind;
nodes[0].outgrown = true;
Object.defineProperty(nodes[1], "kind", { get: () => "redefined" });
show([...nodes, ...nodes].map(kindOf));

// Instances that keep outgrowing their fields get more, and a method's site follows them.
function Node(kind, a, b, c, d) {
  this.kind = kind;
  if (kind < 0) return [a, b, c, d];
}
Node.prototype.describe = () => "old";
let sum = 0;
const descriptions = new Set();
for (let i = 0; i < 3000; i++) {
  const node = new Node(i);
  for (let k = 0; k < 12; k++) node[`field${k}`] = k;
  if (i === 2000) Node.prototype.describe = () => "new";
  descriptions.add(`${node.describe()}${Math.floor(i / 1000)}`);
  sum += kindOf(node) + node.field0 + node.field3 + node.field11;
}
show([sum, ...descriptions, ...new Node(-1, 1, 2, 3, 4)]);

const lengthOf = (value) => value.length;
show([[1], "abc", new Array(2 ** 32 - 1), { length: "own" }, new Uint8Array(2), lengthOf, 1].map(lengthOf));
const at = (list, index) => list[index];
show([-1, 0, 1, 2, 3, whole(2), "0"].map((index) => at(Object.assign(["a"], { 2: "c" }), index)));

// Values that swap places at a join, more of them than there are registers.
function rotate(turns) {
  let [a, b, c, d, e, f, g, h, i, j] = "abcdefghij";
  for (let saved; turns-- > 0; j = saved) ((saved = a), (a = b), (b = c), (c = d), (d = e), (e = f), (f = g), (g = h), (h = i), (i = j));
  return [a, b, c, d, e, f, g, h, i, j];
}
show(rotate(3));

function both(first, ...rest) {
  return [first, rest.length, arguments.length, ...rest, ...arguments];
}
show([...both(), ...both(1, 2, 3, 4, 5)]);
for (const misuse of [() => nodes[0](), () => new kindOf(), () => new Proxy(kindOf, {})(null)]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.message);
  }
}
