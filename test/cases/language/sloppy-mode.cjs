/* oxlint-disable no-with, no-caller, no-constant-condition, no-unused-vars, no-delete-var, no-unassigned-vars */
// `with`, functions in blocks, and `arguments` in each of its forms.
const box = { size: 1, hidden: 2, self() { return this === box; }, [Symbol.unscopables]: { hidden: true } };
var hidden = "outer";
with (box) {
  var size = size + 1;
  var readLater = () => size;
  console.log(hidden, self(), typeof missing, delete self);
}
box.size *= 10;
console.log(size, readLater(), "self" in box);

(function () {
  console.log(typeof early);
  { function early() {} }
  if (true) function branch() {}
  let kept = 1;
  { function kept() {} }
  console.log(typeof early, typeof branch, kept);
})();

function mapped(a, b) {
  a = "A";
  arguments[1] = "B";
  const seen = [...arguments, a, b];
  delete arguments[0];
  arguments[0] = "unlinked";
  return [seen, a, Object.prototype.toString.call(arguments), arguments.callee === mapped];
}
console.log(mapped(1, 2, 3), mapped(1)[0]);

function unmapped(a, ...rest) {
  rest.push(a = 0);
  return [arguments[0], arguments.length, arguments[5], arguments["len" + "gth"], arguments[-1]];
}
console.log(unmapped(7, 8));

const count = (...values) => values.length;
const meddler = { apply(_, list) { list[0] = "changed"; return Array.isArray(list); } };
function forward(target) {
  return [target.apply(null, arguments), typeof target, typeof arguments[0], Array.prototype.slice.call(arguments, 1)];
}
console.log(forward(count, 1, 2), forward(meddler));

function repeated(a, a) { return () => a; }
console.log(repeated(1, 2)(), this === module.exports);
try {
  const { width } = box.inner;
} catch (error) {
  console.log(error.message);
}
